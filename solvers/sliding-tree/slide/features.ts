import {
  BLANK_GROUP,
  CODES,
  GROUP_BITS,
  NEAR,
  NEAR_SPAN,
  REACH,
  SPAN,
  WALL_GROUP,
} from "./layout.ts";

/**
 * The features that a layout's cost is the sum of: each tile's offset from home, and the groups of
 * each two neighbours. Features that are alike under a reflection share one weight.
 */
export interface Features {
  count: number;
  /** By code, the feature; and at `(direction << 10) | (group << 5) | neighbour's group`. */
  single: Int16Array;
  pair: Int16Array;
}

/** The features of a solved board have no weight. */
export const FREE = -1;
export const PAIR_BITS = 2 * GROUP_BITS;
const HOME_GROUP = NEAR * NEAR_SPAN + NEAR;
const GROUPS = WALL_GROUP + 1;

function mapGroups(map: (down: number, right: number) => [number, number]): number[] {
  return Array.from({ length: GROUPS }, (_, group) => {
    if (group >= BLANK_GROUP) return group;
    const [down, right] = map(Math.floor(group / NEAR_SPAN) - NEAR, (group % NEAR_SPAN) - NEAR);
    return (down + NEAR) * NEAR_SPAN + right + NEAR;
  });
}

export function listFeatures(): Features {
  const single = new Int16Array(CODES);
  for (let code = 0; code < CODES; code++) {
    const down = Math.abs(Math.floor(code / SPAN) - REACH);
    const right = Math.abs((code % SPAN) - REACH);
    const far = Math.max(down, right);
    single[code] = (far * (far + 1)) / 2 + Math.min(down, right) - 1;
  }
  let count = single[0] + 1;

  const mirror = mapGroups((down, right) => [down, -right]);
  const flip = mapGroups((down, right) => [-down, right]);
  const turn = mapGroups((down, right) => [right, down]);
  const settled = (group: number): boolean => group === HOME_GROUP || group >= BLANK_GROUP;
  const pair = new Int16Array(4 << PAIR_BITS).fill(FREE);
  const at = (direction: number, own: number, other: number): number =>
    (direction << PAIR_BITS) | (own << GROUP_BITS) | other;
  const name = (left: number, right: number): void => {
    pair[at(2, left, right)] = count;
    pair[at(0, right, left)] = count;
    pair[at(3, turn[left], turn[right])] = count;
    pair[at(1, turn[right], turn[left])] = count;
  };
  for (let left = 0; left < GROUPS; left++) {
    for (let right = 0; right < GROUPS; right++) {
      if (pair[at(2, left, right)] !== FREE || (settled(left) && settled(right))) continue;
      name(left, right);
      name(flip[left], flip[right]);
      name(mirror[right], mirror[left]);
      name(flip[mirror[right]], flip[mirror[left]]);
      count++;
    }
  }
  return { count, single, pair };
}
