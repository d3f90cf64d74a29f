/** Turns a task into what a worker needs: plain data, and files by their hashes. */

import { basename, isAbsolute, resolve } from "node:path";
import { fill, mentions } from "../../model/placeholders.ts";
import type {
  CommandProgram,
  ExternalProblem,
  FileSet,
  Program,
  Step,
  Task,
} from "../../model/task.ts";
import { objectsOf } from "../../model/task.ts";
import { seedsWithFiles } from "../../problems/input-files.ts";
import { buildWhatChanged } from "../../programs/building/build.ts";
import { SourceCopy } from "../../programs/building/source-copy.ts";
import { checkSize, globFiles, isMarkedExecutable, namedFiles } from "../../programs/find-files.ts";
import { filesUsedBy, LANGUAGES } from "../../programs/languages/index.ts";
import { withBuiltFiles } from "../../programs/marks/setting.ts";
import { Snapshot } from "../../programs/snapshots/snapshot.ts";
import { withoutUnusedFiles } from "../../programs/snapshots/unused-files.ts";
import type { Store } from "../../store/store.ts";
import { isFile, pathFrom } from "../../system/files/folders.ts";
import type { PackedTask, SentFiles } from "./protocol.ts";
import { variablesUsedBy } from "./shell-variables.ts";

function isBinary(set: FileSet, name: string, hasBuild: boolean, store: Store): boolean {
  return (
    hasBuild && set.executables.includes(name) && store.objects.get(set.files[name]).includes(0)
  );
}

/** A worker builds for itself. Built files are sent only if a step names them, in case it does not. */
function forWorker(
  set: FileSet,
  isBuilt: (name: string) => boolean,
  needed: readonly string[],
): SentFiles {
  const entries = Object.entries(set.files);
  return {
    files: Object.fromEntries(entries.filter(([name]) => !isBuilt(name))),
    prebuilt: Object.fromEntries(
      entries.filter(([name]) => needed.includes(name) && isBuilt(name)),
    ),
    executables: set.executables,
  };
}

/** The files that a step names by seed, such as `in/{seed:04}.txt`. */
function filesBySeed(step: Step, root: string): string[] {
  const folder = resolve(root, step.folder ?? ".");
  return step.command
    .filter((word) => mentions([word], "seed"))
    .flatMap((word) =>
      seedsWithFiles(word, folder).map((seed) => resolve(folder, fill(word, { seed }))),
    );
}

/** What the steps name and use, and the problem's `sources`. */
function toolPaths(
  steps: readonly Step[],
  sources: string[],
  root: string,
  store: Store,
): string[] {
  const named = steps.flatMap((step) => {
    const command = step.command.filter((word) => !isAbsolute(word));
    return [
      ...namedFiles(command, resolve(root, step.folder ?? ".")),
      ...filesUsedBy(step, root),
      ...filesBySeed({ ...step, command }, root),
    ];
  });
  return [...new Set([...named, ...globFiles(root, store.folder, sources)])];
}

function fileNamesOf(steps: readonly Step[], root: string): string[] {
  return steps
    .flatMap(({ command, folder = "." }) => namedFiles(command, resolve(root, folder)))
    .map((path) => pathFrom(root, path));
}

async function packTools(
  problem: ExternalProblem,
  program: Program,
  store: Store,
): Promise<SentFiles> {
  const root = store.findFolder(problem.root);
  const shared = program.kind === "command" && program.inPlace ? program : null;
  const builds = [...problem.build.map((command) => ({ command })), ...(shared?.buildSteps ?? [])];
  const steps = [
    ...problem.judgeSteps,
    ...(problem.tester ? [{ command: problem.tester }] : []),
    ...(shared?.steps ?? []),
  ];
  const used = await buildWhatChanged(
    problem.build.map((command) => ({ command })),
    root,
    store,
  );
  const { scorerFiles, testerFiles } = problem.judgeVersion ?? {};
  const opened = Object.keys({ ...scorerFiles, ...testerFiles }).map((name) => resolve(root, name));
  const named = toolPaths([...builds, ...steps], problem.sources, root, store);
  const paths = [...new Set([...named, ...(used?.read ?? []), ...opened.filter(isFile)])];
  checkSize(paths);
  const snapshot = new Snapshot();
  const set = snapshot.addFileSet(paths, root);
  snapshot.save(store.objects);
  return forWorker(
    set,
    (name) => isBinary(set, name, builds.length > 0, store),
    fileNamesOf(steps, root),
  );
}

/** Of a snapshot that was chosen by names, only what it is known to use. Its build is made once to find that out. */
async function usedPart(program: CommandProgram, store: Store): Promise<CommandProgram> {
  if (program.built !== undefined) return program;
  const read =
    program.buildSteps.length === 0
      ? []
      : await SourceCopy.use(program, store, async (copy) => {
          await copy.build();
          return copy.namesRead();
        });
  const projectFiles = LANGUAGES.flatMap((language) => language.projectFiles ?? []);
  const likely = Object.keys(program.files).filter((name) => projectFiles.includes(basename(name)));
  return withoutUnusedFiles({ program }, store, read ?? likely).program;
}

async function packFiles(task: Task, store: Store): Promise<PackedTask> {
  const { problem, params, limits } = task;
  const tools =
    problem.kind === "external" ? await packTools(problem, task.program, store) : undefined;
  if (task.program.kind !== "command") {
    const here = { root: undefined, takenAt: undefined };
    return { problem, program: { ...task.program, ...here }, params, limits, tools };
  }
  const program = await usedPart(await withBuiltFiles(task.program, params, store), store);
  const {
    files,
    libraries,
    opened = {},
    unread = [],
    buildSteps,
    steps,
    inPlace,
    constants,
  } = program;
  const root = store.findFolder(program.root);
  store.objects.repairFrom({ ...files, ...opened }, root);
  const empty = Object.fromEntries(unread.map((name) => [name, store.objects.put("")]));
  const sent = {
    files: { ...empty, ...opened, ...files, ...libraries },
    executables: [
      ...program.executables,
      ...Object.keys(opened).filter((name) => isMarkedExecutable(resolve(root, name))),
    ],
  };
  const isBuilt = (name: string): boolean =>
    program.built?.includes(name) ?? isBinary(sent, name, buildSteps.length > 0, store);
  return {
    problem,
    program: {
      kind: "command",
      root: program.root,
      buildSteps,
      steps,
      inPlace,
      files: {},
      executables: [],
      built: [],
      variables: program.variables,
      constants: constants && { ...constants, originals: {} },
    },
    params,
    limits,
    tools,
    solver: forWorker(sent, isBuilt, inPlace ? fileNamesOf(steps, root) : []),
  };
}

export async function pack(task: Task, store: Store): Promise<PackedTask> {
  const packed = await packFiles(task, store);
  return { ...packed, shellVariables: variablesUsedBy(packed, store) };
}

/** The stored files that a packed task refers to. */
export function hashesIn(task: PackedTask): string[] {
  const sent = [task.tools, task.solver].flatMap((set) =>
    Object.values({ ...set?.files, ...set?.prebuilt }),
  );
  return [...new Set([...objectsOf(task), ...sent])];
}
