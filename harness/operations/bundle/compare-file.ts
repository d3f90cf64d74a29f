/** Compares the times and the scores of a bundle with its solver's. */

import type { CaseRecord } from "../../model/case.ts";
import type { RunHeader } from "../../model/run.ts";
import type { Comparison } from "../../statistics/compare.ts";
import { compareRuns } from "../../statistics/compare.ts";
import { mean } from "../../statistics/scores.ts";
import type { BundleCheck } from "../../views/bundle-check.ts";
import { MIN_PAIRS } from "../../views/bundle-check.ts";
import { runUnstored } from "../../workspace/start-runs/unstored-cases.ts";
import type { FileInContest } from "./run-file.ts";
import { hasPassed, runFile } from "./run-file.ts";

/** A file is early if it takes under half of the solver's time, and that is at least a quarter of the limit. */
const [EARLY_SHARE, USED_SHARE] = [0.5, 0.25];

/** Some of what a check finds. */
export type Found = Partial<BundleCheck> & Pick<BundleCheck, "fault">;

/** `solvers` are the solver's cases, by their seeds. A file that has done all the solver's work in less time is only faster. */
export function compareTimes(
  { limits }: RunHeader,
  solvers: ReadonlyMap<string, CaseRecord>,
  cases: readonly CaseRecord[],
  hasDoneAll: boolean,
): BundleCheck["times"] {
  const pairs = cases.flatMap((record) => {
    const own = solvers.get(record.seed);
    return own?.verdict === "OK" ? { record, own } : [];
  });
  if (pairs.length === 0) return null;
  const fileMs = mean(pairs.map(({ record }) => record.timeMs ?? 0));
  const solverMs = mean(pairs.map(({ own }) => own.timeMs ?? 0));
  const wasWorking =
    mean(pairs.map(({ own }) => own.cpuMs ?? own.timeMs ?? 0)) >= EARLY_SHARE * solverMs;
  const isShort = fileMs < EARLY_SHARE * solverMs && solverMs >= USED_SHARE * limits.timeMs;
  return { fileMs, solverMs, isEarly: isShort && !(hasDoneAll && wasWorking) };
}

/** `id` names the solver's cases. */
export function compareScores(
  { workspace, contest }: FileInContest,
  own: CaseRecord[],
  cases: CaseRecord[],
  id = "solver",
): Comparison {
  const runs = [
    { header: { ...contest, id }, cases: own, pending: [] },
    { header: contest, cases, pending: [] },
  ];
  return compareRuns(runs, { scale: workspace.options.scale })[0];
}

/** The file and the solver's `task` run now, by turns. A stored run had another load, and the best one was also lucky. */
export async function compareByTurns(
  file: FileInContest,
  task: RunHeader,
  seeds: readonly string[],
  isSame: boolean,
): Promise<Found> {
  const { workspace, contest } = file;
  const [own, cases]: CaseRecord[][] = [[], []];
  for (let at = 0; at < seeds.length; at += workspace.jobs) {
    const some = seeds.slice(at, at + workspace.jobs);
    own.push(...(await runUnstored(workspace, { task, seeds: some })));
    cases.push(...(await runFile(file, some)).cases);
  }
  const failed = cases.flatMap((record) =>
    record.verdict === "JE" || hasPassed(contest, record) ? [] : record.seed,
  );
  if (failed.length > 0) return { cases, failed, fault: "case" };
  const comparison = compareScores(file, own, cases);
  const { conclusion, pairs, ties } = comparison;
  const isEnough = pairs >= MIN_PAIRS || isSame || (pairs > 0 && ties === pairs);
  return { comparison, fault: conclusion === "worse" ? "worse" : isEnough ? null : "few-seeds" };
}
