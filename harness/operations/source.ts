import { join, posix, resolve } from "node:path";
import type { Params } from "../../contracts/index.ts";
import { UsageError } from "../model/errors.ts";
import type { Run } from "../model/run.ts";
import { rootAmongSources, writtenFiles } from "../model/run.ts";
import type { Files } from "../model/task.ts";
import type { OptionsOf } from "../options/commands.ts";
import { COMMANDS } from "../options/commands.ts";
import { usualFiles } from "../programs/find-files.ts";
import { presentPathOf } from "../programs/languages/index.ts";
import { levelsUp } from "../programs/working-copy.ts";
import { pathIn } from "../store/objects.ts";
import type { Store } from "../store/store.ts";
import { WrittenFiles } from "../store/written-files.ts";
import { namesIn, pathFrom } from "../system/files/folders.ts";
import { hashIfThere, isUnchangedSince } from "../system/files/hash.ts";
import { findRun } from "../workspace/name-runs/find-runs.ts";
import { scopeOf } from "../workspace/name-runs/scope.ts";
import { inWorkspace } from "../workspace/open.ts";

const MAX_NAMED = 20;

export type SourceOptions = OptionsOf<"source">;

export interface RestoredSource {
  run: string;
  solver: string;
  params: Params;
  files: string[];
}

/** Writes a run's sources into a folder, and returns their names. A lost file does not stop the others. */
export function restoreSources(store: Store, run: Run, folder: string, force = false): string[] {
  const { id, program } = run.header;
  const root = rootAmongSources(run.header);
  const opened = Object.entries((program.kind === "command" && program.opened) || {}).map(
    ([name, hash]) => [posix.join(root, name), hash],
  );
  const sources: Files = {
    ...Object.fromEntries(opened.filter(([name]) => levelsUp(name) === 0)),
    ...run.header.sources,
  };
  const { objects } = store;
  const entries = Object.entries(sources);
  if (entries.length === 0) throw new UsageError(`run ${id} has no stored sources`);
  const written = new WrittenFiles(store, "source");
  for (const [name, hash] of entries) written.check(pathIn(folder, name), force, hash);
  objects.repairFrom(sources, program.kind === "command" ? store.findFolder(program.root) : ".");
  const lost = entries.filter(([, hash]) => objects.find(hash) === null);
  const programs =
    program.kind === "command" ? program.executables.map((name) => program.files[name]) : [];
  // Who could read the originals is not stored, so only the owner can read these.
  for (const [name, hash] of entries.filter((entry) => !lost.includes(entry)))
    written.write(
      pathIn(folder, name),
      objects.get(hash),
      force,
      programs.includes(hash) ? 0o700 : 0o600,
    );
  if (lost.length === 0) return Object.keys(sources);
  const causes = lost.map(
    ([name, hash]) => `${name} could not be restored: ${objects.describeLoss(hash)}`,
  );
  throw new UsageError(`${causes.join("\n")}\nThe run's other files are in ${folder}.`);
}

function warnOfNewerFiles(
  store: Store,
  { header: { id, program, sources, createdAt } }: Run,
  folder: string,
  restored: readonly string[],
): void {
  if (program.kind !== "command") return;
  const root = resolve(folder);
  const left = usualFiles(root, store.folder)
    .filter((path) => !isUnchangedSince(path, Date.parse(createdAt)))
    .map((path) => pathFrom(root, path))
    .filter((name) => !restored.includes(name));
  const more = left.length > MAX_NAMED ? `, and ${left.length - MAX_NAMED} more` : "";
  if (left.length > 0)
    store.warn(
      `these files in ${folder} were not a part of run ${id}, and are left as they are: ${left.slice(0, MAX_NAMED).join(", ")}${more}.`,
    );
  const libraries = Object.keys(program.libraries ?? {});
  const files = writtenFiles({ program, sources });
  const changed = libraries.filter(
    (name) => hashIfThere(presentPathOf(name, root)) !== files[name],
  );
  if (changed.length > 0)
    store.warn(
      `run ${id} had other versions of ${changed.join(", ")}, which are outside the folder and are not restored. See: seedbed diff ${id}`,
    );
}

/** `seedbed source`: restores a run's solver as it was. */
export function source(options: SourceOptions): Promise<RestoredSource> {
  return inWorkspace(COMMANDS.source, options, async (workspace) => {
    const { store } = workspace;
    const { run: reference, out, force } = workspace.options;
    const run = findRun(store, reference, await scopeOf(workspace));
    const { id, solver, params } = run.header;
    const isNew = namesIn(out).length === 0;
    const names = restoreSources(store, run, out, force);
    if (!isNew) warnOfNewerFiles(store, run, out, names);
    return { run: id, solver, params, files: names.map((name) => join(out, name)) };
  });
}
