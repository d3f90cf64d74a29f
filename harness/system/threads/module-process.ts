import type { Failure } from "../../model/case.ts";
import { DEFAULT_MEMORY_LIMIT_MB } from "../../model/defaults.ts";
import type { Limits } from "../../model/limits.ts";
import { killAfterMs, outOfMemory, stackMbOf } from "../../model/limits.ts";
import { CurveLines } from "../curves/curve-lines.ts";
import { HelperProcess } from "../processes/helper-process.ts";
import type { JobReply, JobRequest, ModuleJob } from "./protocol.ts";
import { NEEDS_NEW_PROCESS } from "./protocol.ts";
import type { LoadedScript } from "./script.ts";

/** If a process has not replied this long after it should have killed its job, we kill the process. */
const BACKSTOP_MS = 10_000;
/** On a fair clock, a job may take this many times as long before that. */
const MOST_LOAD = 10;
const MAX_TIMER_MS = 2 ** 31 - 1;
const OUT_OF_MEMORY =
  /FATAL ERROR: .*(out of memory|Allocation failed)|Fatal .*(invalid size|OOM)/i;

interface Host {
  child: HelperProcess<JobRequest, JobReply | typeof NEEDS_NEW_PROCESS>;
  scripts: Set<string>;
  /** Its memory limit and its stack, in megabytes, and its `folders`. */
  args: string[];
}

function deathOf(how: string, log: Buffer, timeMs: number, limits: Limits): Failure {
  if (OUT_OF_MEMORY.test(log.toString())) return outOfMemory(limits.memoryMb);
  return timeMs > killAfterMs(limits.timeMs)
    ? { verdict: "TLE", message: `stopped answering; the limit is ${limits.timeMs} ms` }
    : { verdict: "RE", message: `its process ended with ${how}` };
}

/**
 * A piscina thread in a child process of its own. Memory can only be measured, and a fatal error
 * only contained, for a whole process. The process is reused until a job leaves something behind.
 */
export class ModuleProcess {
  variables: NodeJS.ProcessEnv = {};
  /** Where jobs run, if not in this process's working folder, and their `SEEDBED_FILES`. */
  protected folders: readonly string[] = [];
  private host: Host | null = null;

  /** Starts the process ahead of its first job. */
  warmUp(): void {
    if (this.host === null) this.hostFor({ memoryMb: DEFAULT_MEMORY_LIMIT_MB });
  }

  async run(
    script: LoadedScript,
    job: ModuleJob,
    limits: Limits,
    onLog?: (chunk: Buffer) => void,
  ): Promise<JobReply & { log: Buffer }> {
    const { child, scripts } = this.hostFor(limits);
    await child.started();
    const lines = new CurveLines();
    const factor = limits.slowdown ?? 1;
    const start = performance.now();
    const elapsedMs = (): number => (performance.now() - start) * factor;
    child.onOutput = (chunk) => {
      lines.add(chunk, elapsedMs());
      onLog?.(chunk);
    };
    const code = scripts.has(script.hash) ? undefined : script.code;
    scripts.add(script.hash);
    const mostRealMs =
      (killAfterMs(limits.timeMs) / factor) * (limits.clock === "fair" ? MOST_LOAD : 1);
    const backstop = setTimeout(
      () => child.kill(),
      Math.min(MAX_TIMER_MS, mostRealMs + BACKSTOP_MS),
    );
    const answer = await child.ask({ script: script.hash, code, job, limits });
    const timeMs = elapsedMs();
    clearTimeout(backstop);
    if ("ended" in answer || answer.reply === NEEDS_NEW_PROCESS || answer.reply.dirty)
      await this.stop();
    child.onOutput = null;
    if ("ended" in answer) {
      const logged = lines.finish(timeMs);
      const failure = deathOf(answer.ended, logged.log, timeMs, limits);
      return { value: null, failure, timeMs, memoryMb: null, metrics: {}, dirty: true, ...logged };
    }
    if (answer.reply === NEEDS_NEW_PROCESS) return this.run(script, job, limits, onLog);
    const { failure, stack } = answer.reply;
    if (failure !== null && stack !== undefined) {
      failure.message = [failure.message, ...script.locator.frames(stack)].join("\n");
    }
    return { ...answer.reply, ...lines.finish(answer.reply.timeMs, answer.reply) };
  }

  /** For work that is not a case. */
  runOnce(script: LoadedScript, job: ModuleJob, limits: Limits): ReturnType<ModuleProcess["run"]> {
    return this.run(script, job, limits);
  }

  async stop(): Promise<void> {
    const child = this.host?.child;
    this.host = null;
    child?.kill();
    await child?.gone;
  }

  private hostFor(limits: Pick<Limits, "memoryMb" | "stackMb">): Host {
    const args = [limits.memoryMb, stackMbOf(limits), ...this.folders].map(String);
    if (this.host === null || !this.host.child.alive || this.host.args.join() !== args.join()) {
      this.host?.child.kill();
      const child: Host["child"] = new HelperProcess(
        "system/threads/host.js",
        args,
        this.variables,
        true,
      );
      this.host = { child, scripts: new Set(), args };
    }
    return this.host;
  }
}
