import type { Animation } from "../../contracts/index.ts";
import { parseBoard, risingOf } from "./format.ts";
import { placeBishops } from "./matching.ts";

/** An answer is only a count, so both pictures show one best placement. */
function marksOf(input: string): { n: number; marks: string[] } {
  const board = parseBoard(input);
  const { n, open } = board;
  const { cells } = placeBishops(board);
  return {
    n,
    marks: Array.from({ length: n * n }, (_, cell) =>
      cells.includes(cell) ? "B" : open.includes(cell) ? "." : "#",
    ),
  };
}

export function draw(input: string): string {
  const { n, marks } = marksOf(input);
  const rows = Array.from({ length: n }, (_, row) => marks.slice(row * n, row * n + n).join(" "));
  return `${rows.join("\n")}\nB one best placement   . open   # closed\n`;
}

export function animate(input: string): Animation {
  const { n, marks } = marksOf(input);
  const squares = marks.map((mark, cell) => {
    const [x, y] = [20 * (cell % n), 20 * Math.floor(cell / n)];
    const square = `<rect x="${x}" y="${y}" width="20" height="20" fill="#8a939e" fill-opacity="${risingOf(n, cell) % 2 ? 0.3 : 0.12}"/>`;
    if (mark === "#")
      return `${square}<path d="M${x + 6} ${y + 6}l8 8m0 -8l-8 8" stroke="#8a939e"/>`;
    return mark === "B"
      ? `${square}<circle cx="${x + 10}" cy="${y + 10}" r="6" fill="#1f8ad6"/>`
      : square;
  });
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${20 * n} ${20 * n}">${squares.join("")}</svg>`;
  const caption = `one best placement: ${marks.filter((mark) => mark === "B").length} bishops; crosses are closed`;
  return { frames: 1, frame: () => ({ svg, caption }) };
}
