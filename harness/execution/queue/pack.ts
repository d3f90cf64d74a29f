import { dirname } from "node:path";
import { UsageError } from "../../errors.ts";
import {
  checkSize,
  globFiles,
  isMarkedExecutable,
  looksLikeSource,
  namedFiles,
  USUAL_SOURCES,
} from "../../solvers/find-files.ts";
import { pathFrom, Snapshot } from "../../solvers/snapshot.ts";
import type { BuiltFiles, ExternalProblem, Task } from "../../store/format.ts";
import type { Store } from "../../store/store.ts";
import type { Parcel } from "./protocol.ts";

type Kit = Pick<BuiltFiles, "files" | "executables">;

/** A worker builds for itself, so what was compiled here stays here. */
function withoutBinaries({ files, executables }: Kit, read: (hash: string) => Buffer): Kit {
  const isBinary = (name: string): boolean =>
    executables.includes(name) && read(files[name]).includes(0);
  const kept = Object.entries(files).filter(([name]) => !isBinary(name));
  return {
    files: Object.fromEntries(kept),
    executables: executables.filter((name) => !isBinary(name)),
  };
}

/** The files that the tools name, the sources in folders of their own, and the problem's `sources`. */
function packTools(problem: ExternalProblem, store: Store): Kit {
  const root = store.findFolder(problem.root);
  const words = [...problem.build.flat(), ...(problem.score ?? []), ...(problem.tester ?? [])];
  const named = namedFiles(
    words.filter((word) => !word.startsWith("/")),
    root,
  );
  const folders = new Set(
    named
      .filter(looksLikeSource)
      .map(dirname)
      .filter((folder) => folder !== root),
  );
  const beside = [...folders].flatMap((folder) =>
    globFiles(folder, store.folder, undefined, USUAL_SOURCES),
  );
  const paths = [
    ...new Set([...named, ...beside, ...globFiles(root, store.folder, problem.sources, [])]),
  ];
  checkSize(paths);
  const snapshot = new Snapshot();
  const files = snapshot.addFiles(paths, root);
  snapshot.save(store.objects);
  const kit = {
    files,
    executables: paths.filter(isMarkedExecutable).map((path) => pathFrom(root, path)),
  };
  return problem.build.length === 0 ? kit : withoutBinaries(kit, (hash) => store.objects.get(hash));
}

export function checkPortable({ problem }: Pick<Task, "problem">): void {
  if (problem.kind !== "pahcer") return;
  throw new UsageError(
    "pahcer's steps use this folder's files, so they cannot go to a worker; write a config with `seedbed init --config seedbed.toml`",
  );
}

/** A task as a worker needs it. */
export function pack({ problem, program, params, limits }: Task, store: Store): Parcel {
  checkPortable({ problem });
  const rebuilt = program.kind === "command" && program.build.length > 0;
  return {
    problem,
    program: rebuilt
      ? { ...program, ...withoutBinaries(program, (hash) => store.objects.get(hash)) }
      : program,
    params,
    limits,
    tools: problem.kind === "external" ? packTools(problem, store) : undefined,
  };
}

/** The stored files that a parcel refers to. */
export function hashesIn({ problem, program, tools }: Parcel): string[] {
  const scripts = [problem, program].flatMap((part) =>
    part.kind === "module" ? [part.code, part.map] : [],
  );
  return [
    ...new Set([
      ...scripts,
      ...Object.values("files" in program ? program.files : {}),
      ...Object.values(tools?.files ?? {}),
    ]),
  ];
}
