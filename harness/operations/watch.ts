import { dirname, resolve } from "node:path";
import { DEFAULT_CONFIG, DEFAULT_RESULTS } from "../model/defaults.ts";
import { UsageError } from "../model/errors.ts";
import type { Run } from "../model/run.ts";
import { writtenFiles } from "../model/run.ts";
import { isModulePath, parseSolverSpec } from "../model/solver-spec.ts";
import { checkOptions, optionsOf } from "../options/check.ts";
import type { OptionsOf } from "../options/commands.ts";
import { COMMANDS } from "../options/commands.ts";
import { globFiles, looksLikeSource, usualFiles } from "../programs/find-files.ts";
import { knownFilesOf } from "../programs/snapshots/known-files.ts";
import { compareRuns } from "../statistics/compare.ts";
import type { WatchedRun } from "../statistics/review.ts";
import { FileWatcher } from "../system/files/file-watcher.ts";
import { isFile, remove } from "../system/files/folders.ts";
import { rankIn } from "../workspace/name-runs/find-best.ts";
import { scopeOf, scoringOf } from "../workspace/name-runs/scope.ts";
import { inWorkspace } from "../workspace/open.ts";
import { onlySolver } from "../workspace/prepare-solver/choose-solvers.ts";
import { SolverCatalogue } from "../workspace/prepare-solver/solver-catalogue.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { run } from "./run/index.ts";

export type WatchOptions = OptionsOf<"watch">;

/** The files that decide what the solver does. */
async function filesOf(workspace: Workspace<WatchOptions>): Promise<string[]> {
  const { config, store, options } = workspace;
  const spec = onlySolver(workspace, options.solver, "watch");
  const entry = config.solvers.get(parseSolverSpec(spec).name);
  if (entry?.kind !== "program") {
    const { from, snapshot } = await (await SolverCatalogue.open(workspace)).prepare(
      spec,
      options.solver ? "." : config.folder,
    );
    if (from !== undefined)
      throw new UsageError(`${spec} is a stored run, which no edit changes; name a solver`);
    return snapshot.paths;
  }
  const { paths } = knownFilesOf(entry.source, config.folder, store.folder);
  // Cargo writes its lock file during the build.
  return [...paths, ...globFiles(config.folder, store.folder, entry.source.files)].filter(
    (path) => !path.endsWith(".lock"),
  );
}

/** The files that a run's build and its cases have turned out to use. */
function filesUsedIn({ store }: Workspace, { header }: Run): string[] {
  const { program } = header;
  if (program.kind !== "command") return [];
  const paths = Object.keys(writtenFiles(header)).map((name) =>
    resolve(store.findFolder(program.root), name),
  );
  return paths.filter((path) => isFile(path) && !path.endsWith(".lock"));
}

/** After an error it is not known which file will mend it. */
function everySource({ config, results = DEFAULT_RESULTS, solver = "" }: WatchOptions): string[] {
  const module = solver.replace(/:.*=.*/, "");
  const folders = [
    resolve(dirname(config ?? ".")),
    ...(isModulePath(module) ? [resolve(dirname(module))] : []),
  ];
  return folders.flatMap((folder) => usualFiles(folder, resolve(results)));
}

async function againstBest(workspace: Workspace, own: Run): Promise<WatchedRun["best"]> {
  const { store } = workspace;
  const scope = { ...(await scopeOf(workspace)), problem: own.header.problem.name };
  const versions = rankIn(store, scope, ({ id }) => id !== own.header.id).ranked;
  if (versions.length === 0) return null;
  const runs = [store.readById(versions[0].runs[0].header.id), own];
  const { scale, bests } = scoringOf(store.history(), scope, runs);
  return { run: runs[0], comparison: compareRuns(runs, { scale }, bests)[0] };
}

/** Runs the solver once. A run that `outdated` cuts short is deleted, since its code is gone. False in that case. */
async function runOnce(
  given: WatchOptions,
  watcher: FileWatcher,
  outdated: AbortSignal,
): Promise<boolean> {
  const { solver, onRun: _onRun, onError: _onError, onChange: _onChange, ...options } = given;
  const spec = await inWorkspace(COMMANDS.watch, given, async (workspace) => {
    watcher.add([resolve(workspace.config.path ?? DEFAULT_CONFIG), ...(await filesOf(workspace))]);
    return onlySolver(workspace, solver, "watch");
  });
  const [own] = await run({ ...options, solvers: [spec], signal: outdated });
  if (own === undefined || given.signal.aborted) return false;
  return inWorkspace({ ...COMMANDS.watch, config: "optional" }, given, async (workspace) => {
    watcher.add(filesUsedIn(workspace, own));
    const isAbandoned = outdated.aborted && own.pending.length > 0;
    if (isAbandoned) remove(workspace.store.runFolder(own.header.id));
    else await given.onRun?.({ run: own, best: await againstBest(workspace, own) });
    return !isAbandoned;
  });
}

/** `seedbed watch`: builds and runs a solver now, and again after every save, until the signal aborts. */
export async function watch(given: WatchOptions): Promise<void> {
  const options = checkOptions(optionsOf(COMMANDS.watch), given);
  const { signal, onChange, onError } = options;
  // A wrong name would not be mended by any save.
  await inWorkspace(COMMANDS.watch, options, async (workspace) => {
    const { name } = parseSolverSpec(onlySolver(workspace, options.solver, "watch"));
    const catalogue = await SolverCatalogue.open(workspace);
    if (!catalogue.names().includes(name) && !isFile(name)) await filesOf(workspace);
  });
  while (!signal.aborted) {
    const [watcher, outdated] = [new FileWatcher(), new AbortController()];
    const changes = watcher
      .changes(AbortSignal.any([signal, outdated.signal]))
      .finally(() => outdated.abort());
    const hasEnded = await runOnce(options, watcher, outdated.signal).catch((error: unknown) => {
      if (!(error instanceof UsageError)) {
        outdated.abort();
        throw error;
      }
      watcher.add([resolve(options.config ?? DEFAULT_CONFIG), ...everySource(options)]);
      watcher.addFolders([...new Set(watcher.paths.map(dirname))], looksLikeSource);
      if (!outdated.signal.aborted) onError?.(error);
      return true;
    });
    const files = await changes;
    if (!signal.aborted) onChange?.(files, !hasEnded);
  }
}
