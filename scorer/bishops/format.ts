import { FormatError } from "../../contracts/index.ts";
import { excerpt, expectRows, splitHeader } from "../lines.ts";

export const MAX_N = 10;

export interface Board {
  readonly n: number;
  /** The cells where a bishop may stand, numbered row by row, in that order. */
  readonly open: readonly number[];
}

export function parseBoard(input: string): Board {
  const { first, rest } = splitHeader(input, "n");
  const n = /^\d+$/.test(first.text) ? Number(first.text) : 0;
  if (n < 1 || n > MAX_N) {
    throw new FormatError(
      first.number,
      `expected n from 1 to ${MAX_N}, found ${excerpt(first.text)}`,
    );
  }
  expectRows(first, rest, n);
  const open = rest.flatMap(({ text, number }, row) => {
    const marks = text.split(/\s+/);
    if (marks.length !== n)
      throw new FormatError(number, `expected ${n} numbers, found ${marks.length}`);
    return marks.flatMap((mark, column) => {
      if (mark === "0" || mark === "1") return mark === "1" ? [row * n + column] : [];
      throw new FormatError(
        number,
        `expected 0 or 1 in column ${column + 1}, found ${excerpt(mark)}`,
      );
    });
  });
  return { n, open };
}

export function formatBoard({ n, open }: Board): string {
  const rows = Array.from({ length: n }, (_, row) =>
    Array.from({ length: n }, (_, column) => Number(open.includes(row * n + column))).join(" "),
  );
  return `${n}\n${rows.join("\n")}\n`;
}

/** The diagonals of a cell, each numbered from 0 to 2n − 2. */
export function risingOf(n: number, cell: number): number {
  return Math.floor(cell / n) + (cell % n);
}

export function fallingOf(n: number, cell: number): number {
  return Math.floor(cell / n) - (cell % n) + n - 1;
}
