import jStat from "jstat";
import { mean, sum } from "./scores.ts";

export const ALPHA = 0.05;
const POWER = 0.8;

export interface PairedTest {
  mean: number;
  sd: number;
  /** 95%, unless another `alpha` is given. With fewer than two pairs it is unbounded. */
  ci: [number, number];
  p: number;
}

/** The exact two-sided p-value of so many wins against so many losses, between equals. */
export function signTest(wins: number, losses: number): number {
  if (wins === losses) return 1;
  return Math.min(1, 2 * jStat.ibeta(0.5, Math.max(wins, losses), Math.min(wins, losses) + 1));
}

/**
 * Student's paired t-test. If all differences are equal in size, the t-test's p is too small. Then
 * the sign test's p is used if it is larger, and the interval gets a continuity correction.
 */
export function pairedTest(differences: readonly number[], alpha = ALPHA): PairedTest {
  const count = differences.length;
  const average = count === 0 ? 0 : mean(differences);
  if (count < 2) return { mean: average, sd: 0, ci: [-Infinity, Infinity], p: 1 };
  const sd = Math.sqrt(sum(differences.map((value) => (value - average) ** 2)) / (count - 1));
  const error = sd / Math.sqrt(count);
  let reach = jStat.studentt.inv(1 - alpha / 2, count - 1) * error;
  const t = Math.abs(average) / error;
  let p = Number.isFinite(t) && t < 1e8 ? 2 * jStat.studentt.cdf(-t, count - 1) : 0;
  const signed = differences.filter((value) => value !== 0);
  if (signed.every((value) => Math.abs(Math.abs(value / signed[0]) - 1) < 1e-9)) {
    const wins = signed.filter((value) => value > 0).length;
    p = Math.max(p, signTest(wins, signed.length - wins));
    reach += Math.abs(signed[0] ?? 0) / count;
    if (p >= alpha) reach = Math.max(reach, Math.abs(average));
  }
  return { mean: average, sd, ci: [average - reach, average + reach], p: Math.min(1, p) };
}

/**
 * One very large gain widens the t-test's interval so much that a failure there would have helped.
 * This tests the gains as they would be with the most helpful such failures. `floors` has what each
 * gain would then be. No gain is raised, so what this shows is true of the real gains too.
 */
export function testWithoutLargeGains(
  gains: readonly number[],
  floors: readonly number[],
): PairedTest {
  const middle = (at: number): number => gains[at] + floors[at];
  const large = [...gains.keys()]
    .filter((at) => middle(at) > 0)
    .sort((a, b) => middle(b) - middle(a));
  let [total, squares] = [sum(gains), sum(gains.map((gain) => gain ** 2))];
  // t rises with this figure.
  let best = { figure: total / Math.sqrt(squares), count: 0 };
  large.forEach((at, place) => {
    total += floors[at] - gains[at];
    squares += floors[at] ** 2 - gains[at] ** 2;
    const figure = total / Math.sqrt(squares);
    if (figure > best.figure) best = { figure, count: place + 1 };
  });
  const failed = new Set(large.slice(0, best.count));
  return pairedTest(gains.map((gain, at) => (failed.has(at) ? floors[at] : gain)));
}

/** The one-sided p-value, by Welch's t-test, that the mean of `own` is below that of `others`. */
export function welchBelow(own: readonly number[], others: readonly number[]): number {
  const [a, b] = [own, others].map((values) => {
    const average = mean(values);
    const variance = sum(values.map((value) => (value - average) ** 2)) / (values.length - 1);
    return { average, error: variance / values.length, freedom: values.length - 1 };
  });
  const error = a.error + b.error;
  const t = (a.average - b.average) / Math.sqrt(error);
  if (!(Math.abs(t) < 1e8)) return t < 0 ? 0 : 1;
  return jStat.studentt.cdf(t, error ** 2 / (a.error ** 2 / a.freedom + b.error ** 2 / b.freedom));
}

/** Holm's correction: p-values that may each be held against 5%, however many there are. */
export function holm(pValues: readonly number[]): number[] {
  const corrected = [...pValues];
  let floor = 0;
  [...pValues.keys()]
    .sort((a, b) => pValues[a] - pValues[b])
    .forEach((place, rank) => {
      floor = Math.max(floor, Math.min(1, (pValues.length - rank) * pValues[place]));
      corrected[place] = floor;
    });
  return corrected;
}

/** The pairs that would find a difference of the size seen, four times in five. */
export function pairsNeeded({ mean: difference, sd }: PairedTest, tests: number): number {
  const z = jStat.normal.inv(1 - ALPHA / tests / 2, 0, 1) + jStat.normal.inv(POWER, 0, 1);
  const bySigns = Math.log2((2 * tests) / ALPHA);
  return Math.ceil(Math.max(bySigns, ((z * sd) / difference) ** 2));
}
