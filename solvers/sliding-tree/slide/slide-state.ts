import type { Random } from "../../../contracts/index.ts";
import type { Offers, TreeState } from "../../search/index.ts";
import type { Costs } from "./costs.ts";
import { CELLS, CODES, EMPTY, GROUP_BITS, GROUP_MASK, HOME, STEPS, WALL, WIDTH } from "./layout.ts";

/** Moves 0 to 3 are directions. The first move of all is `CHOOSE + i`: head for target i. */
export const CHOOSE = 4;

/** A fit of the moves that remained to the best cost in the beam, erring on the high side. */
const SPARE_LAYERS = 8;
const LAYERS_PER_COST = 0.025;
const COST_POWER = 0.8;

// Where each direction's part of `overBlank` starts.
const TO_LEFT = 0;
const TO_ABOVE = 1024;
const TO_RIGHT = 2048;
const TO_BELOW = 3072;

/** The board as the copy-free beam moves it toward any of several targets. */
export class SlideState implements TreeState {
  readonly layout = new Int16Array(CELLS);
  private blank = 0;
  private readonly n: number;
  private readonly starts: readonly Int16Array[];
  private readonly costs: Costs;
  private readonly moved: Int16Array;
  private readonly own: Int16Array;
  private readonly overBlank: Int16Array;
  private readonly steps = Int32Array.from(STEPS);
  /** A tile adds the product of two keys to the hash. That of home is 0, and so is a solved board's. */
  private readonly placeKeys: Int32Array;
  private readonly codeKeys: Int32Array;

  /** `starts` has the start board's layout for each target. */
  constructor(n: number, starts: readonly Int16Array[], costs: Costs, random: Random) {
    this.n = n;
    this.starts = starts;
    this.costs = costs;
    this.moved = costs.moved;
    this.own = costs.own;
    this.overBlank = costs.overBlank;
    this.placeKeys = new Int32Array(CELLS).map(() => random.int32() | 1);
    this.codeKeys = new Int32Array(CODES).map((_, code) => (code === HOME ? 0 : random.int32()));
  }

  apply(move: number): void {
    if (move < CHOOSE) this.slide(move);
    else this.choose(move - CHOOSE);
  }

  undo(move: number): void {
    if (move < CHOOSE) this.slide(move ^ 2);
  }

  expand(offers: Offers, value: number, hash: number, last: number): void {
    if (last < 0) {
      this.offerTargets(offers);
      return;
    }
    const { layout, blank, overBlank, moved, own, steps, placeKeys, codeKeys } = this;
    const left = TO_LEFT | (layout[blank - 1] & GROUP_MASK);
    const above = TO_ABOVE | (layout[blank - WIDTH] & GROUP_MASK);
    const right = TO_RIGHT | (layout[blank + 1] & GROUP_MASK);
    const below = TO_BELOW | (layout[blank + WIDTH] & GROUP_MASK);
    // The three directions that do not undo the last move; after the choice of a target, all four.
    for (let turn = last < CHOOSE ? 1 : 0; turn < 4; turn++) {
      const direction = (last + 2 + turn) & 3;
      const from = blank + steps[direction];
      const before = layout[from];
      if (before === WALL) continue;
      const entry = (before >> GROUP_BITS) * 4 + direction;
      const after = moved[entry];
      const arriving = (after & GROUP_MASK) << GROUP_BITS;
      const leaving = (before & GROUP_MASK) << GROUP_BITS;
      const change =
        own[entry] +
        overBlank[arriving | left] +
        overBlank[arriving | above] +
        overBlank[arriving | right] +
        overBlank[arriving | below] -
        overBlank[leaving | TO_LEFT | (layout[from - 1] & GROUP_MASK)] -
        overBlank[leaving | TO_ABOVE | (layout[from - WIDTH] & GROUP_MASK)] -
        overBlank[leaving | TO_RIGHT | (layout[from + 1] & GROUP_MASK)] -
        overBlank[leaving | TO_BELOW | (layout[from + WIDTH] & GROUP_MASK)];
      const nextHash =
        hash ^
        Math.imul(placeKeys[from], codeKeys[before >> GROUP_BITS]) ^
        Math.imul(placeKeys[blank], codeKeys[after >> GROUP_BITS]);
      if (nextHash === 0 && this.solvedBy(direction)) offers.finish(direction);
      offers.offer(direction, (value - change) | 0, nextHash);
    }
  }

  layersLeft(bestValue: number): number {
    return SPARE_LAYERS + LAYERS_PER_COST * this.n * Math.max(0, -bestValue) ** COST_POWER;
  }

  private slide(direction: number): void {
    const { layout, blank } = this;
    const from = blank + this.steps[direction];
    layout[blank] = this.moved[(layout[from] >> GROUP_BITS) * 4 + direction];
    layout[from] = EMPTY;
    this.blank = from;
  }

  private choose(target: number): void {
    this.layout.set(this.starts[target]);
    this.blank = this.layout.indexOf(EMPTY);
  }

  private offerTargets(offers: Offers): void {
    this.starts.forEach((layout, target) => {
      const hash = layout.reduce(
        (sum, content, place) =>
          sum ^ Math.imul(this.placeKeys[place], this.codeKeys[content >> GROUP_BITS]),
        0,
      );
      if (isSolved(layout)) offers.finish(CHOOSE + target);
      offers.offer(CHOOSE + target, -this.costs.of(layout), hash);
    });
  }

  private solvedBy(direction: number): boolean {
    this.slide(direction);
    const solved = isSolved(this.layout);
    this.slide(direction ^ 2);
    return solved;
  }
}

function isSolved(layout: Int16Array): boolean {
  return layout.every((content) => content >> GROUP_BITS === HOME);
}
