import { FormatError } from "../contracts/index.ts";

/** A line that is not blank, trimmed, with its number in the file. */
export interface Line {
  readonly text: string;
  readonly number: number;
}

/** Splits an input into its first line and the rest. `header` says what the first should hold. */
export function splitHeader(text: string, header: string): { first: Line; rest: Line[] } {
  const lines = text
    .split(/\r\n?|\n/)
    .map((line, index) => ({ text: line.trim(), number: index + 1 }))
    .filter((line) => line.text !== "");
  if (lines.length === 0) throw new FormatError(1, `the input is empty; expected ${header}`);
  return { first: lines[0], rest: lines.slice(1) };
}

/** Checks that exactly `count` rows follow the first line. */
export function expectRows(first: Line, rows: Line[], count: number): void {
  if (rows.length > count) {
    throw new FormatError(rows[count].number, `text after the board's ${count} rows`);
  }
  if (rows.length < count) {
    const next = (rows.at(-1) ?? first).number + 1;
    throw new FormatError(next, `the board ends after ${rows.length} of its ${count} rows`);
  }
}

const EXCERPT_LENGTH = 30;

/** Somebody's text, quoted and cut to fit in a message. */
export function excerpt(text: string): string {
  return JSON.stringify(text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH)}…` : text);
}
