import { extname, resolve } from "node:path";
import type { Config } from "../../config/config.ts";
import { siteOf } from "../../config/site.ts";
import { NO_MEMORY_LIMIT_MB, NO_TIME_LIMIT_MS } from "../../model/defaults.ts";
import { placed, UsageError } from "../../model/errors.ts";
import type { Limits } from "../../model/limits.ts";
import { openedBy } from "../../model/opened-files.ts";
import type { RunHeader } from "../../model/run.ts";
import { ATCODER } from "../../model/sites/atcoder.ts";
import type { Site, SiteName } from "../../model/sites/site.ts";
import { parseSolverSpec } from "../../model/solver-spec.ts";
import type { CommandProgram, ProblemDefinition } from "../../model/task.ts";
import { hasTester } from "../../model/task.ts";
import type { OptionsOf } from "../../options/commands.ts";
import { COMMANDS } from "../../options/commands.ts";
import { bundleHeader, withHeader } from "../../programs/bundle-header.ts";
import type { BundleChoices, BundledProgram } from "../../programs/bundle-program.ts";
import { LANGUAGES } from "../../programs/languages/index.ts";
import type { BundleSettings } from "../../programs/module/standalone.ts";
import type { Store } from "../../store/store.ts";
import { WrittenFiles } from "../../store/written-files.ts";
import type { BundleCheck } from "../../views/bundle-check.ts";
import { plural } from "../../views/format.ts";
import { isBest } from "../../workspace/name-runs/find-best.ts";
import { scopeForNewRuns } from "../../workspace/name-runs/scope.ts";
import { runFor, runsOfVersion } from "../../workspace/name-runs/version-runs.ts";
import { inWorkspace } from "../../workspace/open.ts";
import { checkModuleFits, misfitOf } from "../../workspace/prepare-solver/module-fit.ts";
import type { PreparedSolver } from "../../workspace/prepare-solver/prepared-solver.ts";
import { SolverCatalogue } from "../../workspace/prepare-solver/solver-catalogue.ts";
import { chooseLimits } from "../../workspace/start-runs/limits.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { checkUnbeaten } from "./challenge.ts";
import { seedsEverFailed } from "./survival.ts";

export type BundleOptions = OptionsOf<"bundle">;

export interface Bundle extends BundleSettings {
  /** The file, read as UTF-8; and as it is written, which is in the encoding of its source. */
  code: string;
  bytes: Uint8Array;
  /** The solver's own files. */
  files: string[];
  language: string;
  /** The site that it is for, if that is known. */
  site: SiteName | null;
  /** The build's macros and features that are written into it. */
  written: string[];
  /** The run with the same code and parameters, if there is one. */
  run: string | null;
  check?: BundleCheck;
}

/** The present problem, unless the solver is from a run of another. */
async function problemOf(
  workspace: Workspace,
  { from }: PreparedSolver,
): Promise<ProblemDefinition> {
  const { definition } = await workspace.problem();
  return from === undefined || from.problem.name === definition.name ? definition : from.problem;
}

/** A module's deadline is built in, so it follows `[run]`, as its runs do. A program has its own, for the contest. */
async function limitsOf(
  workspace: Workspace<BundleOptions>,
  { program, from }: PreparedSolver,
): Promise<Limits> {
  const { given, config } = workspace;
  const limits = { ...(await chooseLimits(workspace)), slowdown: undefined };
  const isOtherProblem =
    from !== undefined && from.problem.name !== (await workspace.problem()).definition.name;
  const contestMs = isOtherProblem
    ? from.contestTimeMs
    : program.kind === "module"
      ? undefined
      : config.problem?.timeLimitMs;
  const { memoryLimitMb = NO_MEMORY_LIMIT_MB, stackLimitMb } =
    (!isOtherProblem && config.problem) || {};
  return {
    ...limits,
    timeMs: given.timeLimitMs ?? contestMs ?? limits.timeMs,
    memoryMb:
      given.memoryLimitMb ?? (memoryLimitMb < NO_MEMORY_LIMIT_MB ? memoryLimitMb : limits.memoryMb),
    stackMb: given.stackLimitMb ?? stackLimitMb ?? limits.stackMb,
  };
}

