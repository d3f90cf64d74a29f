import { existsSync, mkdirSync, renameSync, utimesSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Files, Step, Task } from "../../model/task.ts";
import { withLibraries } from "../../programs/languages/index.ts";
import { levelsUp, restoreFiles } from "../../programs/working-copy.ts";
import type { Store } from "../../store/store.ts";
import { sha256 } from "../../system/files/hash.ts";
import { build } from "../../system/processes/build.ts";
import { checkProgram } from "../../system/processes/find-program.ts";
import type { Scratch } from "../../system/scratch.ts";
import { Memo } from "../memo.ts";
import type { PackedTask, SentFiles } from "./protocol.ts";
import { usedOf } from "./shell-variables.ts";

/** Some files, and the steps that build them. */
interface Installation extends SentFiles {
  buildSteps: Step[];
  variables?: NodeJS.ProcessEnv;
}

const NO_FILES: SentFiles = { files: {}, prebuilt: {}, executables: [] };

/** The second one's files replace the first one's. */
function merged(a: Installation, b: Installation): Installation {
  return {
    files: { ...a.files, ...b.files },
    prebuilt: { ...a.prebuilt, ...b.prebuilt },
    executables: [...a.executables, ...b.executables],
    buildSteps: [...a.buildSteps, ...b.buildSteps],
  };
}

/** Builds what a worker is sent, once each, under `built/` in the worker's own folder. */
export class Installer {
  private readonly store: Store;
  private readonly scratch: Scratch;
  private readonly folders = new Memo((installation: Installation) => this.build(installation));

  constructor(store: Store, scratch: Scratch) {
    this.store = store;
    this.scratch = scratch;
  }

  /** The task as this machine can run it. Its files must be in the store. */
  async install(
    { tools = NO_FILES, solver = NO_FILES, shellVariables: _sent, ...task }: PackedTask,
    variables: NodeJS.ProcessEnv,
  ): Promise<Task> {
    let { problem, program } = task;
    const toolBuilds = problem.kind === "external" ? problem.build : [];
    let forTools: Installation = {
      ...tools,
      buildSteps: toolBuilds.map((command) => ({ command })),
    };
    if (program.kind === "command") {
      const own = { ...solver, buildSteps: program.buildSteps };
      // Steps that run in place may pass files to the judge, so both need the same folder.
      if (program.inPlace) forTools = merged(forTools, own);
      program = {
        ...program,
        root: await this.rootOf(program.inPlace ? forTools : own, program.steps, variables),
      };
    }
    // A module gets a folder with its files, and never the one in which the worker was started.
    if (program.kind === "module") {
      const own = { ...NO_FILES, files: program.opened ?? {}, buildSteps: [] };
      program = { ...program, root: await this.rootOf(own, [], {}) };
    }
    if (problem.kind === "external") {
      const tester = problem.tester === undefined ? [] : [{ command: problem.tester }];
      problem = {
        ...problem,
        root: await this.rootOf(forTools, [...problem.judgeSteps, ...tester], variables),
      };
    }
    return { ...task, problem, program };
  }

  /** Installs the files, and checks that the steps can start there. */
  private async rootOf(
    installation: Installation,
    steps: readonly Step[],
    all: NodeJS.ProcessEnv,
  ): Promise<string> {
    const { files, buildSteps } = installation;
    // A variable of the solver's must not make the tools be built again.
    const variables = buildSteps.length === 0 ? {} : usedOf(all, files, buildSteps, this.store);
    const root = await this.folders.get({ ...installation, variables });
    for (const { command, folder = "." } of steps) {
      const working = resolve(root, folder);
      mkdirSync(working, { recursive: true });
      checkProgram(command, working);
    }
    return this.store.nameFolder(root);
  }

  private async build(installation: Installation): Promise<string> {
    const { files, prebuilt, executables, buildSteps, variables } = installation;
    const home = join(this.store.folder, "built", sha256(JSON.stringify(installation)));
    const inner = "up/".repeat(
      Math.max(0, ...Object.keys({ ...files, ...prebuilt }).map(levelsUp)),
    );
    if (!existsSync(home)) {
      const draft = this.scratch.folder();
      const restore = (some: Files): string =>
        restoreFiles({ files: some, executables }, this.store.objects, draft, inner);
      const root = restore(files);
      await build(buildSteps, root, { ...variables, ...withLibraries(root) });
      restore(
        Object.fromEntries(
          Object.entries(prebuilt).filter(([name]) => !existsSync(join(root, name))),
        ),
      );
      mkdirSync(dirname(home), { recursive: true });
      // Another worker that shares this folder may have finished first.
      if (!existsSync(home)) renameSync(draft, home);
    }
    // Its time says when it was last used.
    utimesSync(home, new Date(), new Date());
    return join(home, inner);
  }
}
