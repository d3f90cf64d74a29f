import { DEFAULT_MEMORY_LIMIT_MB, DEFAULT_OUTPUT_LIMIT_MB } from "../../config/defaults.ts";
import type { Limits } from "../../store/format.ts";
import { Child } from "../child.ts";
import { LogBuffer } from "../log-buffer.ts";
import { type Failure, killAfterMs, outOfMemory } from "../outcome.ts";
import type { Job, Reply, Request } from "./protocol.ts";
import type { LoadedScript } from "./script.ts";

const LOADING_LIMITS: Limits = {
  timeMs: 5000,
  memoryMb: DEFAULT_MEMORY_LIMIT_MB,
  outputMb: DEFAULT_OUTPUT_LIMIT_MB,
  steps: null,
};
/** How long after its own kill time a process that has said nothing is ended from outside. */
const BACKSTOP_MS = 10_000;
const OUT_OF_MEMORY =
  /FATAL ERROR: .*(out of memory|Allocation failed)|Fatal .*(invalid size|OOM)/i;

interface Host {
  child: Child<Request, Reply>;
  scripts: Set<string>;
  memoryMb: number;
}

function deathOf(how: string, log: Buffer, timeMs: number, limits: Limits): Failure {
  if (OUT_OF_MEMORY.test(log.toString())) return outOfMemory(limits.memoryMb);
  return timeMs > killAfterMs(limits.timeMs)
    ? { verdict: "TLE", message: `stopped answering; the limit is ${limits.timeMs} ms` }
    : { verdict: "RE", message: `its process ended with ${how}` };
}

/**
 * A piscina thread in a child process of its own. Memory can only be measured, and a fatal error
 * only contained, for a whole process. The process is reused until a job leaves it unfit.
 */
export class Thread {
  private host: Host | null = null;

  /** Starts the process ahead of its first job. */
  warmUp(): void {
    if (this.host === null) this.hostFor(LOADING_LIMITS.memoryMb);
  }

  describe(script: LoadedScript): Promise<Reply> {
    return this.run(script, { kind: "describe" }, LOADING_LIMITS);
  }

  async run(
    script: LoadedScript,
    job: Job,
    limits: Limits,
    onLog?: (chunk: Buffer) => void,
  ): Promise<Reply & { log: Buffer }> {
    const { child, scripts } = this.hostFor(limits.memoryMb);
    await child.started();
    const buffer = new LogBuffer();
    child.onOutput = (chunk) => {
      buffer.add(chunk);
      onLog?.(chunk);
    };
    const code = scripts.has(script.hash) ? undefined : script.code;
    scripts.add(script.hash);
    const start = performance.now();
    const backstop = setTimeout(() => child.kill(), killAfterMs(limits.timeMs) + BACKSTOP_MS);
    const answer = await child.ask({ script: script.hash, code, job, limits });
    const timeMs = performance.now() - start;
    clearTimeout(backstop);
    if ("ended" in answer || answer.reply.spent) await this.stop();
    child.onOutput = null;
    const log = buffer.bytes();
    if ("ended" in answer) {
      const failure = deathOf(answer.ended, log, timeMs, limits);
      return { value: null, failure, timeMs, memoryMb: null, metrics: {}, spent: true, log };
    }
    const { failure, stack } = answer.reply;
    if (failure !== null && stack !== undefined) {
      failure.message = [failure.message, ...script.locator.frames(stack)].join("\n");
    }
    return { ...answer.reply, log };
  }

  async stop(): Promise<void> {
    const child = this.host?.child;
    this.host = null;
    child?.kill();
    await child?.gone;
  }

  private hostFor(memoryMb: number): Host {
    if (this.host === null || !this.host.child.alive || this.host.memoryMb !== memoryMb) {
      this.host?.child.kill();
      const child = new Child<Request, Reply>("threads/host.js", [String(memoryMb)], true);
      this.host = { child, scripts: new Set(), memoryMb };
    }
    return this.host;
  }
}
