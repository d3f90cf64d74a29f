/**
 * A board on its way to a target. Each cell holds how far its tile is from home, not which tile it
 * is; so one table of weights serves every target, and the goal is always "all at home".
 */

/** A row has room for the widest board and a wall. */
export const WIDTH = 11;
export const CELLS = WIDTH * 12 + 1;
export const STEPS = [-1, -WIDTH, 1, WIDTH];

/** An offset's `code` numbers (rows down, columns right) to home, each from −9 to 9. */
export const REACH = 9;
export const SPAN = 2 * REACH + 1;
export const CODES = SPAN * SPAN;
export const HOME = REACH * SPAN + REACH;

/** Its `group` does so with each cut to −2…2. The blank and the wall are groups too. */
export const NEAR = 2;
export const NEAR_SPAN = 2 * NEAR + 1;
export const BLANK_GROUP = NEAR_SPAN * NEAR_SPAN;
export const WALL_GROUP = BLANK_GROUP + 1;
export const GROUP_BITS = 5;
export const GROUP_MASK = (1 << GROUP_BITS) - 1;

/** A cell's content is `code << GROUP_BITS | group`. */
export const EMPTY = (HOME << GROUP_BITS) | BLANK_GROUP;
export const WALL = (HOME << GROUP_BITS) | WALL_GROUP;

const clamp = (offset: number, limit: number): number => Math.max(-limit, Math.min(limit, offset));

export function contentOf(down: number, right: number): number {
  const code = (clamp(down, REACH) + REACH) * SPAN + clamp(right, REACH) + REACH;
  const group = (clamp(down, NEAR) + NEAR) * NEAR_SPAN + clamp(right, NEAR) + NEAR;
  return (code << GROUP_BITS) | group;
}

function placeOf(n: number, cell: number): number {
  return (Math.floor(cell / n) + 1) * WIDTH + (cell % n) + 1;
}

/** The start board's layout for a target, which names the tile of each cell by its start. */
export function layOut(n: number, target: Int8Array, blank: number): Int16Array {
  const layout = new Int16Array(CELLS).fill(WALL);
  target.forEach((start, home) => {
    const down = Math.floor(home / n) - Math.floor(start / n);
    layout[placeOf(n, start)] = start === blank ? EMPTY : contentOf(down, (home % n) - (start % n));
  });
  return layout;
}
