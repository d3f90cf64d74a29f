import { statSync } from "node:fs";
import { isAbsolute, relative, resolve } from "node:path";
import { UsageError } from "../../model/errors.ts";
import type { CommandProgram, Files, Program, ProgramStep } from "../../model/task.ts";
import type { Store } from "../../store/store.ts";
import { isFile, isInside, pathFrom } from "../../system/files/folders.ts";
import { hashIfThere, isUnchangedSince } from "../../system/files/hash.ts";
import { checkProgram } from "../../system/processes/find-program.ts";
import { buildWhatChanged } from "../building/build.ts";
import { checkSize, globFiles } from "../find-files.ts";
import { INSTALLED_LIBRARY } from "../languages/cpp/library.ts";
import { buildsWhenRun } from "../languages/index.ts";
import { typeScriptFileAt } from "../languages/javascript.ts";
import type { SolverCode } from "../languages/solver-code.ts";
import type { MarkedFile } from "../marks/read-marks.ts";
import { constantsOf, hashesWithoutValues, readMarkedFiles } from "../marks/read-marks.ts";
import type { ProgramSource } from "./known-files.ts";
import { knownFilesOf, likelyBuildFiles, namedBy } from "./known-files.ts";
import { Snapshot } from "./snapshot.ts";
import { UserFiles } from "./user-files.ts";

/** If a source is saved during the build, the build is made again, up to this many times in all. */
const MAX_BUILDS = 3;

/** A program and its sources, whose bytes are still in memory. */
export interface FrozenProgram {
  program: Program;
  sources: Files;
  snapshot: Snapshot;
}

/** The same, with the code that it was built from. */
export interface FrozenCode extends FrozenProgram {
  code: SolverCode | null;
  files: MarkedFile[];
}

function warnOfBuildsInCases(steps: readonly ProgramStep[], store: Store): void {
  for (const { command, measured } of steps) {
    if (!measured || !buildsWhenRun(command) || command.includes("tester")) continue;
    store.warn(
      `\`${command[0]} run\` builds in every case, so its time counts, and an edit stops a run that ` +
        "has started. Build once in a build step, and run the program that it makes.",
    );
  }
}

/** The program with each `node FILE.ts` changed to run a compiled copy, which only the snapshot has. */
async function withTypeScriptCompiled(
  program: CommandProgram,
  root: string,
  snapshot: Snapshot,
): Promise<[program: CommandProgram, sources: string[]]> {
  const sources: string[] = [];
  const files = { ...program.files };
  const steps = [...program.steps];
  for (const [place, { command, folder = "." }] of steps.entries()) {
    const at = typeScriptFileAt(command);
    if (at < 0 || program.inPlace) continue;
    const { compileProgram } = await import("../module/script-program.ts");
    const name = `${command[at]}.mjs`;
    const { bytes, inputs } = await compileProgram(command[at], resolve(root, folder));
    files[pathFrom(root, resolve(root, folder, name))] = snapshot.add(bytes);
    sources.push(...inputs);
    steps[place] = { ...steps[place], command: command.with(at, name) };
  }
  return [{ ...program, files, steps }, sources];
}

/** Only a relative path leads to the snapshot's copy of a file. */
function withRelativePaths(step: ProgramStep, paths: readonly string[], root: string): ProgramStep {
  const command = step.command.map((word) =>
    isAbsolute(word) && paths.includes(resolve(word))
      ? `./${pathFrom(resolve(root, step.folder ?? "."), word)}`
      : word,
  );
  return { ...step, command };
}

/** Builds a program, and takes its snapshot: what the build has read and made, and what its commands name. */
export async function buildAndFreeze(
  source: ProgramSource,
  root: string,
  store: Store,
  attempt = 1,
  earlier: readonly string[] = [],
): Promise<FrozenCode> {
  const { buildSteps, steps, inPlace } = source;
  const startedAt = Date.now();
  const { code, paths: known } = knownFilesOf(source, root, store.folder);
  const before = new Map([...known, ...earlier].map((path) => [path, hashIfThere(path)]));
  const files = code === null ? [] : readMarkedFiles(code, root);
  warnOfBuildsInCases(steps, store);
  const used = await buildWhatChanged(buildSteps, root, store);
  for (const { command, folder = "." } of steps) checkProgram(command, resolve(root, folder));

  const takenAt = new Date().toISOString();
  const isNear = (path: string): boolean => isInside(root, path);
  const read = (used?.read ?? likelyBuildFiles(code, root, store.folder)).filter(
    (path) => !isInside(INSTALLED_LIBRARY, path),
  );
  const written = [...new Set([...known, ...read, ...(code?.lockFiles?.filter(isFile) ?? [])])];
  const run = [
    ...namedBy(steps, source, root),
    ...(code?.loadedFiles ?? []),
    ...[code?.program ?? []].flat().filter((path) => isFile(path) && isNear(path)),
  ];
  const isMade = (path: string): boolean =>
    used?.products.includes(path) || (path === code?.program && buildSteps.length > 0);
  const built = [
    ...new Set([...run.filter(isMade), ...(used?.finals.filter(isNear) ?? [])]),
  ].filter((path) => !written.includes(path));
  const data = [...run, ...globFiles(root, store.folder, source.files)].filter(
    (path) => !built.includes(path) && !written.includes(path),
  );
  const own = [...written.filter((path) => isNear(path) || run.includes(path)), ...built, ...data];
  const outside = written.filter((path) => !own.includes(path));
  checkSize([...own, ...outside]);

  const snapshot = new Snapshot();
  const libraries = {
    ...snapshot.addFiles(outside, root),
    ...snapshot.addNamed(code?.seedbedFiles),
  };
  const marked = constantsOf(files);
  const [program, imported] = await withTypeScriptCompiled(
    {
      kind: "command",
      root: store.nameFolder(root),
      buildSteps,
      steps: steps.map((step) => withRelativePaths(step, own, root)),
      inPlace,
      ...snapshot.addFileSet(own, root),
      built: built.map((path) => pathFrom(root, path)),
      unread: used?.unread
        .filter((path) => isNear(path) && !own.includes(path))
        .map((path) => pathFrom(root, path)),
      takenAt,
      ...(Object.keys(libraries).length === 0 ? {} : { libraries }),
      ...(marked.length === 0
        ? {}
        : { constants: { marked, originals: {}, withoutValues: hashesWithoutValues(files) } }),
    },
    root,
    snapshot,
  );
  const users = new UserFiles(root, store);
  const listed = [
    ...own.filter((path) => !built.includes(path)),
    ...imported.filter((path) => users.ownerOf(path) === "user"),
  ];
  const sources = snapshot.addSources([...new Set(listed)], root);

  // Cargo writes its lock file, and a build may format or generate a source.
  const mayBeRewritten = (path: string): boolean =>
    used === null ? code?.lockFiles?.includes(path) === true : used.products.includes(path);
  const hasOnlyNewMode = (path: string): boolean =>
    statSync(path).mtimeMs < startedAt && before.get(path) === hashIfThere(path);
  const edited = written.find(
    (path) => !mayBeRewritten(path) && !isUnchangedSince(path, startedAt) && !hasOnlyNewMode(path),
  );
  if (edited === undefined) return { program, sources, snapshot, code, files };
  if (attempt < MAX_BUILDS) return buildAndFreeze(source, root, store, attempt + 1, written);
  throw new UsageError(
    `${relative(".", edited)} changed during each of ${MAX_BUILDS} builds, so it is not known what was built`,
  );
}
