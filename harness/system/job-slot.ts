import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { withFile } from "../model/errors.ts";
import { remove } from "./files/folders.ts";
import type { Payload } from "./files/payload.ts";
import { writePayload } from "./files/payload.ts";
import { Launcher } from "./processes/launcher.ts";
import type { Scratch } from "./scratch.ts";
import { SolverProcess } from "./solver-process.ts";
import { ModuleProcess } from "./threads/module-process.ts";

/** The processes and files that serve one case at a time. Each process starts when it is first used. */
export class JobSlot {
  readonly scratch: Scratch;
  private readonly parts: { solver: SolverProcess; judge: ModuleProcess; launcher: Launcher };
  private folder: string | null = null;
  private stopped = false;

  constructor(scratch: Scratch) {
    this.scratch = scratch;
    this.parts = {
      solver: new SolverProcess(scratch),
      judge: new ModuleProcess(),
      launcher: new Launcher(scratch),
    };
  }

  get solverProcess(): SolverProcess {
    return this.open().solver;
  }

  /** A problem's module has its own process: a solver must not see its seeds or change its scorer. */
  get judgeProcess(): ModuleProcess {
    return this.open().judge;
  }

  get launcher(): Launcher {
    return this.open().launcher;
  }

  /** A path that no other slot uses. The next case overwrites it. */
  file(name: string): string {
    this.folder ??= this.scratch.folder();
    return join(this.folder, name);
  }

  /** Writes the bytes to `file(name)`. A program may change that copy without harm. */
  copy(payload: Payload, name: string): string {
    const path = this.file(name);
    withFile("write", path, () => writePayload(path, payload));
    return path;
  }

  /** An empty folder, for a tool that writes files under fixed names. */
  emptyFolder(): string {
    const folder = this.file("tool");
    remove(folder);
    withFile("create", folder, () => mkdirSync(folder));
    return folder;
  }

  /** Its processes get these from now on, beside seedbed's own variables. */
  async setVariables(variables: NodeJS.ProcessEnv): Promise<void> {
    if (isDeepStrictEqual(variables, this.parts.launcher.variables)) return;
    for (const part of Object.values(this.parts)) {
      part.variables = variables;
      await part.stop();
    }
  }

  /** Ends whatever is running. Nothing more can start until `reopen`. */
  async stop(): Promise<void> {
    this.stopped = true;
    await Promise.all(Object.values(this.parts).map((part) => part.stop()));
  }

  reopen(): void {
    this.stopped = false;
  }

  private open(): JobSlot["parts"] {
    if (this.stopped) throw new Error("the job slot was stopped");
    return this.parts;
  }
}
