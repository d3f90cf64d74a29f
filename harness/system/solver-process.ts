import { statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { CopyPlan } from "./files/copy-plan.ts";
import { PrivateCopy } from "./files/private-copy.ts";
import type { Scratch } from "./scratch.ts";
import { ModuleProcess } from "./threads/module-process.ts";

/** A compiled module has one of these if it uses any of Node's modules. Without them it can reach no file. */
const REACHES_NODE = /require\(|getBuiltinModule/;

type Run = ModuleProcess["run"];

/** Runs solver modules. One that can reach files runs in a private copy of the working folder. */
export class SolverProcess extends ModuleProcess {
  private readonly scratch: Scratch;
  private readonly reachesFiles = new Map<string, boolean>();
  private copy: PrivateCopy | null = null;

  constructor(scratch: Scratch) {
    super();
    this.scratch = scratch;
  }

  override run(...args: Parameters<Run>): ReturnType<Run> {
    const [{ hash, code }] = args;
    if (!this.reachesFiles.has(hash)) this.reachesFiles.set(hash, REACHES_NODE.test(code));
    if (!this.reachesFiles.get(hash)) return super.run(...args);
    const { tmpFolder } = this.scratch.places;
    const isLeftOut = (path: string): boolean => path === dirname(tmpFolder) || path === tmpFolder;
    this.copy ??= new PrivateCopy(new CopyPlan(resolve("."), { isLeftOut }), this.scratch.folder());
    const { top } = this.copy;
    this.folder = top;
    return this.copy.use(async () => {
      const { mode } = statSync(top);
      const reply = await super.run(...args);
      // The folder will be made anew, and the process would stay in the old one.
      if (statSync(top, { throwIfNoEntry: false })?.mode !== mode) await this.stop();
      return reply;
    });
  }
}
