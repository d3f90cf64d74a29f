import { FREE, listFeatures, PAIR_BITS } from "./features.ts";
import {
  BLANK_GROUP,
  CODES,
  contentOf,
  GROUP_BITS,
  GROUP_MASK,
  REACH,
  SPAN,
  WIDTH,
} from "./layout.ts";

/** The weights, laid out for the search's inner loop. */
export class Costs {
  /** At `code * 4 + direction`: what a tile holds after the blank takes its place from there. */
  readonly moved = new Int16Array(CODES * 4);
  /**
   * At the same place: that move's change in the tile's own cost and in its pair with the blank. The
   * search sums `overBlank` over all four sides of both cells, so this also cancels the inner two.
   */
  readonly own = new Int16Array(CODES * 4);
  /** As `Features.pair`: the cost of a pair, less what it would be with the blank as its first. */
  readonly overBlank = new Int16Array(4 << PAIR_BITS);
  private readonly single = new Int16Array(CODES);
  private readonly pair = new Int16Array(4 << PAIR_BITS);

  constructor(weights: ArrayLike<number>) {
    const features = listFeatures();
    const { single, pair } = this;
    const weigh = (feature: number): number => (feature === FREE ? 0 : weights[feature]);
    for (let code = 0; code < CODES; code++) single[code] = weigh(features.single[code]);
    for (let at = 0; at < pair.length; at++) pair[at] = weigh(features.pair[at]);
    const blankFirst = BLANK_GROUP << GROUP_BITS;
    for (let at = 0; at < pair.length; at++) {
      this.overBlank[at] = pair[at] - pair[(at & ~(GROUP_MASK << GROUP_BITS)) | blankFirst];
    }
    for (let code = 0; code < CODES; code++) {
      const down = Math.floor(code / SPAN) - REACH;
      const right = (code % SPAN) - REACH;
      const before = contentOf(down, right);
      for (let direction = 0; direction < 4; direction++) {
        // The tile goes against the blank's direction, so its home recedes in that direction.
        const sign = direction < 2 ? -1 : 1;
        const after = direction & 1 ? contentOf(down + sign, right) : contentOf(down, right + sign);
        this.moved[code * 4 + direction] = after;
        const ahead = direction << PAIR_BITS;
        const behind = (direction ^ 2) << PAIR_BITS;
        const [from, to] = [before & GROUP_MASK, after & GROUP_MASK];
        this.own[code * 4 + direction] =
          single[after >> GROUP_BITS] -
          single[code] +
          pair[behind | blankFirst | to] -
          pair[ahead | blankFirst | from] -
          this.overBlank[ahead | (to << GROUP_BITS) | from] +
          this.overBlank[behind | (from << GROUP_BITS) | BLANK_GROUP];
      }
    }
  }

  /** A layout's cost, from scratch. It is 0 once all tiles are at home. */
  of(layout: Int16Array): number {
    const { single, pair } = this;
    let cost = 0;
    for (let place = 0; place + WIDTH < layout.length; place++) {
      const own = (layout[place] & GROUP_MASK) << GROUP_BITS;
      cost += single[layout[place] >> GROUP_BITS];
      cost += pair[(2 << PAIR_BITS) | own | (layout[place + 1] & GROUP_MASK)];
      cost += pair[(3 << PAIR_BITS) | own | (layout[place + WIDTH] & GROUP_MASK)];
    }
    return cost;
  }
}