/** A check at a guessed time limit would pass a solver that the judge fails. */
async function requireTimeLimit(workspace: Workspace<BundleOptions>): Promise<void> {
  const { config, given } = workspace;
  const { definition } = await workspace.problem();
  if (given.timeLimitMs !== undefined || definition.kind !== "external") return;
  const start = "--check needs the contest's time limit";
  const contestMs = config.problem?.timeLimitMs;
  if (contestMs === undefined)
    throw new UsageError(
      `${start}. Write it under [problem] in ${config.path}, such as:\n  time_limit = "2s"\nOr give it with --time-limit`,
    );
  // pahcer's config has no key for it.
  if (contestMs >= NO_TIME_LIMIT_MS)
    throw new UsageError(
      `${start}, and ${config.path} has none. Give it, such as: --time-limit 2s`,
    );
}

/** Also gives the choices with which it was made small enough. */
async function singleFile(
  workspace: Workspace<BundleOptions>,
  solver: PreparedSolver,
  settings: BundleSettings,
  maxBytes: number,
  choices: BundleChoices,
): Promise<[BundledProgram, BundleChoices]> {
  const { store } = workspace;
  const { program, snapshot, params } = solver;
  if (program.kind === "module") {
    const { bundleModule } = await import("../../programs/module/bundle.ts");
    const problem = await problemOf(workspace, solver);
    // Under a tester, a `solve` cannot be run here. Its file, which reads a whole input, is still made.
    if (!hasTester(problem) || workspace.options.check) checkModuleFits(solver, problem);
    const misfit = misfitOf(solver, problem);
    const file = await bundleModule(
      String(snapshot.contents.get(program.code) ?? store.objects.get(program.code)),
      settings,
      maxBytes,
      hasTester(problem) && misfit === null,
    );
    return [{ ...file, warnings: misfit === null ? [] : [`${misfit}.`] }, choices];
  }
  store.prepare();
  snapshot.save(store.objects);
  const { bundleProgram } = await import("../../programs/bundle-program.ts");
  const file = await bundleProgram(program as CommandProgram, params, store, choices);
  const smaller = file.bytes.length > maxBytes && smallerThan(file, choices);
  return smaller ? singleFile(workspace, solver, settings, maxBytes, smaller) : [file, choices];
}

/** Comments go first. Leaving a library to the site is the last way, because the site's may be another. */
function smallerThan(
  { copies }: BundledProgram,
  choices: BundleChoices,
): BundleChoices | undefined {
  const { isCompact, tooLarge = [] } = choices;
  if (!isCompact) return { ...choices, isCompact: true };
  const largest = copies?.inlined.find((name) => !tooLarge.includes(name));
  return largest === undefined
    ? undefined
    : { ...choices, isCompact: false, tooLarge: [...tooLarge, largest] };
}

/** With no site known, it is AtCoder's. */
function sizeLimitOf({ bundle }: Config, site: Site | null): { maxBytes: number; whose: string } {
  if (bundle?.size_limit !== undefined)
    return { maxBytes: Math.floor(bundle.size_limit * 2 ** 20), whose: "the limit is" };
  const { sizeLimitKb, title } = site ?? ATCODER;
  return { maxBytes: 1024 * (sizeLimitKb ?? Number.POSITIVE_INFINITY), whose: `${title} takes` };
}

function ownFiles(
  { store }: Workspace,
  { program, snapshot, sources }: PreparedSolver,
  file: BundledProgram,
): string[] {
  if (program.kind !== "command")
    return [
      ...snapshot.paths,
      ...(snapshot.paths.length === 0 ? Object.keys(sources).map((name) => resolve(name)) : []),
    ];
  return [...file.files, file.program].map((name) => resolve(store.findFolder(program.root), name));
}

