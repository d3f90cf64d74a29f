/** Some pools' scores as values on a scale, for millions of cases. */

import type { Objective } from "../../contracts/index.ts";
import { subtract, withRest } from "../model/counted-cases.ts";
import type { Scale } from "../model/scale.ts";
import type { Pool } from "./pools.ts";
import { beatsBest, failureIsZero, shareOfBest } from "./scales.ts";

/** Index of the first value in `sorted[from..to)` that is not below `value`, or with `above`, is above it. */
function search(
  sorted: Float64Array,
  from: number,
  to: number,
  value: number,
  above: boolean,
): number {
  let [low, high] = [from, to];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value || (above && sorted[middle] === value)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A case's value, by its place in its pool. NaN if the scale has none for it. */
type CaseValue = (pool: Pool, at: number, column: number) => number;

/** The pools' cases on one scale. */
export interface ScaledGrid {
  /** For each column: how many pools have it, and what is subtracted from its values so that none is negative. */
  counts: Float64Array;
  offsets: Float64Array;
  /** Calls `visit` for each of the pool's columns that has a value, with the mean of its cases there. */
  forEach(pool: Pool, visit: (column: number, value: number) => void): void;
}

/** Numbers the inputs of some pools from 0, as columns, and keeps figures for each. */
export class ScoreGrid {
  /** The lowest score. */
  readonly least: number;
  private readonly pools: readonly Pool[];
  private readonly objective: Objective;
  private readonly columnOf: Int32Array;
  private readonly counts: Float64Array;
  private readonly bests: Float64Array;
  private readonly lowest: Float64Array;

  constructor(pools: readonly Pool[], same: Int32Array, objective: Objective) {
    const columnOf = new Int32Array(same.length).fill(-1);
    const counts = new Float64Array(same.length);
    const bests = new Float64Array(same.length).fill(Number.NaN);
    const lowest = new Float64Array(same.length).fill(Number.POSITIVE_INFINITY);
    const maximising = objective === "max";
    let length = 0;
    for (const { inputs, scores, repeats } of pools) {
      for (let at = 0; at < inputs.length; at++) {
        const input = inputs[at];
        if (columnOf[input] < 0) {
          if (columnOf[same[input]] < 0) columnOf[same[input]] = length++;
          columnOf[input] = columnOf[same[input]];
        }
        const column = columnOf[input];
        const score = scores[at];
        counts[column] += repeats === undefined ? 1 : 1 / repeats[at];
        if (beatsBest(maximising, score, bests[column])) bests[column] = score;
        if (score < lowest[column]) lowest[column] = score;
      }
    }
    this.pools = pools;
    this.objective = objective;
    this.columnOf = columnOf;
    this.counts = counts.subarray(0, length).map(Math.round);
    this.bests = bests;
    this.lowest = lowest.subarray(0, length);
    this.least = this.lowest.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
  }

  on(scale: Scale): ScaledGrid {
    const { columnOf, counts, lowest } = this;
    const offsets = lowest.map((low) => {
      if (scale === "log") return Math.min(0, Math.log(low));
      return scale === "raw" ? Math.min(0, low) : 0;
    });
    const value = scale === "rank" ? this.rankValues() : this.values(scale, offsets);
    const forEach: ScaledGrid["forEach"] = (pool, visit) => {
      const { inputs, repeats } = pool;
      const means = new Map<number, number>();
      for (let at = 0; at < inputs.length; at++) {
        const column = columnOf[inputs[at]];
        const own = value(pool, at, column);
        if (repeats !== undefined) means.set(column, (means.get(column) ?? 0) + own / repeats[at]);
        else if (!Number.isNaN(own)) visit(column, own);
      }
      for (const [column, own] of means) if (!Number.isNaN(own)) visit(column, own);
    };
    return { counts, offsets, forEach };
  }

  private values(scale: Exclude<Scale, "rank">, offsets: Float64Array): CaseValue {
    const { bests, objective, least } = this;
    const maximising = objective === "max";
    const ofFailure = failureIsZero(scale, objective, least) ? 0 : Number.NaN;
    return ({ scores }, at, column) => {
      const score = scores[at];
      if (Number.isNaN(score)) return ofFailure;
      if (scale === "relative") return shareOfBest(maximising, score, bests[column]);
      return (scale === "log" ? Math.log(score) : score) - offsets[column];
    };
  }

  /** A number for each case that is higher if the case is better. If doubles cannot hold the scores, their places stand for them. */
  private merits(): (pool: Pool, at: number) => number {
    const { pools } = this;
    const sign = this.objective === "max" ? 1 : -1;
    const exactOf = ({ scores, rests }: Pool, at: number): number | bigint =>
      withRest(scores[at], rests?.[at]);
    const exact = pools.some(({ rests }) => rests)
      ? pools.flatMap((pool) => Array.from(pool.scores, (_, at) => exactOf(pool, at)))
      : [];
    const sorted = [...new Set(exact)].filter((score) => !Number.isNaN(score)).sort(subtract);
    const places = new Map(sorted.map((score, place) => [score, place]));
    return (pool, at) => {
      if (Number.isNaN(pool.scores[at])) return Number.NEGATIVE_INFINITY;
      return sign * (places.size === 0 ? pool.scores[at] : (places.get(exactOf(pool, at)) ?? 0));
    };
  }

  /**
   * The same values as `rankShares`. A case that its pool has k times weighs 1/k, so repeating a run
   * changes no rank. The cases of each weight are in one array, sorted within each column.
   */
  private rankValues(): CaseValue {
    const { pools, counts, columnOf } = this;
    const merit = this.merits();
    const eachCase = (visit: (pool: Pool, at: number, column: number, repeats: number) => void) => {
      for (const pool of pools)
        for (let at = 0; at < pool.inputs.length; at++)
          visit(pool, at, columnOf[pool.inputs[at]], pool.repeats?.[at] ?? 1);
    };
    const sizes: Int32Array[] = [];
    eachCase((_pool, _at, column, repeats) => {
      sizes[repeats] ??= new Int32Array(counts.length);
      sizes[repeats][column]++;
    });
    const byRepeats = sizes.map((own, repeats) => {
      const starts = [0];
      for (const size of own) starts.push(starts[starts.length - 1] + size);
      return { repeats, starts, next: [...starts], sorted: new Float64Array(starts[own.length]) };
    });
    eachCase((pool, at, column, repeats) => {
      const { sorted, next } = byRepeats[repeats];
      sorted[next[column]++] = merit(pool, at);
    });
    const lists = Object.values(byRepeats);
    for (const { sorted, starts } of lists)
      for (const column of counts.keys())
        sorted.subarray(starts[column], starts[column + 1]).sort();
    return (pool, at, column) => {
      if (counts[column] === 1) return 1;
      const own = merit(pool, at);
      let beaten = 0;
      for (const { repeats, sorted, starts } of lists) {
        const [from, to] = [starts[column], starts[column + 1]];
        const first = search(sorted, from, to, own, false);
        beaten += ((first + search(sorted, first, to, own, true)) / 2 - from) / repeats;
      }
      // On average, a pool's cases beat half of their own weight.
      return (beaten - 0.5) / (counts[column] - 1);
    };
  }
}
