import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { needsOurClock } from "../../model/limits.ts";
import { ProgramClock } from "../clock/program-clock.ts";
import { chunksOf, wholeFile } from "../files/payload.ts";
import type { Scratch } from "../scratch.ts";
import { findCHelper } from "./c-helper.ts";
import { Descendants } from "./descendants.ts";
import { HelperProcess } from "./helper-process.ts";
import { HAS_GROUPS } from "./kill.ts";
import { LimitWatcher } from "./limit-watcher.ts";
import { findMeter } from "./meter.ts";
import type { Exit, Launch, MeteredLaunch } from "./protocol.ts";
import { Waiter } from "./waiter.ts";
import { findWatcher, WatchLog } from "./watcher.ts";

const FOLLOW_MS = 50;

/** Passes on what is added to a file, until the function that it returns is called. */
function follow(path: string, onChunk: (chunk: Buffer) => void): () => void {
  let offset = 0;
  const read = (): void => {
    for (const chunk of chunksOf({
      path,
      offset,
      length: Math.max(0, wholeFile(path).length - offset),
    })) {
      offset += chunk.length;
      onChunk(chunk);
    }
  };
  const timer = setInterval(read, FOLLOW_MS);
  return () => {
    clearInterval(timer);
    read();
  };
}

/** A tester keeps the real clock. `wrapper.c` loads the library into its solver. */
function withClock(launch: Launch, clock: ProgramClock): Launch {
  const { LD_PRELOAD, ...others } = clock.start(launch.limits, launch.env, launch.readings);
  const name = launch.wrapper ? "SOLVER_PRELOAD" : "LD_PRELOAD";
  return { ...launch, env: { ...launch.env, ...others, [name]: LD_PRELOAD } };
}

/**
 * Runs external programs, one at a time, from a helper process. So seedbed's own work does not
 * count in their time, and the helper can end them if seedbed is killed.
 */
export class Launcher {
  variables: NodeJS.ProcessEnv = {};
  private readonly name = randomUUID();
  private readonly scratch: Scratch;
  private readonly waiterFolder: string;
  private waiter: Waiter | null = null;
  private child: HelperProcess<MeteredLaunch, Exit> | null = null;
  private log: WatchLog | null = null;
  private usage: string | undefined;
  private openClock: ProgramClock | null | undefined;

  constructor(scratch: Scratch) {
    this.scratch = scratch;
    this.waiterFolder = scratch.places.binFolder;
  }

  /** Null where a program cannot have seedbed's clock. */
  get clock(): ProgramClock | null {
    if (this.openClock === undefined) this.openClock = ProgramClock.open(this.waiterFolder);
    return this.openClock;
  }

  async launch(launch: Launch, onLog?: (chunk: Buffer) => void): Promise<Exit> {
    const program = findCHelper("waiter", this.waiterFolder);
    const { wrapper } = launch;
    const log = wrapper?.log ?? launch.stderr;
    const stale = [launch.answer, wrapper?.report, (wrapper || onLog) && log];
    for (const path of stale) if (path !== undefined) rmSync(path, { force: true });
    const stopFollowing = onLog && follow(log, onLog);
    try {
      if (program === null) return await this.supervised(launch);
      if (!this.waiter?.alive)
        this.waiter = new Waiter(this.watched(program), this.name, this.variables);
      const clock = needsOurClock(launch.limits) && !launch.hasPlainClock ? this.clock : null;
      const timed = clock === null ? launch : withClock(launch, clock);
      return this.withFileUse(await this.waiter.run(timed, clock), launch);
    } finally {
      stopFollowing?.();
    }
  }

  async stop(): Promise<void> {
    const { child, waiter, openClock } = this;
    this.openClock = undefined;
    this.child = null;
    this.usage = undefined;
    this.waiter = null;
    child?.dismiss();
    await Promise.all([child?.gone, waiter?.stop()]);
    this.log?.close();
    this.log = null;
    openClock?.close();
  }

  /** The command that starts the waiter, under the watcher if there is one. */
  private watched(waiter: string): string[] {
    const watcher = findWatcher(this.waiterFolder);
    if (watcher === null) return [waiter];
    this.log ??= new WatchLog(join(this.scratch.folder(), "opened"));
    return [watcher, this.log.path, this.scratch.watchesLooks ? "looks" : "cases", waiter];
  }

  private withFileUse(exit: Exit, { wrapper }: Launch): Exit {
    if (this.log === null) return exit;
    const { wrapped, others } = this.log.take();
    for (const path of [...wrapped.written, ...others.written]) this.scratch.written.add(path);
    return wrapper
      ? { ...exit, fileUse: wrapped, testerFileUse: others }
      : { ...exit, fileUse: others };
  }

  private async supervised(launch: Launch): Promise<Exit> {
    if (!this.child?.alive)
      this.child = new HelperProcess("system/processes/supervisor.js", [this.name], this.variables);
    const { child } = this;
    await child.started();
    // Without process groups, only the meter can end all that a program has started.
    const meter = launch.isMeasured || !HAS_GROUPS ? findMeter(this.waiterFolder) : null;
    this.usage ??= join(this.scratch.folder(), "usage");
    rmSync(this.usage, { force: true });
    const watch = new LimitWatcher(launch);
    const answer = await child.ask({ ...launch, meter, usage: this.usage });
    if ("reply" in answer) return answer.reply;
    new Descendants(this.name).sweep();
    return watch.end({
      code: null,
      signal: null,
      error: `its supervisor ended with ${answer.ended}`,
    });
  }
}
