/**
 * Rates pools that have different seeds. Each value is modelled as the pool's quality times the seed's
 * size, and both are fitted by iterative proportional fitting. If all pools have the same seeds, the
 * ratings are exactly their means.
 */

import type { Pool } from "./pools.ts";
import type { ScaledGrid } from "./score-grid.ts";
import { sum } from "./scores.ts";

/** One pool's values on the seeds that another pool has too. */
interface Row {
  pool: Pool;
  count: number;
  total: number;
  /** Its columns, as pairs of a first column and the column after the last. */
  ranges: number[];
}

const TOLERANCE = 1e-9;
const MAX_ROUNDS = 2000;
/** Fitting stops early after about this many additions, which only a huge and loosely linked history needs. */
const MAX_WORK = 3e7;
/** The noise is estimated from this many of the newest pools. */
const NOISE_POOLS = 100;
/** For normal noise, the standard deviation over the mean absolute deviation. */
const DEVIATIONS = Math.sqrt(Math.PI / 2);

function rowOf(pool: Pool, grid: ScaledGrid, minPools: number, columnTotals: Float64Array): Row {
  const { counts } = grid;
  const row: Row = { pool, count: 0, total: 0, ranges: [] };
  const { ranges } = row;
  let end = -1;
  grid.forEach(pool, (column, value) => {
    if (counts[column] < minPools) return;
    row.count++;
    row.total += value;
    columnTotals[column] += value;
    if (column === end) ranges[ranges.length - 1]++;
    else ranges.push(column, column + 1);
    end = column + 1;
  });
  return row;
}

/** For each row, the sum of these figures over its columns. */
function rowSums(rows: readonly Row[], figures: ArrayLike<number>): number[] {
  const before = new Float64Array(figures.length + 1);
  for (let column = 0; column < figures.length; column++)
    before[column + 1] = before[column] + figures[column];
  return rows.map(({ ranges }) => {
    let total = 0;
    for (let at = 0; at < ranges.length; at += 2)
      total += before[ranges[at + 1]] - before[ranges[at]];
    return total;
  });
}

const ratio = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);

function fit(
  rows: readonly Row[],
  columnTotals: Float64Array,
): { qualities: number[]; sizes: Float64Array } {
  const work = columnTotals.length + sum(rows.map(({ ranges }) => ranges.length));
  let qualities = rows.map(() => 1);
  let sizes = columnTotals;
  for (let round = 0; round < Math.min(MAX_ROUNDS, 5 + MAX_WORK / work); round++) {
    const changes = new Float64Array(columnTotals.length + 1);
    rows.forEach(({ ranges }, place) => {
      for (let at = 0; at < ranges.length; at += 2) {
        changes[ranges[at]] += qualities[place];
        changes[ranges[at + 1]] -= qualities[place];
      }
    });
    let quality = 0;
    sizes = columnTotals.map((total, column) => {
      quality += changes[column];
      return ratio(total, quality);
    });
    const before = qualities;
    qualities = rowSums(rows, sizes).map((size, place) => ratio(rows[place].total, size));
    if (qualities.every((each, place) => Math.abs(each - before[place]) < TOLERANCE)) break;
  }
  return { qualities, sizes };
}

/**
 * How far one case usually is from the model, as a share of the seeds' size. One broken pool or one
 * failed case must not inflate it, so it is a median over pools, of deviations that are not squared.
 */
function noiseOf(
  rows: readonly Row[],
  grid: ScaledGrid,
  qualities: readonly number[],
  sizes: Float64Array,
): number {
  const deviations = [...rows.entries()]
    .filter(([, { count }]) => count > 1)
    .slice(-NOISE_POOLS)
    .map(([place, { pool }]) => {
      let [distance, size] = [0, 0];
      grid.forEach(pool, (column, value) => {
        if (sizes[column] === 0) return;
        distance += Math.abs(value - qualities[place] * sizes[column]);
        size += sizes[column];
      });
      return DEVIATIONS * ratio(distance, size);
    });
  return deviations.sort((a, b) => a - b)[(deviations.length - 1) >> 1] ?? 0;
}

export interface Ratings {
  /** For each pool: its quality, made worse by one standard error. Higher is better if `sign` is 1. */
  qualities: number[];
  /** For each pool: how many of its seeds another pool has too. */
  seeds: number[];
  /** The qualities as they were fitted, before that. */
  fitted: number[];
  /** Turns either kind of qualities into means on the scale, over the seeds of the pool at `reference`. */
  means(reference: number, qualities: readonly number[]): number[];
}

/**
 * `sign` is 1 if higher values are better, and −1 if lower ones are. Each pool's standard error is that
 * of the pool at its place in `peers`, which is usually itself.
 */
export function rate(
  pools: readonly Pool[],
  grid: ScaledGrid,
  sign: number,
  peers: readonly number[],
): Ratings {
  const columnTotals = new Float64Array(grid.counts.length);
  // A seed that only one pool has says nothing about how the pools compare.
  const rows = pools.map((pool) => rowOf(pool, grid, Math.min(2, pools.length), columnTotals));
  const { qualities: fitted, sizes } = fit(rows, columnTotals);
  const noise = noiseOf(rows, grid, fitted, sizes);
  const qualities = fitted.map(
    (quality, at) => quality - (sign * noise) / Math.sqrt(rows[peers[at]].count || 1),
  );
  return {
    qualities,
    fitted,
    seeds: rows.map(({ count }) => count),
    means(reference, own) {
      const row = rows[reference];
      const [size, offset] = [sizes, grid.offsets].map((figures) => rowSums([row], figures)[0]);
      const totalOf = ({ ranges, total }: Row, at: number): number =>
        ranges.length === row.ranges.length &&
        ranges.every((end, place) => end === row.ranges[place])
          ? total
          : Math.max(0, row.total + (own[at] - own[reference]) * size);
      return rows.map((other, at) => (totalOf(other, at) + offset) / row.count);
    },
  };
}
