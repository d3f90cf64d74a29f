/** Runs a bundle that has been built, as its judge would. */

import { resolve } from "node:path";
import type { CaseRecord } from "../../model/case.ts";
import type { Limits } from "../../model/limits.ts";
import { onPlainClock } from "../../model/limits.ts";
import type { RunHeader } from "../../model/run.ts";
import type { NewRunOptions } from "../../options/shared.ts";
import { plural } from "../../views/format.ts";
import { runUnstored } from "../../workspace/start-runs/unstored-cases.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { BuiltFile } from "./built-file.ts";

export interface FileInContest {
  workspace: Workspace<NewRunOptions>;
  built: BuiltFile;
  /** The contest's judge and limits. */
  contest: RunHeader;
}

interface FileCases {
  cases: CaseRecord[];
  /** The user's files that they have opened. */
  opened: string[];
}

/** With no scorer, a solver may print its score only on the user's machine. */
export function hasPassed({ problem }: RunHeader, { verdict, toolFailed }: CaseRecord): boolean {
  const scoresItself =
    problem.kind === "external" && problem.judgeSteps.length === 0 && !problem.tester;
  return verdict === "OK" || (scoresItself && toolFailed === true);
}

export async function runFile(
  { workspace, built, contest }: FileInContest,
  seeds: readonly string[],
  limits: Limits = contest.limits,
): Promise<FileCases> {
  const program = built.program();
  const opened = new Set<string>();
  const root = workspace.store.findFolder(program.root);
  const cases = await runUnstored(workspace, {
    task: { ...contest, program, limits },
    seeds,
    how: () => ({ variables: {}, hasOneTry: true }),
    onOutcome(outcome) {
      for (const name of Object.keys((!program.inPlace && outcome.opened?.solver) || {}))
        opened.add(resolve(root, name));
    },
  });
  return { cases, opened: [...opened].filter((path) => !built.isInstalled(path)) };
}

/** A case that may have been late only because it waited for a core is decided by the fair clock: a judge has one free. */
export async function runOnRealClock(
  file: FileInContest,
  seeds: readonly string[],
): Promise<FileCases> {
  const limits = onPlainClock(file.contest.limits);
  const { cases, opened } = await runFile(file, seeds, limits);
  const delayed = cases
    .filter(
      ({ verdict, timeMs, waitedMs = 0 }) =>
        verdict === "TLE" && (timeMs ?? 0) - waitedMs < limits.timeMs,
    )
    .map(({ seed }) => seed);
  if (delayed.length === 0) return { cases, opened };
  file.workspace.warn(
    `the machine was busy, so the check has run ${plural(delayed.length, "late case")} again, on the fair clock.`,
  );
  const again = await runFile(file, delayed, { ...limits, clock: "fair" });
  return {
    cases: cases.map((record) => again.cases.find(({ seed }) => seed === record.seed) ?? record),
    opened,
  };
}
