import { excerpt } from "../lines.ts";
import { BLANK, LETTERS, neighbours, type Puzzle } from "./board.ts";

const SIDES = ["left", "top", "right", "bottom"];
const WHITE_SPACE = /\p{White_Space}/u;

/** The board after an answer, or just before its first illegal move. */
export interface Replay {
  readonly tiles: Uint8Array;
  readonly moves: number;
  readonly fault: string | null;
}

/** Unlike `String.trim`, this leaves a byte order mark in place, as the official scorer does. */
function trimWhiteSpace(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && WHITE_SPACE.test(text[start])) start++;
  while (end > start && WHITE_SPACE.test(text[end - 1])) end--;
  return text.slice(start, end);
}

export function replay({ n, maxMoves, tiles: start }: Puzzle, output: string): Replay {
  const answer = trimWhiteSpace(output);
  const next = neighbours(n);
  const tiles = start.slice();
  let blank = tiles.indexOf(BLANK);
  let moves = 0;
  const failed = (why: string): Replay => ({ tiles, moves, fault: `move ${moves + 1} ${why}` });
  for (const letter of answer) {
    const direction = LETTERS.indexOf(letter);
    if (direction < 0) return failed(`is ${excerpt(letter)}, not one of L, U, R, D`);
    if (moves === maxMoves) {
      return failed(`is too many: the limit is ${maxMoves}, and the answer has ${answer.length}`);
    }
    const target = next[blank * 4 + direction];
    if (target < 0) {
      const place = `row ${Math.floor(blank / n) + 1}, column ${(blank % n) + 1}`;
      return failed(`(${letter}) takes the blank off the board's ${SIDES[direction]}, at ${place}`);
    }
    tiles[blank] = tiles[target];
    tiles[target] = BLANK;
    blank = target;
    moves++;
  }
  return { tiles, moves, fault: null };
}
