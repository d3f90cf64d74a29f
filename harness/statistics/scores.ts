import type { Objective } from "../../contracts/index.ts";
import type { CaseRecord } from "../model/case.ts";
import type { ExactScore } from "../model/counted-cases.ts";
import { exactScore, judged, subtract } from "../model/counted-cases.ts";
import type { Run } from "../model/run.ts";

/** A case's score; null if the solver failed. */
export type Score = number | null;

/** Whether the solver said that it cut its search short to be in time. */
export function isTruncated({ metrics }: CaseRecord): boolean {
  return Boolean(metrics.truncated) && !/^false$/i.test(String(metrics.truncated));
}

/** Positive if `a` is the better, negative if `b` is, 0 for a tie. A failure loses to any score. */
export function order(objective: Objective, a: ExactScore, b: ExactScore): number {
  if (a === null || b === null) return Number(a !== null) - Number(b !== null);
  return Math.sign(objective === "max" ? subtract(a, b) : subtract(b, a));
}

/** The same for two cases. */
export function orderCases(objective: Objective, a: CaseRecord, b: CaseRecord): number {
  return order(objective, exactScore(a), exactScore(b));
}

/** Whether every judged case has the hash of its input. Imported cases do not. */
function knowInputs(runs: readonly Run[]): boolean {
  return runs.every(({ cases }) =>
    cases.every(({ inputHash, verdict }) => inputHash !== null || verdict === "JE"),
  );
}

/** One row for each input that all the runs have a judged case on, with one case for each run. */
export function sharedCases(runs: readonly Run[]): CaseRecord[][] {
  const byInput = knowInputs(runs);
  const others = runs
    .slice(1)
    .map((run) => new Map(judged(run).map((record) => [record.seed, record])));
  const rows: CaseRecord[][] = [];
  for (const first of runs.slice(0, 1).flatMap(judged)) {
    const row = [first];
    for (const records of others) {
      const record = records.get(first.seed);
      if (record !== undefined && (!byInput || record.inputHash === first.inputHash))
        row.push(record);
    }
    if (row.length === runs.length) rows.push(row);
  }
  return rows;
}

/** The cases of `other` that have a score, on seeds where `run` is JE. */
export function passedWhereUnjudged(run: Run, other: Run): CaseRecord[] {
  const seeds = new Set(run.cases.flatMap(({ verdict, seed }) => (verdict === "JE" ? seed : [])));
  return judged(other).filter(({ seed, score }) => seeds.has(seed) && score !== null);
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** The largest of the values that are known; null if none is. */
export function largest(values: Iterable<number | null | undefined>): number | null {
  let most: number | null = null;
  for (const value of values) if (value != null && (most === null || value > most)) most = value;
  return most;
}

export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group === undefined) groups.set(key, [item]);
    else group.push(item);
  }
  return groups;
}
