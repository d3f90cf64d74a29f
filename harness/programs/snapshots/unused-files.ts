/** A snapshot whose files were chosen by their names may hold some that the solver never uses, and those may be secret. */

import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { CommandProgram, Files, Program } from "../../model/task.ts";
import type { Store } from "../../store/store.ts";
import { pathFrom, remove } from "../../system/files/folders.ts";
import { levelsUp, restoreFiles } from "../working-copy.ts";
import { knownFilesOf, namedBy } from "./known-files.ts";

const known = new Map<string, string[]>();

/** The names of its code and of what its commands name. They are found in a copy of the snapshot alone. */
function namesUsed(program: CommandProgram, store: Store): string[] {
  const files = { ...program.files, ...program.libraries, ...program.constants?.originals };
  const key = JSON.stringify([files, program.buildSteps, program.steps]);
  if (known.has(key)) return known.get(key) ?? [];
  const top = mkdtempSync(join(tmpdir(), "seedbed-"));
  try {
    const present = Object.fromEntries(
      Object.entries(files).filter(([, hash]) => store.objects.find(hash) !== null),
    );
    const inner = "up/".repeat(Math.max(0, ...Object.keys(files).map(levelsUp)));
    const root = restoreFiles({ ...program, files: present }, store.objects, top, inner);
    const named = namedBy([...program.buildSteps, ...program.steps], program, root);
    const names = [
      ...knownFilesOf({ ...program, files: [] }, root, store.folder).paths,
      ...named,
    ].map((path) => pathFrom(root, path));
    known.set(key, names);
    return names;
  } finally {
    remove(top);
  }
}

/** The solver without the files that it is not known to use. `alsoUsed` are further names. */
export function withoutUnusedFiles<Solver extends { program: Program; sources?: Files }>(
  solver: Solver,
  store: Store,
  alsoUsed: readonly string[] = [],
): Solver {
  const { program, sources } = solver;
  if (program.kind !== "command" || program.built !== undefined) return solver;
  const names = [...namesUsed(program, store), ...Object.keys(program.opened ?? {}), ...alsoUsed];
  const files = Object.fromEntries(
    Object.entries(program.files).filter(([name]) => names.includes(name)),
  );
  // A source may be named from a folder above the root, so it is known by its hash.
  const hashes = [files, program.constants?.originals ?? {}].flatMap(Object.values);
  return {
    ...solver,
    program: { ...program, files },
    sources:
      sources &&
      Object.fromEntries(Object.entries(sources).filter(([, hash]) => hashes.includes(hash))),
  };
}
