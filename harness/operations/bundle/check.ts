/** `bundle --check`: builds and runs the one file as a judge would. */

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { judged } from "../../model/counted-cases.ts";
import { causeOf, UsageError, withFile } from "../../model/errors.ts";
import type { Limits } from "../../model/limits.ts";
import { stackMbOf } from "../../model/limits.ts";
import { variableOf } from "../../model/placeholders.ts";
import type { Run, RunHeader } from "../../model/run.ts";
import { FORMAT_VERSION } from "../../model/run.ts";
import { solverStep } from "../../model/steps.ts";
import type { Command, CommandProgram, ProblemDefinition } from "../../model/task.ts";
import { limitKeyOf } from "../../model/version.ts";
import type { NewRunOptions } from "../../options/shared.ts";
import { buildWhatChanged } from "../../programs/building/build.ts";
import { inBuildFolder } from "../../programs/building/build-folder.ts";
import type { BundledProgram } from "../../programs/bundle-program.ts";
import { PATH_VARIABLES, withStackFlag } from "../../programs/languages/index.ts";
import type { LoneProgram } from "../../programs/languages/solver-code.ts";
import { isTopcoderStyle } from "../../programs/testers/topcoder.ts";
import { judgeChange } from "../../statistics/change.ts";
import { compareRuns } from "../../statistics/compare.ts";
import { SLOT_VARIABLE } from "../../system/processes/descendants.ts";
import type { BundleCheck } from "../../views/bundle-check.ts";
import { timeLimitOf } from "../../views/format.ts";
import { chooseSeeds } from "../../workspace/choose-inputs/seeds.ts";
import { withPresentJudge } from "../../workspace/choose-problem/tools.ts";
import type { PreparedSolver } from "../../workspace/prepare-solver/prepared-solver.ts";
import { withOwnValues } from "../../workspace/prepare-solver/settings.ts";
import { newBatch, runFields } from "../../workspace/start-runs/batch.ts";
import { runUnstored } from "../../workspace/start-runs/unstored-cases.ts";
import type { Workspace } from "../../workspace/workspace.ts";

const SEEDS = 10;

export interface BundleToCheck {
  solver: PreparedSolver;
  run: Run | null;
  limits: Limits;
  file: BundledProgram;
}

/** The first seeds of the run, with its slowest among them. */
async function seedsFor(workspace: Workspace<NewRunOptions>, run: Run | null): Promise<string[]> {
  const { seeds } = workspace.options;
  if (seeds !== undefined) return chooseSeeds(workspace, seeds);
  const cases = run === null ? [] : judged(run);
  const slowest = cases.toSorted((a, b) => (b.timeMs ?? 0) - (a.timeMs ?? 0)).slice(0, 1);
  const chosen = [...new Set([...slowest, ...cases])].slice(0, SEEDS);
  const own = cases.filter((record) => chosen.includes(record)).map(({ seed }) => seed);
  return own.length > 0 ? own : (await chooseSeeds(workspace, undefined)).slice(0, SEEDS);
}

/** Builds the file in a folder that holds nothing else, and gives the program's bytes. */
function buildAlone({ store }: Workspace, lone: LoneProgram): Promise<Buffer> {
  return inBuildFolder(store, `alone ${lone.program}`, async (folder) => {
    for (const [name, text] of Object.entries(lone.files))
      withFile("write", join(folder, name), () => {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), text);
      });
    const variables = Object.fromEntries(PATH_VARIABLES.map((name) => [name, ""]));
    await buildWhatChanged(lone.buildSteps, folder, store, {
      once: true,
      withoutLibraries: true,
      variables,
    });
    return readFileSync(join(folder, lone.program));
  });
}

