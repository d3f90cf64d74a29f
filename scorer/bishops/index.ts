import type { Judgement, Metrics, Problem } from "../../contracts/index.ts";
import { excerpt } from "../lines.ts";
import { animate, draw } from "./draw.ts";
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

/** Bishops (Baekjoon 1799), but for its generator. */
export const rules: Omit<Problem, "generate"> = {
  name: "bishops",
  objective: "max",
  scale: "raw",
  timeLimitMs: 10_000,
  defaultSolvers: ["colour-split", "attack-board", "ray-scan", "matching"],
  score,
  measure,
  draw,
  animate,
};
