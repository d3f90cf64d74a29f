import { join } from "node:path";
import { withFile } from "../errors.ts";
import { type Payload, wholeFile, writePayload } from "../store/payload.ts";
import { Launcher } from "./processes/launcher.ts";
import type { Scratch } from "./scratch.ts";
import { Thread } from "./threads/thread.ts";

/** One job slot: the processes that serve one case at a time. Each starts when it is first used. */
export class Lane {
  readonly scratch: Scratch;
  private readonly parts: { solver: Thread; judge: Thread; launcher: Launcher };
  private folder: string | null = null;
  private stopped = false;

  constructor(scratch: Scratch) {
    this.scratch = scratch;
    this.parts = {
      solver: new Thread(),
      judge: new Thread(),
      launcher: new Launcher(scratch.binFolder),
    };
  }

  get solverThread(): Thread {
    return this.open().solver;
  }

  /** A problem's module runs apart from solvers, which must not see its seeds or touch its scorer. */
  get judgeThread(): Thread {
    return this.open().judge;
  }

  get launcher(): Launcher {
    return this.open().launcher;
  }

  /** A file that no other lane uses. The next case overwrites it. */
  file(name: string): string {
    this.folder ??= this.scratch.folder();
    return join(this.folder, name);
  }

  /** A file that holds just these bytes: their own if they have one, or else `file(name)`. */
  asFile(payload: Payload, name: string): string {
    const whole =
      !Buffer.isBuffer(payload) &&
      payload.offset === 0 &&
      wholeFile(payload.path).length === payload.length;
    if (whole) return payload.path;
    const path = this.file(name);
    withFile("write", path, () => writePayload(path, payload));
    return path;
  }

  /** Ends whatever is under way. Nothing more can start until `reopen`. */
  async stop(): Promise<void> {
    this.stopped = true;
    await Promise.all(Object.values(this.parts).map((part) => part.stop()));
  }

  reopen(): void {
    this.stopped = false;
  }

  private open(): Lane["parts"] {
    if (this.stopped) throw new Error("the job slot was stopped");
    return this.parts;
  }
}