/** The program that runs the built file, with none of seedbed's variables. */
async function programOf(
  workspace: Workspace,
  { solver, file, limits }: BundleToCheck,
  lone: LoneProgram,
): Promise<CommandProgram> {
  const { store } = workspace;
  const hash = store.objects.put(await buildAlone(workspace, lone));
  const ours = [
    SLOT_VARIABLE,
    ...Object.keys(process.env).filter((name) => name.startsWith("SEEDBED_")),
    ...Object.keys(solver.params)
      .map(variableOf)
      .filter((name) => name in process.env && name !== "PATH"),
  ];
  const bare = (command: Command): Command =>
    process.platform === "win32"
      ? command
      : ["env", ...ours.flatMap((name) => ["-u", name]), ...command];
  const { program } = solver;
  const last = program.kind === "command" ? program.steps[program.steps.length - 1] : undefined;
  const isDirect = last?.command
    .slice(0, 2)
    .some(
      (word, at) =>
        basename(word) === basename(file.program) && (at === 0 || lone.buildSteps.length === 0),
    );
  if (program.kind === "command" && program.inPlace && (!isDirect || program.steps.length > 1)) {
    // Its own steps start the tester, so only the solver's file is exchanged.
    return { ...program, files: { ...program.files, [file.program]: hash } };
  }
  return {
    kind: "command",
    root: store.nameFolder(workspace.slot.scratch.folder()),
    buildSteps: [],
    steps: [solverStep(bare(withStackFlag(lone.command, stackMbOf(limits))))],
    inPlace: false,
    files: { [lone.program]: hash },
    executables: [lone.program],
  };
}

/** The solver's own results on those seeds: its run's if that had the same conditions, or else new ones. */
async function baselineOf(
  workspace: Workspace,
  { solver, run }: BundleToCheck,
  header: RunHeader,
  seeds: readonly string[],
): Promise<Run> {
  const hasSeeds = seeds.every((seed) => run?.cases.some((record) => record.seed === seed));
  if (
    run !== null &&
    hasSeeds &&
    limitKeyOf(run.header) === limitKeyOf(header) &&
    judgeChange(run.header, header) === null
  )
    return run;
  const [{ program }] = await withOwnValues(workspace, [solver]);
  const cases = await runUnstored(workspace, { task: { ...header, program }, seeds });
  return { header, cases, pending: [] };
}

export async function checkBundle(
  workspace: Workspace<NewRunOptions>,
  bundle: BundleToCheck,
): Promise<BundleCheck> {
  const { store } = workspace;
  const { solver, run, limits, file } = bundle;
  const batch = await newBatch(workspace);
  const { from } = solver;
  const problem =
    from === undefined || from.problem.name === batch.problem.name
      ? batch.problem
      : withPresentJudge(from.problem, store);
  const seeds = await seedsFor(workspace, run);
  const fields = runFields(workspace, { ...batch, problem }, { index: 0, solver, limits, seeds });
  const timeLimitMs = timeLimitOf(fields);
  const lone = file.alone(file.bytes, { isAtCoder: isJudgedByAtCoderTools(problem) });
  let program: CommandProgram;
  try {
    program = await programOf(workspace, bundle, lone);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return {
      passed: false,
      buildError: causeOf(error),
      timeLimitMs,
      cases: [],
      baseline: null,
      comparison: null,
    };
  }
  const cases = await runUnstored(workspace, {
    task: { ...fields, program },
    seeds,
    variables: {},
  });
  const isSound = cases.every(({ verdict }) => verdict === "OK");
  // A comparison names its two sides by their ids.
  const headerFor = (id: string): RunHeader => ({ ...fields, format: FORMAT_VERSION, id });
  const own = { header: headerFor("bundle"), cases, pending: [] };
  const baseline = isSound ? await baselineOf(workspace, bundle, headerFor("solver"), seeds) : null;
  const comparison =
    baseline && compareRuns([baseline, own], { scale: workspace.options.scale })[0];
  return {
    passed: isSound && comparison?.conclusion !== "worse",
    buildError: null,
    timeLimitMs,
    cases,
    baseline: baseline !== null && baseline === run ? run.header.id : null,
    comparison,
  };
}

/** A solver that prints its own score usually does so only when it is not on the judge. */
function isJudgedByAtCoderTools(problem: ProblemDefinition): boolean {
  if (problem.kind !== "external") return true;
  return problem.tester === undefined
    ? problem.judgeSteps.length > 0
    : !isTopcoderStyle(problem.tester);
}
