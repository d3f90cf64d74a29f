import { join as quote } from "shlex";
import type { ParamValue } from "../../contracts/index.ts";
import type { Dimension, TuneStudy } from "../model/study.ts";
import type { Effect } from "../tuning/effects.ts";
import { formatDimension } from "../tuning/space.ts";
import { formatDiff } from "./comparison.ts";
import { type Column, renderTable } from "./table.ts";

const COLUMNS: Column[] = [
  { title: "parameter", kind: "name" },
  { title: "default" },
  { title: "best" },
  { title: "as good as the best", kind: "text" },
  { title: "does it matter?", kind: "text" },
];

const short = (value: ParamValue): string =>
  String(
    typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(3)) : value,
  );

export function describeGood({ good }: Effect, dimension: Dimension): string {
  return [...new Set(good.map(short))].join("choices" in dimension ? ", " : " to ");
}

const sizeOf = (loss: number, { scale }: Effect): string => formatDiff(loss, scale).slice(1);

/** Such as "width=5 costs about 1.2%, and at least 0.8%". */
function describeCost(effect: Effect): string {
  const { name, worst, loss, leastLoss } = effect;
  const size =
    leastLoss > 0.99 * loss
      ? sizeOf(loss, effect)
      : `about ${sizeOf(loss, effect)}, and at least ${sizeOf(leastLoss, effect)}`;
  return `${name}=${short(worst)} costs ${size}`;
}

/** The values with which cases failed. For a range, from the lowest to the highest on each side of the best. */
function describeFailing({ name, best, curve }: Effect, dimension: Dimension): string[] {
  const at = curve.findIndex(({ value }) => value === best);
  const values = [curve.slice(0, at), curve.slice(at)].flatMap((side) => {
    const own = side.flatMap(({ value, fails }) => (fails ? short(value) : []));
    return "choices" in dimension || own.length < 3 ? own : `${own[0]} to ${own.at(-1)}`;
  });
  return values.length === 0 ? [] : [`cases failed with ${name}=${values.join(", ")}`];
}

export function describeEffect(effect: Effect, dimension: Dimension): string {
  const { name, worst, matters, mayMatter, loss, leastLoss } = effect;
  if (mayMatter)
    return loss > 0
      ? `not sure: ${name}=${short(worst)} may cost ${sizeOf(loss, effect)}`
      : "not sure";
  if (!matters) return "no effect was found";
  return `yes: ${[...(leastLoss > 0 ? [describeCost(effect)] : []), ...describeFailing(effect, dimension)].join("; ")}`;
}

/** The parameters that matter most come first. */
export function renderEffects({ space, template }: TuneStudy, effects: readonly Effect[]): string {
  const rows = effects
    .map((effect, axis) => ({ effect, dimension: space[axis] }))
    .sort(
      (a, b) =>
        Number(b.effect.matters) - Number(a.effect.matters) || b.effect.loss - a.effect.loss,
    )
    .map(({ effect, dimension }) => [
      effect.name,
      String(template.params[effect.name]),
      String(effect.best),
      describeGood(effect, dimension),
      describeEffect(effect, dimension),
    ]);
  return renderTable(COLUMNS, rows);
}

/** The same range, twice as wide at one end. It does not cross zero, which few parameters may. */
function widened(dimension: Dimension, bound: Effect["bound"]): Dimension {
  if ("choices" in dimension || bound === null) return dimension;
  const { low, high, log, whole } = dimension;
  const factor = Math.min(high / low, 10);
  const rounded = (value: number): number =>
    whole ? Math.ceil(value) : Number(value.toPrecision(3));
  if (bound === "high")
    return { ...dimension, high: rounded(log ? high * factor : 2 * high - low) };
  return {
    ...dimension,
    low: rounded(
      log
        ? low / factor
        : Math.max(2 * low - high, low >= 0 ? Math.min(low, Number(whole)) : -Infinity),
    ),
  };
}

/** Null if no parameter's best value is at an end of its range. */
export function boundWarning({ id, space }: TuneStudy, effects: readonly Effect[]): string | null {
  const ends = effects.filter(({ bound }) => bound !== null);
  if (ends.length === 0) return null;
  const wider = space.map((dimension, axis) =>
    formatDimension(widened(dimension, effects[axis].bound)),
  );
  const list = ends
    .map(({ name, best, bound }) => `${name}=${best} (the ${bound} bound)`)
    .join(", ");
  const isWider = wider.join() !== space.map(formatDimension).join();
  const advice = isWider ? ` Try ${quote(["--space", ...wider, "--from", id])}` : "";
  return `a better value may lie outside the range: ${list}.${advice}`;
}
