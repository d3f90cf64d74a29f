import { existsSync, mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { anchored } from "../../problems/private-folder.ts";
import { build, checkProgram } from "../../solvers/build.ts";
import type { BuiltFiles, Task } from "../../store/format.ts";
import { sha256 } from "../../store/objects.ts";
import type { Store } from "../../store/store.ts";
import { Memo } from "../memo.ts";
import { levelsUp, restoreProgram } from "../processes/overlay.ts";
import type { Scratch } from "../scratch.ts";
import type { Parcel } from "./protocol.ts";

type Kit = Omit<BuiltFiles, "root">;

/** Builds what workers are sent, once each, under `built/` in their own folder. */
export class Installer {
  private readonly store: Store;
  private readonly scratch: Scratch;
  private readonly folders = new Memo((kit: Kit) => this.build(kit));

  constructor(store: Store, scratch: Scratch) {
    this.store = store;
    this.scratch = scratch;
  }

  /** The task as this machine can run it. Its files must be in the store. */
  async install({ tools, ...task }: Parcel): Promise<Task> {
    let { problem, program } = task;
    if (problem.kind === "external" && tools !== undefined) {
      const folder = await this.folders.get({ ...tools, build: problem.build });
      for (const command of [problem.score, problem.tester])
        if (command !== undefined) checkProgram(command, folder);
      problem = {
        ...problem,
        root: this.store.nameFolder(folder),
        tester: problem.tester && anchored(problem.tester, folder),
      };
    }
    if (program.kind === "command") {
      const folder = await this.folders.get({
        files: program.files,
        executables: program.executables,
        build: program.build,
      });
      checkProgram(program.command, folder);
      program = { ...program, root: this.store.nameFolder(folder), files: {}, executables: [] };
    }
    return { ...task, problem, program };
  }

  private async build(kit: Kit): Promise<string> {
    const home = join(this.store.folder, "built", sha256(JSON.stringify(kit)));
    const inner = "up/".repeat(Math.max(0, ...Object.keys(kit.files).map(levelsUp)));
    if (!existsSync(home)) {
      const draft = this.scratch.folder();
      const folder = restoreProgram(kit, this.store.objects, draft, inner);
      for (const step of kit.build) await build(step, folder);
      mkdirSync(join(home, ".."), { recursive: true });
      // Another worker that shares this folder may have been first.
      if (!existsSync(home)) renameSync(draft, home);
    }
    return join(home, inner);
  }
}
