import { BLANK, neighbours } from "../../scorer/sliding-tree/board.ts";
import { Forest } from "../../scorer/sliding-tree/forest.ts";
import { formatMoves, parsePuzzle } from "../../scorer/sliding-tree/format.ts";
import { points } from "../../scorer/sliding-tree/score.ts";
import { defineSolver } from "../search/index.ts";

function swap(tiles: Uint8Array, blank: number, target: number): void {
  tiles[blank] = tiles[target];
  tiles[target] = BLANK;
}

export default defineSolver({
  description:
    "takes the move that gives the largest tree at the moved tile; keeps the best prefix",
  params: {
    ties: {
      type: "choice",
      choices: ["last", "random"],
      default: "last",
      description: "which of equal moves to take; `last` (in the order L, U, R, D) soon circles",
    },
  },
  solve(input, { params, deadline, random, metric, best }): string {
    const puzzle = parsePuzzle(input);
    const { n, tiles, maxMoves } = puzzle;
    const next = neighbours(n);
    const forest = new Forest(n);
    const path: number[] = [];
    let blank = tiles.indexOf(BLANK);
    let previous = -1;
    let bestScore = points(puzzle, forest.scan(tiles).treeSize, 0);
    let bestLength = 0;
    while (path.length < maxMoves && !deadline.expired()) {
      let choice = { direction: -1, value: -1, treeSize: 0 };
      for (let direction = 0; direction < 4; direction++) {
        const target = next[blank * 4 + direction];
        if (target < 0 || target === previous) continue;
        swap(tiles, blank, target);
        const label = forest.scan(tiles).labels[blank];
        swap(tiles, target, blank);
        const tieBreak = params.ties === "random" ? random.next() : 0;
        const value = (forest.cyclic[label] === 1 ? 0 : forest.sizes[label]) + tieBreak;
        if (value >= choice.value) choice = { direction, value, treeSize: forest.treeSize };
      }
      previous = blank;
      blank = next[blank * 4 + choice.direction];
      swap(tiles, previous, blank);
      path.push(choice.direction);
      const score = points(puzzle, choice.treeSize, path.length);
      if (score > bestScore) {
        bestScore = score;
        bestLength = path.length;
        best(score);
      }
    }
    metric("iterations", path.length);
    return formatMoves(path.slice(0, bestLength));
  },
});
