import type { Metrics } from "../../contracts/index.ts";
import type { CaseRecord } from "../model/case.ts";
import { at, UsageError } from "../model/errors.ts";
import type { Run } from "../model/run.ts";
import { seedAsMetric } from "../model/seeds.ts";
import { groupBy } from "./scores.ts";
import { findMetric } from "./where.ts";

type Value = Metrics[string];

/** A number with more values than this is cut into quarters. */
const MAX_VALUES = 10;
const BINS = 4;
const OWN_FIELDS = ["seed", "timeMs", "memoryMb"] as const;

export function metricNames(runs: readonly Run[]): string[] {
  const names = new Set<string>();
  for (const { cases } of runs)
    for (const { metrics } of cases) for (const name in metrics) names.add(name);
  return [...names];
}

/** What `--by` and `--where` can name. */
export function figureNames(runs: readonly Run[]): string[] {
  return [...new Set([...metricNames(runs), ...OWN_FIELDS])];
}

/** A figure of one seed, from the first of its cases that has it. */
export function figureOf(cases: readonly CaseRecord[], name: string): Value | undefined {
  const field = OWN_FIELDS.find((own) => own === name);
  for (const record of cases) {
    const value = Object.hasOwn(record.metrics, name)
      ? record.metrics[name]
      : field && record[field];
    if (value != null) return value;
  }
  return undefined;
}

const MAX_BY = 2;

/** The metrics that `--by n` or `--by n,m` names. */
export function parseBy(text: string, runs: readonly Run[]): string[] {
  const known = figureNames(runs);
  const names = known.includes(text) ? [text] : text.split(",").map((name) => name.trim());
  if (names.length > MAX_BY)
    throw new UsageError(`--by takes one metric or two; found ${names.length}`);
  const hint =
    known.length > OWN_FIELDS.length
      ? ""
      : "\nTo name the numbers on an input's first line, set input_metrics under [problem]";
  return at("--by", () => [...new Set(names.map((name) => findMetric(name, known, hint)))]);
}

/** Items by one figure or several. Each figure is cut into groups over all the items, so the groups line up. */
export function splitByAll<Item>(
  items: readonly Item[],
  names: readonly string[],
  read: (item: Item, name: string) => Value | undefined,
): { labels: string[]; items: Item[] }[] {
  let parts = [{ labels: [] as string[], items: [...items] }];
  for (const name of names) {
    const groups = [...splitBy(items, name, (item) => read(item, name))];
    parts = parts.flatMap((part) => {
      const inside = new Set(part.items);
      return groups
        .map(([label, members]) => ({
          labels: [...part.labels, label],
          items: members.filter((item) => inside.has(item)),
        }))
        .filter((each) => each.items.length > 0);
    });
  }
  return parts;
}

const short = (value: number): number =>
  Number.isInteger(value) ? value : Number(value.toPrecision(4));

/** Items by a figure, in its order, under labels such as `n=6` or `density=0.1..0.35`. */
export function splitBy<Item>(
  items: readonly Item[],
  name: string,
  read: (item: Item) => Value | undefined,
): Map<string, Item[]> {
  const numeric = (item: Item): Value | undefined =>
    name === "seed" ? seedAsMetric(String(read(item))) : read(item);
  const byValue = groupBy(items, numeric);
  const numbers = [...byValue.keys()]
    .filter((value) => typeof value === "number")
    .sort((a, b) => a - b);
  const groups = new Map<string, Item[]>();
  const total = numbers.reduce((count, value) => count + (byValue.get(value)?.length ?? 0), 0);
  let before = 0;
  const bins = groupBy(numbers, (value) => {
    const bin = numbers.length > MAX_VALUES ? Math.floor((BINS * before) / total) : value;
    before += byValue.get(value)?.length ?? 0;
    return bin;
  });
  for (const values of bins.values()) {
    const range =
      values.length === 1 ? values[0] : `${short(values[0])}..${short(values[values.length - 1])}`;
    const label = `${name}=${range}`;
    groups.set(label, [
      ...(groups.get(label) ?? []),
      ...values.flatMap((value) => byValue.get(value) ?? []),
    ]);
  }
  for (const value of [...byValue.keys()].filter((each) => typeof each !== "number").sort()) {
    groups.set(value === undefined ? `no ${name}` : `${name}=${value}`, byValue.get(value) ?? []);
  }
  return groups;
}
