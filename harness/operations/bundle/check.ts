/** `bundle --check`: builds and runs the one file as its judge would, and compares it with the solver. */

import type { CaseRecord } from "../../model/case.ts";
import { RECORDED_SEEDS } from "../../model/defaults.ts";
import type { Limits } from "../../model/limits.ts";
import type { Run, RunHeader } from "../../model/run.ts";
import { FORMAT_VERSION } from "../../model/run.ts";
import type { CommandProgram } from "../../model/task.ts";
import { limitKeyOf } from "../../model/version.ts";
import type { NewRunOptions } from "../../options/shared.ts";
import type { BundleOrigin } from "../../programs/bundle-header.ts";
import { withHeader } from "../../programs/bundle-header.ts";
import type { BundleChoices, BundledProgram } from "../../programs/bundle-program.ts";
import { bundleProgram } from "../../programs/bundle-program.ts";
import { judgeChange } from "../../statistics/change.ts";
import type { BundleCheck } from "../../views/bundle-check.ts";
import { USERS_CAUSES } from "../../views/bundle-check.ts";
import { timeLimitOf } from "../../views/format.ts";
import { withPresentJudge } from "../../workspace/choose-problem/tools.ts";
import type { PreparedSolver } from "../../workspace/prepare-solver/prepared-solver.ts";
import { withOwnValues } from "../../workspace/prepare-solver/settings.ts";
import { newBatch, runFields } from "../../workspace/start-runs/batch.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { BuiltFile } from "./built-file.ts";
import { BuildFailure, withBuiltFile } from "./built-file.ts";
import type { Found } from "./compare-file.ts";
import { compareByTurns, compareScores, compareTimes } from "./compare-file.ts";
import type { RecordedCase } from "./reference.ts";
import { runAndRecord, storedRecordings } from "./reference.ts";
import { hasPassed, runOnRealClock } from "./run-file.ts";
import type { InTrial } from "./sameness.ts";
import { samenessOf } from "./sameness.ts";
import { seedsToCompare, seedsToRun } from "./seeds.ts";
import { seedsEverFailed, survivalOf } from "./survival.ts";

export interface BundleToCheck {
  solver: PreparedSolver;
  run: Run | null;
  /** All the runs of its version. */
  runs: RunHeader[];
  limits: Limits;
  /** What the file was made with. A trial has the same. */
  choices: BundleChoices;
  origin: BundleOrigin;
  file: BundledProgram;
}

/** One check of a file that has been built. */
class Check {
  private readonly workspace: Workspace<NewRunOptions>;
  private readonly bundle: BundleToCheck;
  private readonly built: BuiltFile;
  /** The contest's judge and limits. */
  private readonly contest: RunHeader;
  /** The solver's run, if it had those, and has passed a case. */
  private readonly stored: Run | null;
  /** The solver's cases, stored or new, by their seeds. */
  private readonly own: Map<string, CaseRecord>;

  constructor(
    workspace: Workspace<NewRunOptions>,
    bundle: BundleToCheck,
    built: BuiltFile,
    contest: RunHeader,
  ) {
    const { run } = bundle;
    const isAlike =
      run?.cases.some(({ verdict }) => verdict === "OK") &&
      limitKeyOf(run.header) === limitKeyOf(contest) &&
      judgeChange(run.header, contest) === null;
    this.workspace = workspace;
    this.bundle = bundle;
    this.built = built;
    this.contest = contest;
    this.stored = isAlike ? run : null;
    this.own = new Map(this.stored?.cases.map((record) => [record.seed, record]));
  }

  async run(seeds: readonly string[]): Promise<Found> {
    const { workspace, bundle, built, contest, stored, own } = this;
    const file = { workspace, built, contest };
    const { cases, opened } = await runOnRealClock(file, seeds);
    const failed = cases.filter((record) => !hasPassed(contest, record)).map(({ seed }) => seed);
    if (failed.length > 0) return { cases, failed, fault: "case" };
    if (opened.length > 0) return { cases, opened, fault: "file" };

    const [{ program }] = await withOwnValues(workspace, [bundle.solver]);
    const task = { ...contest, program };
    const kept = stored === null ? [] : storedRecordings(workspace.store, stored);
    const recorded = [...kept, ...(await this.recordOthers(task, cases, kept))];
    const { tookAll, ...sameness } = await samenessOf(workspace, recorded, {
      task,
      file: bundle.file,
      built,
      inTrial: this.inTrial,
    });
    const { cause } = sameness;
    const times = compareTimes(contest, own, cases, cause === null && tookAll);
    const found = {
      cases,
      sameness,
      wasUnrecorded: stored !== null && kept.length === 0,
      times,
      baseline: stored?.header.id ?? null,
      comparison: compareScores(
        file,
        cases.flatMap(({ seed }) => own.get(seed) ?? []),
        cases,
        stored?.header.id,
      ),
    };
    if (cause !== null && USERS_CAUSES.includes(cause))
      return { ...found, times: null, kind: "exact", fault: "program" };
    if (times?.isEarly) return { ...found, fault: "early" };
    const isProved = cause === null && !found.wasUnrecorded;
    const proof = bundle.file.copies?.left.length ? "conditional" : "exact";
    // The same program may still score less, if the judge's build of it is slower.
    if (isProved && found.comparison.conclusion !== "worse")
      return { ...found, kind: proof, fault: null };

    const more = await seedsToCompare(workspace, seeds, own.keys());
    const first = await compareByTurns(file, task, more, cause === null);
    // Of two equal programs, one in forty would seem worse once.
    const last =
      first.fault === "worse" ? await compareByTurns(file, task, more, cause === null) : first;
    return { ...found, kind: isProved && last.fault === null ? proof : "statistical", ...last };
  }

