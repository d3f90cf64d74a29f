/** What each parameter does to the score, while the others have their best values. */

import type { Params, ParamValue } from "../../contracts/index.ts";
import type { Scale } from "../model/scale.ts";
import type { Dimension } from "../model/study.ts";
import { Beliefs } from "./beliefs.ts";
import type { Observation } from "./observations.ts";
import type { Search } from "./search.ts";
import { decode, encode, isInside } from "./space.ts";

export interface CurvePoint {
  value: ParamValue;
  /** How far below the best value it is estimated to be. 0 if it fails. */
  loss: number;
  /** Whether a setting with this value was dropped for its failures, and this parameter is the cause. */
  fails: boolean;
}

export interface Effect {
  name: string;
  best: ParamValue;
  /** Whether some value in its range is clearly worse than the best, or fails. */
  matters: boolean;
  /** Whether some value seems to be worse than the best, but the cases are too few to be sure. */
  mayMatter: boolean;
  /** The value that is most surely worse than the best, its estimated loss, and the least that this is with 95% confidence. */
  worst: ParamValue;
  loss: number;
  leastLoss: number;
  /** The tuning's scale; but ranks have no size, so relative or raw scores stand for them. */
  scale: Scale;
  /** The lowest and the highest value that are as good as the best; for choices, all such values. */
  good: ParamValue[];
  /** Set if it matters, and the best value is at that end of its range. */
  bound: "low" | "high" | null;
  curve: CurvePoint[];
}

const CURVE_STEPS = 24;
/** A comparison on 100 seeds cannot see a loss of this share of one case's noise. */
const UNSEEN_SHARE = 0.2;
/** Without noise, a loss counts if it is this share of the largest one. */
const LEAST_SHARE = 1e-3;
/** In standard deviations. It allows for a model that is not exact, and for picking the worst of many values. */
const SURE = 2.8;
const NEAR_BOUND = 0.02;

/** Beliefs about the whole space. Unlike the search's, they take raw scores as they are, and expect no shape. */
export function beliefsToReport(
  search: Search,
  all: readonly Observation[],
  best: Params,
): Beliefs | null {
  const top = encode(search.space, best);
  if (!isInside(top) || all.every(({ loss }) => loss === null)) return null;
  const raw = all.map(({ loss, noise, size, ...rest }) => ({
    ...rest,
    loss: loss && loss * size,
    noise: noise * size ** 2,
    size: 1,
  }));
  return new Beliefs(search, raw, { middle: top });
}

/** Even steps over the whole range, and finer ones around the best value. */
function valuesAlong(dimension: Dimension, share: number): ParamValue[] {
  if ("choices" in dimension) return dimension.choices;
  const steps = Array.from({ length: CURVE_STEPS + 1 }, (_, step) => step / CURVE_STEPS);
  const shares = [...steps, ...steps.map((step) => share + 2 * (step - 0.5) ** 3)];
  return shares.map((each) => decode([dimension], [each])[dimension.name]);
}

/** Whether a value lies among those of some settings. Beyond the values that have a score, the model is only guessing. */
function isAmong(settings: readonly Params[], dimension: Dimension, value: ParamValue): boolean {
  const own = settings.map((params) => params[dimension.name]);
  if ("choices" in dimension) return own.includes(value);
  return own.some((each) => each <= value) && own.some((each) => each >= value);
}

/** A value that the model expects to fail is on the curve only if it was seen to. */
function curvesOf(beliefs: Beliefs, best: Params): (CurvePoint & { doubt: number })[][] {
  const { search, all } = beliefs;
  const { space } = search;
  const top = encode(space, best);
  const broken = all.flatMap((each) => (beliefs.broke(each) ? [each.trial.params] : []));
  const passed = all.flatMap((each) =>
    each.loss === null || beliefs.broke(each) ? [] : [each.trial.params],
  );
  const causes = space.filter((_, axis) => beliefs.riskDependsOn(axis));
  return space.map((dimension, axis) => {
    const { name } = dimension;
    const pointOf = (value: ParamValue): number[] => encode(space, { ...best, [name]: value });
    const isRisky = (value: ParamValue): boolean =>
      causes.includes(dimension) &&
      beliefs.logOddsOf(pointOf(value)) > Math.max(0, beliefs.logOddsOf(top));
    // A few failures show no region. Then the cause is the one parameter whose value no setting has passed with.
    const isBlamed = (params: Params): boolean => {
      const odd = (causes.length > 0 ? causes : space).filter(
        (each) => !isAmong(passed, each, params[each.name]),
      );
      return isRisky(params[name]) || (odd.length === 1 && odd[0] === dimension);
    };
    const failed = new Set(broken.filter(isBlamed).map((params) => params[name]));
    const values = valuesAlong(dimension, top[axis]).filter(
      (value) => isAmong(passed, dimension, value) && !isRisky(value),
    );
    return [...new Set([best[name], ...values, ...failed])]
      .filter((value) => isInside(pointOf(value)))
      .sort((a, b) => pointOf(a)[axis] - pointOf(b)[axis])
      .map((value) => {
        const fails = failed.has(value) && value !== best[name];
        return { value, fails, ...beliefs.gap(top, fails ? top : pointOf(value)) };
      });
  });
}

export function effectsOf(beliefs: Beliefs, best: Params): Effect[] {
  const { space, scale, defaults } = beliefs.search;
  const curves = curvesOf(beliefs, best);
  const largest = Math.max(...curves.flat().map(({ loss }) => loss));
  const noise = beliefs.total(({ region }) => Math.sqrt(region.caseNoise));
  const tolerance = Math.max(UNSEEN_SHARE * noise, LEAST_SHARE * largest);
  return space.map((dimension, axis): Effect => {
    const { name } = dimension;
    const curve = curves[axis];
    const merit = (point: (typeof curve)[0]): number => point.loss - point.doubt;
    const worst = curve
      .filter(({ fails }) => !fails)
      .reduce((a, b) => (merit(b) > merit(a) ? b : a));
    const leastLoss = Math.max(0, worst.loss - SURE * worst.doubt);
    const matters = (worst.loss > tolerance && leastLoss > 0) || curve.some(({ fails }) => fails);
    const hasMoved = best[name] !== defaults[name] && isInside(encode([dimension], defaults));
    const mayMatter = !matters && (worst.loss > tolerance || hasMoved);
    const isGood = ({ loss, fails }: CurvePoint): boolean =>
      !fails && (loss <= tolerance || !(matters || mayMatter));
    const at = curve.findIndex(({ value }) => value === best[name]);
    const first = curve.findLastIndex((each, place) => place < at && !isGood(each)) + 1;
    const end = curve.findIndex((each, place) => place > at && !isGood(each));
    const good =
      "choices" in dimension
        ? curve.filter(isGood)
        : [curve[first], curve[(end < 0 ? curve.length : end) - 1]];
    const isAt = (bound: "low" | "high"): boolean =>
      "low" in dimension &&
      Math.abs(
        encode([dimension], { [name]: dimension[bound] })[0] - encode([dimension], best)[0],
      ) <= NEAR_BOUND &&
      good.some(({ value }) => value === curve.at(bound === "low" ? 0 : -1)?.value);
    return {
      name,
      best: best[name],
      matters,
      mayMatter,
      worst: worst.value,
      loss: worst.loss,
      leastLoss,
      scale,
      good: good.map(({ value }) => value),
      bound: (matters && (["low", "high"] as const).find(isAt)) || null,
      curve: curve.map(({ value, loss, fails }) => ({ value, loss, fails })),
    };
  });
}
