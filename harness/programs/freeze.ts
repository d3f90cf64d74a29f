import { isAbsolute, resolve } from "node:path";
import type { CommandProgram, Files, Program, ProgramStep } from "../model/task.ts";
import type { Store } from "../store/store.ts";
import { isFile, pathFrom } from "../system/files/folders.ts";
import { hashIfThere } from "../system/files/hash.ts";
import { checkProgram } from "../system/processes/find-program.ts";
import { buildWhatChanged } from "./building/build.ts";
import { checkSize, executablesIn, globFiles, USUAL_BUILT_FILES } from "./find-files.ts";
import type { ProgramSource } from "./find-sources.ts";
import { findSources, namedBy } from "./find-sources.ts";
import { buildsWhenRun } from "./languages/index.ts";
import { typeScriptFileAt } from "./languages/javascript.ts";
import type { SolverCode } from "./languages/solver-code.ts";
import type { MarkedFile } from "./marks/read-marks.ts";
import { constantsOf, readMarkedFiles } from "./marks/read-marks.ts";
import { Snapshot } from "./snapshot.ts";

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
      `\`${command[0]} run\` builds in every case, so its time counts, and an edit can change a run that ` +
        "has started. Build once in a build step, and run the program that it makes.",
    );
  }
}

/** The program with each `node FILE.ts` changed to run a compiled copy, which only the snapshot has. */
async function withTypeScriptCompiled(
  program: CommandProgram,
  root: string,
  snapshot: Snapshot,
): Promise<CommandProgram> {
  const files = { ...program.files };
  const steps = [...program.steps];
  for (const [place, { command, folder = "." }] of steps.entries()) {
    const at = typeScriptFileAt(command);
    if (at < 0 || program.inPlace) continue;
    const { compileProgram } = await import("./module/script-program.ts");
    const name = `${command[at]}.mjs`;
    files[pathFrom(root, resolve(root, folder, name))] = snapshot.add(
      await compileProgram(command[at], resolve(root, folder)),
    );
    steps[place] = { ...steps[place], command: command.with(at, name) };
  }
  return { ...program, files, steps };
}

/** Builds a program and takes its snapshot: the sources before the build, the other files after it. */
export async function buildAndFreeze(
  source: ProgramSource,
  root: string,
  store: Store,
  attempt = 1,
): Promise<FrozenCode> {
  const { buildSteps, steps, inPlace } = source;
  const snapshot = new Snapshot();
  const found = findSources(source, root, store.folder);
  const { code, paths: sourcePaths } = found;
  // Cargo writes its lock file in the first build. The snapshot should have it, or the next run would seem to be edited.
  const state = (): string =>
    [...(code?.files ?? []), ...(code?.lockFiles ?? [])].map(hashIfThere).join();
  const before = state();
  const sources = snapshot.addSources(sourcePaths, root);
  const libraries = {
    ...snapshot.addFiles(found.libraries, root),
    ...snapshot.addNamed(code?.seedbedFiles),
  };
  const files = code === null ? [] : readMarkedFiles(code, root);
  const marked = constantsOf(files);

  warnOfBuildsInCases(steps, store);
  await buildWhatChanged(code?.fullBuild ?? buildSteps, root, store);
  if (attempt < MAX_BUILDS && before !== state())
    return buildAndFreeze(source, root, store, attempt + 1);
  for (const { command, folder = "." } of steps) checkProgram(command, resolve(root, folder));
  const others = globFiles(root, store.folder, source.files, USUAL_BUILT_FILES);
  const all = [
    ...new Set([
      ...sourcePaths,
      ...found.unlisted,
      ...(code !== null && isFile(code.program) && !pathFrom(root, code.program).startsWith("../")
        ? [code.program]
        : []),
      ...namedBy(steps, source, root),
      ...others,
      ...executablesIn(root),
    ]),
  ];
  checkSize(all);
  // Only a relative path leads to the snapshot's copy of a file.
  const withRelativePaths = (step: ProgramStep): ProgramStep => ({
    ...step,
    command: step.command.map((word) =>
      isAbsolute(word) && all.includes(resolve(word))
        ? `./${pathFrom(resolve(root, step.folder ?? "."), word)}`
        : word,
    ),
  });
  const program: CommandProgram = {
    kind: "command",
    root: store.nameFolder(root),
    buildSteps,
    steps: steps.map(withRelativePaths),
    inPlace,
    ...snapshot.addFileSet(all, root),
    ...(Object.keys(libraries).length === 0 ? {} : { libraries }),
    ...(marked.length === 0 ? {} : { constants: { marked, variable: [], originals: {} } }),
  };
  return {
    program: await withTypeScriptCompiled(program, root, snapshot),
    sources,
    snapshot,
    code,
    files,
  };
}
