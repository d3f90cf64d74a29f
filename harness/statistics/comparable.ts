/** Splits the runs of one problem into groups within which scores can be compared. */

import type { RunDigest, RunHistory, TodaysProblem } from "../model/digest.ts";
import type { Judge } from "../model/judge.ts";
import { judgesDiffer } from "../model/judge.ts";
import { byAge, isRanked } from "../model/run.ts";
import { unifyInputs } from "./input-numbers.ts";
import { poolKeyOf } from "./pools.ts";
import { groupBy, largest } from "./scores.ts";

/** Why a group is kept apart from the present one: its judge, its inputs, no seed in common, or a slowdown. */
export type Apart = "judge" | "inputs" | "seeds" | "slowdown";

export interface RunGroup {
  /** Oldest first. */
  runs: RunDigest[];
  /** Null for the present group, which is the one that `best` is chosen from. */
  apart: Apart | null;
}

/** A run needs this many seeds to be ranked with the others, unless the others are small too. */
export const ENOUGH_SEEDS = 10;

export function hasEnoughSeeds(seeds: number, mostSeeds: number): boolean {
  return seeds >= ENOUGH_SEEDS || 2 * seeds >= mostSeeds;
}

export function mostSeedsOf(runs: readonly RunDigest[]): number {
  return largest(runs.map(({ scores }) => scores.length)) ?? 0;
}

/** Today's judge comes first, or else the one that was used last. A run whose judge is not known goes with that one. */
function byJudge(runs: readonly RunDigest[], today: TodaysProblem | undefined): RunDigest[][] {
  const judgedAt = ({ header }: RunDigest): string => header.rescoredAt ?? header.createdAt;
  const known = runs.filter(({ header }) => header.judge.id !== undefined);
  const judges: Judge[] = [];
  for (const { header } of known
    .toReversed()
    .sort((a, b) => Date.parse(judgedAt(b)) - Date.parse(judgedAt(a)))) {
    if (judges.every((judge) => judgesDiffer(judge, header.judge))) judges.push(header.judge);
  }
  if (judges.length > 1 && today?.name === runs[0].header.problem.name) {
    const old = new Set(judges.filter((judge) => judgesDiffer(judge, today.judge(judge))));
    judges.sort((a, b) => Number(old.has(a)) - Number(old.has(b)));
  }
  const groups = groupBy(runs, ({ header }) =>
    judges.findIndex((judge) => !judgesDiffer(judge, header.judge)),
  );
  return [...groups].sort(([a], [b]) => a - b).map(([, group]) => group);
}

/** Two runs are in one part if a chain of shared inputs and of pools leads from one to the other. */
export function connectedParts(runs: readonly RunDigest[], same: Int32Array): RunDigest[][] {
  const parents = runs.map((_, place) => place);
  const rootOf = (place: number): number => {
    let root = place;
    while (parents[root] !== root) {
      parents[root] = parents[parents[root]];
      root = parents[root];
    }
    return root;
  };
  const firstRun = new Int32Array(same.length).fill(-1);
  for (const [first, ...others] of groupBy(runs.keys(), (at) => poolKeyOf(runs[at])).values())
    for (const place of others) parents[place] = first;
  runs.forEach(({ inputs }, place) => {
    let joined = place;
    for (let at = 0; at < inputs.length; at++) {
      const input = same[inputs[at]];
      if (firstRun[input] < 0) firstRun[input] = place;
      else if (firstRun[input] !== joined) {
        joined = firstRun[input];
        parents[rootOf(place)] = rootOf(joined);
      }
    }
  });
  return [...groupBy(runs.keys(), rootOf).values()].map((places) => places.map((at) => runs[at]));
}

function countReplaced({ inputs }: RunDigest, same: Int32Array, newest: Int32Array): number {
  let count = 0;
  for (let at = 0; at < inputs.length; at++) if (same[inputs[at]] !== newest[inputs[at]]) count++;
  return count;
}

/**
 * The groups of one judge's runs. Inputs are old if a later run had other inputs for the same seeds.
 * Of the groups with present inputs, the present one has the most runs of a useful size.
 */
function byInputs(history: RunHistory): RunGroup[] {
  const { same, newest } = unifyInputs(history);
  const anyReplaced = same.some((input, at) => input !== newest[at]);
  const replaced = new Map(
    history.runs.map((run) => [run, anyReplaced ? countReplaced(run, same, newest) : 0]),
  );
  const mostlyOld = groupBy(
    history.runs,
    (run) => 2 * (replaced.get(run) ?? 0) > run.inputs.length,
  );
  const [recent, old] = [false, true].map((key) => connectedParts(mostlyOld.get(key) ?? [], same));
  const isCurrent = (part: RunDigest[]): boolean => replaced.get(part[part.length - 1]) === 0;
  const mostSeeds = mostSeedsOf(history.runs);
  const size = (part: RunDigest[]): number =>
    part.filter((run) => hasEnoughSeeds(run.scores.length, mostSeeds)).length;
  const [present, ...others] = recent.sort(
    (a, b) =>
      Number(isCurrent(b)) - Number(isCurrent(a)) ||
      size(b) - size(a) ||
      byAge(b[b.length - 1].header, a[a.length - 1].header),
  );
  return [
    { runs: present, apart: null },
    ...others.map((runs): RunGroup => ({ runs, apart: isCurrent(runs) ? "seeds" : "inputs" })),
    ...old.map((runs): RunGroup => ({ runs, apart: "inputs" })),
  ];
}

/** The present group comes first. Excluded runs, and runs with no judged case, are in no group. */
export function comparableGroups(history: RunHistory): RunGroup[] {
  const counted = history.runs.filter(
    ({ header, scores }) => isRanked(header) && scores.length > 0,
  );
  const bySlowdown = [...groupBy(counted, ({ header }) => header.limits.slowdown ?? 1)].sort(
    ([a], [b]) => Math.abs(Math.log(a)) - Math.abs(Math.log(b)),
  );
  return bySlowdown.flatMap(([, alike], speed) =>
    byJudge(alike, history.today).flatMap((runs, place) =>
      byInputs({ ...history, runs }).map((group): RunGroup => {
        if (speed > 0) return { ...group, apart: "slowdown" };
        return place === 0 ? group : { ...group, apart: "judge" };
      }),
    ),
  );
}