/** The name may have been copied from an example in another language. */
function warnOfEnding(store: Store, out: string, language: string): void {
  const own = LANGUAGES.find(({ name }) => name === language);
  const named = LANGUAGES.find(({ endings }) => endings.includes(extname(out)));
  if (own !== undefined && named !== undefined && named !== own)
    store.warn(`${out} is ${language}, not ${named.name}. On the site, choose ${language}.`);
}

function warnOfFailures(store: Store, runs: readonly RunHeader[]): void {
  const { length } = seedsEverFailed(runs.map((header) => store.read(header)));
  if (length > 0)
    store.warn(
      `this version had RE or WA on ${plural(length, "seed")}. Add --check before you submit it.`,
    );
}

/** `seedbed bundle`: a solver as one file for a judge, with its parameters written in. */
export function bundle(given: BundleOptions): Promise<Bundle> {
  return inWorkspace(COMMANDS.bundle, given, async (workspace) => {
    const { options, config, store } = workspace;
    const { out, force } = options;
    const written = new WrittenFiles(store, "bundle");
    if (out !== undefined) written.check(out, force);
    if (options.check) await requireTimeLimit(workspace);
    const { name: named } = parseSolverSpec(options.solver);
    if (isBest(named) && !config.solvers.has(named))
      checkUnbeaten(store, await scopeForNewRuns(workspace));
    const solver = await (await SolverCatalogue.open(workspace)).prepare(options.solver);
    const { name, params, program } = solver;
    const limits = await limitsOf(workspace, solver);
    const settings = { params, timeMs: limits.timeMs, steps: limits.steps };
    const runs = runsOfVersion(store, solver);
    const run = runFor(store, solver, runs, limits);
    const isConfigured =
      (await problemOf(workspace, solver)).name === (await workspace.configuredProblemName());
    const site = isConfigured ? siteOf(config) : null;
    const wanted: BundleChoices = {
      site,
      url: config.bundle?.url,
      leaveOut: config.bundle?.leave_out,
      opened: Object.assign({}, ...runs.map((header) => openedBy(header).solver)),
    };
    const origin = { solver: name, params, run: run?.header.id ?? null, url: config.bundle?.url };
    const { maxBytes, whose } = sizeLimitOf(config, site);
    const [body, choices] = await singleFile(
      workspace,
      solver,
      settings,
      maxBytes - Buffer.byteLength(bundleHeader(origin, "//")),
      wanted,
    ).catch((error: unknown) => {
      throw placed(options.solver, error);
    });
    const file = withHeader(body, origin);
    const { bytes } = file;
    if (bytes.length > maxBytes)
      throw new UsageError(
        `${options.solver} makes ${Math.ceil(bytes.length / 1024)} KiB${program.kind === "module" ? " even when minified" : ""}; ` +
          `${whose} ${Math.floor(maxBytes / 1024)} KiB. If your contest takes more, set \`size_limit\` under [bundle]`,
      );
    const files = ownFiles(workspace, solver, file);
    if (program.kind === "command" && !options.check)
      for (const flag of [given.timeLimitMs && "--time-limit", given.steps && "--steps"].filter(
        Boolean,
      ))
        store.warn(`${flag} is not written into a program, which keeps its own time.`);
    if (site?.refused.includes(file.language) && !options.check)
      store.warn(`${site.title} takes no ${file.language}.`);
    file.warnings.forEach(store.warn);
    if (!options.check) file.untried.forEach(store.warn);
    if (!options.check) warnOfFailures(store, runs);
    if (out !== undefined) {
      written.write(out, bytes, force);
      warnOfEnding(store, out, file.language);
    }
    const made = {
      code: String(bytes),
      bytes,
      files,
      language: file.language,
      site: site?.name ?? null,
      written: file.written,
      run: origin.run,
      ...settings,
    };
    if (!options.check) return made;
    const { checkBundle } = await import("./check.ts");
    return {
      ...made,
      check: await checkBundle(workspace, {
        solver,
        run,
        runs,
        limits,
        choices,
        file,
        origin,
      }),
    };
  });
}
