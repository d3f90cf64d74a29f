import { join as quote } from "shlex";
import type { Params } from "../../contracts/index.ts";
import { UsageError } from "../model/errors.ts";
import type { RunHeader } from "../model/run.ts";
import { changedFiles, writtenFiles } from "../model/run.ts";
import type { FileChange, SolverDiff } from "../model/solver-diff.ts";
import type { CommandProgram, Files } from "../model/task.ts";
import type { OptionsOf } from "../options/commands.ts";
import { COMMANDS } from "../options/commands.ts";
import { INSTALLED_LIBRARY } from "../programs/languages/cpp/library.ts";
import { presentPathOf } from "../programs/languages/index.ts";
import { knownFilesOf } from "../programs/snapshots/known-files.ts";
import { Snapshot } from "../programs/snapshots/snapshot.ts";
import { differing } from "../statistics/change.ts";
import { isFile, isInside } from "../system/files/folders.ts";
import { changedLines } from "../views/changed-lines.ts";
import { findRuns } from "../workspace/name-runs/find-runs.ts";
import { scopeOf } from "../workspace/name-runs/scope.ts";
import { inWorkspace } from "../workspace/open.ts";
import { describeProgram } from "../workspace/prepare-solver/configured-program.ts";
import { SolverCatalogue } from "../workspace/prepare-solver/solver-catalogue.ts";
import type { Workspace } from "../workspace/workspace.ts";

const TIMEOUT_MS = 5000;

export type DiffOptions = OptionsOf<"diff">;

/** One side of a difference. */
interface Version {
  run: string | null;
  solver: string;
  params: Params;
  commands: string[];
  files: Files;
  read(hash: string): Buffer | null;
}

const commandsOf = (program: Pick<CommandProgram, "buildSteps" | "steps"> | null): string[] =>
  program === null
    ? []
    : [...program.buildSteps, ...program.steps].map(({ command }) => quote(command));

function storedVersion({ store }: Workspace, header: RunHeader): Version {
  const { id, solver, params, program } = header;
  if (program.kind === "imported")
    throw new UsageError(`run ${id} was imported, and has no sources`);
  const files = writtenFiles(header);
  store.objects.repairFrom(
    files,
    program.kind === "command" ? store.findFolder(program.root) : ".",
  );
  return {
    run: id,
    solver,
    params,
    commands: commandsOf(program.kind === "command" ? program : null),
    files,
    read: (hash) => store.objects.find(hash),
  };
}

/** A program is not built for this. */
async function presentVersion(workspace: Workspace, header: RunHeader): Promise<Version> {
  const { id, solver } = header;
  const { config, store } = workspace;
  const entry = config.solvers.get(solver);
  if (entry?.kind !== "program") {
    const catalogue = await SolverCatalogue.open(workspace);
    if (entry === undefined && catalogue.modulePath(solver, ".") === undefined)
      throw new UsageError(
        `the solver of run ${id}, ${solver}, is not in the config now. Name a second run, or give --config or --problem`,
      );
    const { params, sources, snapshot } = await catalogue.prepare(solver);
    return {
      run: null,
      solver,
      params,
      commands: [],
      files: sources,
      read: (hash) => snapshot.contents.get(hash) ?? null,
    };
  }
  const { paths, code } = knownFilesOf(entry.source, config.folder, store.folder);
  // What the run has used is likely to be used still.
  const earlier = Object.keys(writtenFiles(header)).map((name) =>
    presentPathOf(name, config.folder),
  );
  const used = [
    ...paths,
    ...earlier.filter(
      (path) => isInside(config.folder, path) || !isInside(INSTALLED_LIBRARY, path),
    ),
  ];
  const snapshot = new Snapshot();
  const files = {
    ...snapshot.addFiles(used.filter(isFile), config.folder),
    ...snapshot.addNamed(code?.seedbedFiles),
  };
  const { params } = describeProgram(workspace, entry);
  return {
    run: null,
    solver,
    params,
    commands: commandsOf(entry.source),
    files,
    read: (hash) => snapshot.contents.get(hash) ?? null,
  };
}

function fileChange(name: string, sides: readonly Version[]): FileChange | null {
  const hashes = sides.map(({ files }): string | undefined => files[name]);
  const status =
    hashes[0] === undefined ? "added" : hashes[1] === undefined ? "removed" : "changed";
  const bytes = hashes.map((hash, at) =>
    hash === undefined ? Buffer.alloc(0) : sides[at].read(hash),
  );
  const [before, after] = bytes.map((each) =>
    each === null || each.includes(0) ? null : new TextDecoder().decode(each),
  );
  if (before === null || after === null) return { name, status, lines: null };
  const lines = changedLines(before, after, TIMEOUT_MS);
  return status === "changed" && lines?.length === 0 ? null : { name, status, lines };
}

/** `seedbed diff`: the change in source and parameters between two runs, or between a run and the folder. */
export function diff(given: DiffOptions = {}): Promise<SolverDiff> {
  // Two stored runs need no solver of the config.
  const config = (given?.runs?.length ?? 0) > 1 ? "optional" : "required";
  return inWorkspace({ ...COMMANDS.diff, config }, given, async (workspace) => {
    const { runs: references = [] } = workspace.options;
    if (references.length > 2) throw new UsageError("diff takes one run or two");
    const headers = findRuns(
      workspace.store,
      references.length > 0 ? references : ["last"],
      await scopeOf(workspace),
    ).map(({ header }) => header);
    const before = storedVersion(workspace, headers[0]);
    const after =
      headers.length > 1
        ? storedVersion(workspace, headers[1])
        : await presentVersion(workspace, headers[0]);
    return {
      before: { run: before.run, solver: before.solver },
      after: { run: after.run, solver: after.solver },
      params: differing(before.params, after.params).map((name) => ({
        name,
        before: before.params[name] ?? null,
        after: after.params[name] ?? null,
      })),
      commands:
        before.commands.join("\n") === after.commands.join("\n")
          ? null
          : { before: before.commands, after: after.commands },
      files: (headers.length > 1 ? changedFiles(...headers) : differing(before.files, after.files))
        .sort()
        .flatMap((name) => fileChange(name, [before, after]) ?? []),
    };
  });
}
