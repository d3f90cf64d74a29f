/** Ranks the versions of some runs that can be compared. docs/statistics.md gives the rule. */

import type { Objective } from "../../contracts/index.ts";
import { withRest } from "../model/counted-cases.ts";
import type { RunDigest, RunHistory } from "../model/digest.ts";
import type { Scale } from "../model/scale.ts";
import { hasEnoughSeeds } from "./comparable.ts";
import type { Pool } from "./pools.ts";
import { poolsOf } from "./pools.ts";
import { rate } from "./rating.ts";
import { direction, nearestScale } from "./scales.ts";
import { ScoreGrid } from "./score-grid.ts";
import { largest } from "./scores.ts";

export interface Rank {
  /** From 1. Equal versions have the same rank. */
  rank: number;
  /** Its mean on `scale`, as it would be on the seeds of the first version. */
  estimate: number;
  /** Its rating: the same, but a little worse if it has fewer seeds. */
  value: number;
  /** The wanted scale, unless that has no value for some of its cases. */
  scale: Scale;
  /** How many of its seeds were used: those that another version has too. */
  seeds: number;
  /** Whether it is ranked after the others because it has too few seeds. */
  small: boolean;
}

export interface RankedVersion extends Rank {
  /** The first stands for the version. */
  runs: RunDigest[];
}

/** Qualities are near 1, and differ by this much from rounding alone. */
const ROUNDING = 1e-12;

function objectiveOf({ runs }: RunHistory): Objective {
  return runs[runs.length - 1].header.problem.objective;
}

const hasFailure = ({ scores }: Pool): boolean => scores.includes(Number.NaN);

/** Orders pools by their failures, and then by their mean score with every digit. Negative if `a` is the better. */
function exactOrder(objective: Objective): (a: Pool, b: Pool) => number {
  const known = new Map<Pool, { failures: number; whole: bigint; fraction: number }>();
  const totalsOf = (pool: Pool) => {
    const totals = known.get(pool) ?? { failures: 0, whole: 0n, fraction: 0 };
    if (known.has(pool)) return totals;
    pool.scores.forEach((score, at) => {
      if (Number.isNaN(score)) totals.failures++;
      else {
        totals.whole += BigInt(withRest(Math.trunc(score), pool.rests?.[at]));
        totals.fraction += score % 1;
      }
    });
    known.set(pool, totals);
    return totals;
  };
  return (a, b) => {
    const [first, second, m, n] = [totalsOf(a), totalsOf(b), a.scores.length, b.scores.length];
    const lead =
      Number(first.whole * BigInt(n) - second.whole * BigInt(m)) +
      (first.fraction * n - second.fraction * m);
    const byScore = Math.abs(lead) < ROUNDING * m * n ? 0 : -direction("raw", objective) * lead;
    return first.failures * n - second.failures * m || byScore;
  };
}

/** A tuning's winner has beaten its defaults already, so it is trusted as far as those are. For each pool, the place of the one whose seeds count. */
function peersOf(pools: readonly Pool[], { winners }: RunHistory): number[] {
  return pools.map(({ runs, seeds }, at) => {
    const beaten = runs.flatMap(({ header }) => winners?.get(header.id) ?? []);
    if (beaten.length === 0) return at;
    const peer = pools.findIndex(
      (other) => other.seeds > seeds && other.runs.some(({ header }) => beaten.includes(header.id)),
    );
    return peer < 0 ? at : peer;
  });
}

/** Ranks runs that are connected by shared inputs. The best comes first; of two equal versions, the later one. */
export function rankConnected(
  history: RunHistory,
  same: Int32Array,
  set: Scale | undefined,
): RankedVersion[] {
  const objective = objectiveOf(history);
  const pools = poolsOf(history.runs, same);
  const grid = new ScoreGrid(pools, same, objective);
  const peers = peersOf(pools, history);
  const mostSeeds = largest(pools.map(({ seeds }) => seeds)) ?? 0;
  const small = peers.map((peer) => !hasEnoughSeeds(pools[peer].seeds, mostSeeds));
  // If the wanted scale has no value for a failure, the pools that failed come last, on another scale.
  const scaleOf = (failed: boolean): Scale => nearestScale(set, objective, grid.least, failed);
  const scales = pools.map((pool) => scaleOf(scaleOf(true) !== scaleOf(false) && hasFailure(pool)));
  const byExactScore = exactOrder(objective);
  const rated = [...new Set(scales)].flatMap((scale) => {
    const sign = direction(scale, objective);
    const { qualities, fitted, seeds, means } = rate(pools, grid.on(scale), sign, peers);
    const compare = (a: number, b: number): number => {
      const lead = sign * (qualities[b] - qualities[a]);
      if (small[a] !== small[b]) return small[a] ? 1 : -1;
      if (Math.abs(lead) >= ROUNDING) return lead;
      return scale === "rank" ? 0 : byExactScore(pools[a], pools[b]);
    };
    const sorted = [...pools.keys()]
      .filter((place) => scales[place] === scale)
      .reverse()
      .sort(compare);
    const [values, estimates] = [qualities, fitted].map((own) => means(sorted[0], own));
    const most = scale === "relative" || scale === "rank" ? 1 : Number.POSITIVE_INFINITY;
    return sorted.map((place, at) => ({
      runs: pools[place].runs,
      estimate: Math.min(most, estimates[place]),
      value: Math.min(most, values[place]),
      scale,
      seeds: seeds[place],
      small: small[place],
      isTied: at > 0 && compare(sorted[at - 1], place) === 0,
    }));
  });
  const tierOf = (each: Pick<Rank, "small" | "scale">): number =>
    2 * Number(each.small) + Number(each.scale !== scaleOf(false));
  let rank = 1;
  return rated
    .sort((a, b) => tierOf(a) - tierOf(b))
    .map(({ isTied, ...each }, at) => {
      if (!isTied) rank = at + 1;
      return { ...each, rank };
    });
}