  private readonly inTrial: InTrial = async (trial, work) => {
    const { workspace, bundle } = this;
    const { solver, choices, origin, limits } = bundle;
    const file = await bundleProgram(
      solver.program as CommandProgram,
      solver.params,
      workspace.store,
      { ...choices, trial },
    );
    const site = trial.change === "macros" ? choices.site : null;
    return withBuiltFile(
      workspace,
      withHeader(file, origin),
      { own: solver.program, site, limits },
      "trial",
      work,
    ).catch((error: unknown) => {
      if (error instanceof BuildFailure) return null;
      throw error;
    });
  };

  /** Records the solver on each seed on which the file's score is not known to be its own, and on a few if `kept` has none. */
  private async recordOthers(
    task: RunHeader,
    cases: readonly CaseRecord[],
    kept: readonly RecordedCase[],
  ): Promise<RecordedCase[]> {
    const wanted = cases.filter(({ seed, score }, at) =>
      kept.length === 0 && at < RECORDED_SEEDS
        ? true
        : !kept.some((each) => each.seed === seed) &&
          (score === null || score !== this.own.get(seed)?.score),
    );
    const limits: Limits = { ...task.limits, clock: "fair" };
    const { cases: fresh, recorded } = await runAndRecord(
      this.workspace,
      { ...task, limits },
      wanted.map(({ seed }) => seed),
    );
    for (const record of fresh) if (!this.own.has(record.seed)) this.own.set(record.seed, record);
    return recorded;
  }
}

export async function checkBundle(
  workspace: Workspace<NewRunOptions>,
  bundle: BundleToCheck,
): Promise<BundleCheck> {
  const { store } = workspace;
  const { solver, run, runs, limits, file, choices } = bundle;
  const { site } = choices;
  const batch = await newBatch(workspace);
  const { from } = solver;
  const problem =
    from === undefined || from.problem.name === batch.problem.name
      ? batch.problem
      : withPresentJudge(from.problem, store);
  const counted = runs
    .filter((header) => !header.excluded && header.problem.name === problem.name)
    .map((header) => store.read(header));
  const seeds = await seedsToRun(workspace, run, seedsEverFailed(counted));
  const fields = runFields(workspace, { ...batch, problem }, { index: 0, solver, limits, seeds });
  const contest: RunHeader = { ...fields, format: FORMAT_VERSION, id: "bundle" };
  const found: Found = site?.refused.includes(file.language)
    ? { fault: "build", buildError: `${site.title} takes no ${file.language}` }
    : await withBuiltFile(
        workspace,
        file,
        { own: solver.program, site, limits },
        "judge",
        async (built) => ({
          unmet: built.unmet,
          hint: built.hint,
          ...(await new Check(workspace, bundle, built, contest).run(seeds)),
        }),
      ).catch((error: unknown) => {
        if (error instanceof BuildFailure)
          return { fault: "build", buildError: error.message, unmet: error.unmet };
        throw error;
      });
  const { cases = [], failed = [] } = found;
  const survival = survivalOf(
    counted,
    contest,
    cases.filter(({ seed }) => !failed.includes(seed)),
  );
  const fault = found.fault ?? (survival.failures.length > 0 ? "stored-failure" : null);
  const nothing = {
    kind: null,
    buildError: null,
    unmet: [],
    opened: [],
    sameness: null,
    times: null,
    baseline: null,
    comparison: null,
  };
  return {
    passed: fault === null,
    site: site?.name ?? null,
    timeLimitMs: timeLimitOf(contest),
    lost: file.lost,
    copies: file.copies?.left ?? [],
    ...nothing,
    ...found,
    cases,
    failed,
    fault,
    survival,
  };
}
