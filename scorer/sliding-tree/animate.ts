import type { Animation } from "../../contracts/index.ts";
import { BLANK, type Puzzle } from "./board.ts";
import { Forest } from "./forest.ts";
import { parsePuzzle } from "./format.ts";
import { replay } from "./replay.ts";
import { points } from "./score.ts";

/** Blue and orange stay apart for the colour-blind; a cycle's lines are dashed too. */
const STROKES = {
  tree: 'stroke="#1f8ad6"',
  cycle: 'stroke="#e68a00" stroke-dasharray="1.5 3.5"',
  other: 'stroke="#8a939e"',
};
const ARMS = ["h-10", "v-10", "h10", "v10"];

function drawBoard({ n }: Puzzle, tiles: Uint8Array, forest: Forest): string {
  const parts = Array.from(tiles, (tile, cell) => {
    if (tile === BLANK) return "";
    const [x, y] = [20 * (cell % n), 20 * Math.floor(cell / n)];
    const label = forest.labels[cell];
    const kind =
      label === forest.treeLabel ? "tree" : forest.cyclic[label] === 1 ? "cycle" : "other";
    const arms = ARMS.filter((_, direction) => (tile >> direction) & 1).map(
      (arm) => `M${x + 10} ${y + 10}${arm}`,
    );
    const square = `<rect x="${x + 0.5}" y="${y + 0.5}" width="19" height="19" rx="2" fill="#8a939e" fill-opacity="0.16"/>`;
    return `${square}<path class="${kind}" d="${arms.join("")}" ${STROKES[kind]}/>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-2 -2 ${20 * n + 4} ${20 * n + 4}" stroke-width="3" stroke-linecap="round">${parts.join("")}</svg>`;
}

/** One frame for the start, and one for each legal move. */
export function animate(input: string, output: string): Animation {
  const puzzle = parsePuzzle(input);
  const { moves, fault } = replay(puzzle, output);
  const answer = output.trim();
  return {
    frames: moves + 1,
    frame(move) {
      const { tiles } = replay(puzzle, answer.slice(0, move));
      const forest = new Forest(puzzle.n).scan(tiles);
      const score = points(puzzle, forest.treeSize, move).toLocaleString("en-US");
      const state = `move ${move} of ${moves} · score ${score} · tree ${forest.treeSize} (blue) · cycles ${forest.cycles} (orange)`;
      return {
        svg: drawBoard(puzzle, tiles, forest),
        caption: move === moves && fault !== null ? `${state} · ${fault}` : state,
      };
    },
  };
}
