/** Finds the region of the space in which cases fail. Failures that do not depend on the setting are told apart. */

import { sum } from "../statistics/scores.ts";
import { cholesky, dot, solve } from "./linear-algebra.ts";

interface Outcomes<Place = Float64Array> {
  point: Place;
  count: number;
  failures: number;
}

/** Its point has the features of a setting. */
type Row = Outcomes<number[]>;

export interface Risk {
  /** The rate of the failures that any setting has. */
  baseRate: number;
  /** The log-odds that a case fails because of its setting. */
  logOddsAt(point: Float64Array): number;
  /** Whether settings near the region fail on some seeds and pass on others. */
  isGradual: boolean;
  /** Whether the failures are clearly harder to explain without that parameter. */
  dependsOn(axis: number): boolean;
}

/** How large a weight is expected to be, for the constant, a slope and a curvature. A sharp edge needs large ones. */
const SPREADS = { constant: 30, slope: 8, curvature: 0.25, choice: 10 };
const NEWTON_STEPS = 40;
/** A setting's cases tend to fail together, so it counts as at most this many. */
const MOST_CASES = 12;
/** A region must explain the failures this much better than chance, as a logarithm. */
const EVIDENCE = 6;

export const logistic = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

/** Each is scaled so that its weight is expected to be near 1. */
function featuresFor(isChoice: readonly boolean[], data: readonly Outcomes[]) {
  const choices = isChoice.map((_, axis) => [...new Set(data.map(({ point }) => point[axis]))]);
  return (point: Float64Array): number[] => [
    SPREADS.constant,
    ...isChoice.flatMap((is, axis) =>
      is
        ? choices[axis].map((value) => SPREADS.choice * Number(value === point[axis]))
        : [SPREADS.slope * point[axis], SPREADS.curvature * point[axis] ** 2],
    ),
  ];
}

function logLikelihood(rows: readonly Row[], rateOf: (row: Row) => number): number {
  return sum(
    rows.map((row) => {
      const rate = Math.max(1e-12, Math.min(1 - 1e-12, rateOf(row)));
      return row.failures * Math.log(rate) + (row.count - row.failures) * Math.log1p(-rate);
    }),
  );
}

/** A logistic regression above a base rate, by Fisher's scoring. */
function fitWeights(
  rows: readonly Row[],
  baseRate: number,
): { weights: number[]; fit: number; baseRate: number } {
  const size = rows[0].point.length;
  const rateOf = (row: Row, weights: number[]): number =>
    baseRate + (1 - baseRate) * logistic(dot(row.point, weights));
  const fitOf = (weights: number[]): number =>
    logLikelihood(rows, (row) => rateOf(row, weights)) - dot(weights, weights) / 2;
  let weights = rows[0].point.map(() => 0);
  for (let step = 0; step < NEWTON_STEPS; step++) {
    const slope = weights.map((weight) => -weight);
    const information = new Float64Array(size * size).map((_, at) => Number(at % (size + 1) === 0));
    for (const row of rows) {
      const { point: features, count, failures } = row;
      const [own, rate] = [logistic(dot(features, weights)), rateOf(row, weights)];
      const share = rate > 0 ? own / rate : 1;
      for (let a = 0; a < size; a++) {
        slope[a] += (failures - count * rate) * share * features[a];
        for (let b = 0; b <= a; b++)
          information[a * size + b] += count * share * own * (1 - rate) * features[a] * features[b];
      }
    }
    const lower = cholesky(information, size);
    const move = lower === null ? slope : solve(lower, slope);
    const before = fitOf(weights);
    const next = [1, 0.3, 0.1, 0.01]
      .map((part) => weights.map((weight, at) => weight + part * move[at]))
      .find((each) => fitOf(each) > before + 1e-4);
    if (next === undefined) break;
    weights = next;
  }
  return { weights, fit: fitOf(weights), baseRate };
}

const rateIn = (data: readonly Outcomes<unknown>[]): number =>
  sum(data.map(({ failures }) => failures)) / (sum(data.map(({ count }) => count)) || 1);

export function fitRisk(data: readonly Outcomes[], isChoice: readonly boolean[]): Risk {
  const everywhere = {
    baseRate: rateIn(data),
    logOddsAt: () => Number.NEGATIVE_INFINITY,
    isGradual: false,
    dependsOn: () => false,
  };
  if (everywhere.baseRate === 0 || everywhere.baseRate === 1) return everywhere;
  const featuresOf = featuresFor(isChoice, data);
  const rowsWithout = (axis?: number): Row[] =>
    data.map(({ point, count, failures }) => {
      const share = Math.min(1, MOST_CASES / count);
      const features = featuresOf(axis === undefined ? point : point.with(axis, 0));
      return { point: features, count: share * count, failures: share * failures };
    });
  const rows = rowsWithout();
  const rare = rateIn(data.filter(({ count, failures }) => 2 * failures < count));
  const partial = data.filter(({ count, failures }) => failures > 0 && failures < count);
  const fits = [...new Set([0, rare / 2, rare])].map((baseRate) => fitWeights(rows, baseRate));
  const { weights, fit, baseRate } = fits.reduce((a, b) => (b.fit > a.fit ? b : a));
  // Each slope gains about half a unit of fit by chance, and this is asked in every round.
  if (fit < logLikelihood(rows, () => rateIn(rows)) + EVIDENCE + isChoice.length) return everywhere;
  const logOddsAt = (point: Float64Array): number => dot(featuresOf(point), weights);
  const explained = partial.filter(({ point }) => logistic(logOddsAt(point)) > 2 * baseRate);
  const dependsOn = (axis: number): boolean =>
    fitWeights(rowsWithout(axis), baseRate).fit < fit - EVIDENCE;
  return { baseRate, logOddsAt, isGradual: explained.length > 1, dependsOn };
}
