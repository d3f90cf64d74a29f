import { FormatError } from "../../contracts/index.ts";
import { excerpt, expectRows, type Line, splitHeader } from "../lines.ts";
import { BLANK, LETTERS, maxMovesFor, type Puzzle } from "./board.ts";

export const MIN_N = 6;
export const MAX_N = 10;
const HEX = "0123456789abcdef";

function parseSize({ text, number }: Line): number {
  const match = /^(\d+)\s+(\d+)$/.exec(text);
  if (match === null) throw new FormatError(number, `expected "N T", found ${excerpt(text)}`);
  const n = Number(match[1]);
  if (n < MIN_N || n > MAX_N) {
    throw new FormatError(number, `N is ${n}, but must be from ${MIN_N} to ${MAX_N}`);
  }
  if (Number(match[2]) !== maxMovesFor(n)) {
    throw new FormatError(number, `T is ${Number(match[2])}, but must be 2N³ = ${maxMovesFor(n)}`);
  }
  return n;
}

export function parsePuzzle(input: string): Puzzle {
  const { first, rest } = splitHeader(input, '"N T"');
  const n = parseSize(first);
  expectRows(first, rest, n);
  const tiles = new Uint8Array(n * n);
  let blanks = 0;
  rest.forEach(({ text, number }, row) => {
    if (text.length !== n) {
      throw new FormatError(number, `expected ${n} hexadecimal digits, found ${excerpt(text)}`);
    }
    const digits = text.toLowerCase();
    for (let column = 0; column < n; column++) {
      const tile = HEX.indexOf(digits[column]);
      if (tile < 0) {
        const found = excerpt(text[column]);
        throw new FormatError(number, `${found} in column ${column + 1} is no hexadecimal digit`);
      }
      if (tile === BLANK && ++blanks > 1) {
        throw new FormatError(number, `a second blank (0) in column ${column + 1}`);
      }
      tiles[row * n + column] = tile;
    }
  });
  if (blanks === 0) throw new FormatError(rest[0].number, "the board has no blank (0)");
  return { n, maxMoves: maxMovesFor(n), tiles };
}

export function formatPuzzle({ n, maxMoves, tiles }: Puzzle): string {
  let text = `${n} ${maxMoves}\n`;
  for (let cell = 0; cell < n * n; cell++) {
    text += HEX[tiles[cell]];
    if (cell % n === n - 1) text += "\n";
  }
  return text;
}

/** The answer that moves the blank in these directions. */
export function formatMoves(directions: Iterable<number>): string {
  let text = "";
  for (const direction of directions) text += LETTERS[direction];
  return text;
}
