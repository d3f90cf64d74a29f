import type { Judgement, Metrics, Problem } from "../../contracts/index.ts";
import { excerpt } from "../lines.ts";
import { parseBoard } from "./format.ts";
import { placeBishops } from "./matching.ts";

function score(input: string, output: string): Judgement {
  const bishops = placeBishops(parseBoard(input)).cells.length;
  const answer = output.trim();
  const metrics = { bishops };
  if (!/^\d+$/.test(answer)) {
    return { ok: false, reason: `expected one whole number, found ${excerpt(answer)}`, metrics };
  }
  if (Number(answer) === bishops) return { ok: true, score: 1, metrics };
  return { ok: false, reason: `the most bishops is ${bishops}, not ${Number(answer)}`, metrics };
}

function measure(input: string): Metrics {
  const { n, open } = parseBoard(input);
  return { n, open: open.length };
}

function draw(input: string): string {
  const board = parseBoard(input);
  const { n, open } = board;
  const { cells } = placeBishops(board);
  const mark = (cell: number): string =>
    cells.includes(cell) ? "B" : open.includes(cell) ? "." : "#";
  const rows = Array.from({ length: n }, (_, row) =>
    Array.from({ length: n }, (_, column) => mark(row * n + column)).join(" "),
  );
  return `${rows.join("\n")}\nB one best placement   . open   # closed\n`;
}

/** Bishops (Baekjoon 1799), but for its generator. */
export const rules: Omit<Problem, "generate"> = {
  name: "bishops",
  objective: "max",
  timeLimitMs: 10_000,
  defaultSolvers: ["colour-split", "attack-board", "ray-scan", "matching"],
  score,
  measure,
  draw,
};
