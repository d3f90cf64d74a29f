import { extend, Slider } from "./slider.ts";

/** The rules can start from any corner, by rows or by columns. */
export const ORIENTATIONS = 8;

type Grid = (row: number, column: number) => number;

function gridOf(n: number, orientation: number): Grid {
  return (row, column) => {
    const down = orientation & 1 ? n - 1 - row : row;
    const right = orientation & 2 ? n - 1 - column : column;
    return orientation & 4 ? right * n + down : down * n + right;
  };
}

/**
 * Places the last two tiles of a line, which cannot go in one at a time. `at(0, 0)` and `at(0, 1)`
 * are their cells, and the two lines behind those are free.
 */
function finishLine(slider: Slider, goal: Int8Array, at: Grid): void {
  const { locked, cells } = slider;
  const window = [0, 1, 2].flatMap((line) => [at(line, 0), at(line, 1)]);
  const homes = window.slice(0, 2);
  const [first, second] = homes.map((cell) => goal[cell]);
  if (cells[first] !== homes[0] || cells[second] !== homes[1]) {
    slider.bring(first, homes[1]);
    locked[homes[1]] = 1;
    slider.bring(second, at(1, 1), window);
    locked[cells[second]] = 1;
    slider.approach(window);
    locked[cells[second]] = 0;
    slider.arrange([first, second], homes, window);
  }
  for (const cell of homes) locked[cell] = 1;
}

/**
 * Moves from a board to a reachable target, as a person would make them: row by row, and the last
 * two rows column by column. Both name the tile in each cell. It always succeeds.
 */
export function solveByRules(
  n: number,
  board: Int8Array,
  target: Int8Array,
  blankTile: number,
  orientation: number,
): number[] {
  const at = gridOf(n, orientation);
  // The rules end with the blank in the last corner, so they aim at the target with it moved there.
  const detour = new Slider(n, target, blankTile);
  detour.approach([at(n - 1, n - 1)]);
  const goal = detour.board;

  const slider = new Slider(n, board, blankTile);
  for (let row = 0; row < n - 2; row++) {
    for (let column = 0; column < n - 2; column++) {
      slider.bring(goal[at(row, column)], at(row, column));
      slider.locked[at(row, column)] = 1;
    }
    finishLine(slider, goal, (line, place) => at(row + line, n - 2 + place));
  }
  for (let column = 0; column < n - 2; column++) {
    finishLine(slider, goal, (line, place) => at(n - 2 + place, column + line));
  }
  const corner = [at(n - 2, n - 2), at(n - 2, n - 1), at(n - 1, n - 2), at(n - 1, n - 1)];
  const homes = corner.slice(0, 3);
  slider.arrange(
    homes.map((cell) => goal[cell]),
    homes,
    corner,
  );
  for (const direction of detour.path.reverse()) extend(slider.path, direction ^ 2);
  return slider.path;
}
