/** The piscina worker: the only place where a user's module runs. */
import { Socket } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import { inspect } from "node:util";
import { Script } from "node:vm";
import { parentPort } from "node:worker_threads";
import { SCRIPT_NAME } from "../../solvers/source-map.ts";
import { DIRECT_FD, READY } from "../child.ts";
import { onLines } from "../lines.ts";
import { brokenLimit, type Failure, outOfMemory } from "../outcome.ts";
import { logSynchronously } from "./console.ts";
import { Gauge, residentMb } from "./gauge.ts";
import { perform } from "./jobs.ts";
import type { Reply, Request } from "./protocol.ts";
import { Recorder } from "./recorder.ts";

const MAX_MESSAGE = 2000;
/** The most memory that earlier cases may leave in the process. */
const MAX_LEFTOVER_MB = 40;
const ALLOCATION_FAILED = /^RangeError: .*(allocation failed|out of memory)/i;

const scripts = new Map<string, Script>();
const highWaterMb = (): number => process.resourceUsage().maxRSS / 1024;

/** Changes whenever a job leaves a timer, a handle or a global variable behind. */
function footprint(): string {
  return `${process.getActiveResourcesInfo().length} ${Object.keys(globalThis).length}`;
}

function crashOf(thrown: unknown, memoryLimitMb: number): Failure {
  const text = thrown instanceof Error ? String(thrown) : `threw ${inspect(thrown)}`;
  return ALLOCATION_FAILED.test(text)
    ? outOfMemory(memoryLimitMb)
    : { verdict: "RE", message: text.slice(0, MAX_MESSAGE) };
}

/** Null if the main thread has stopped the job meanwhile. */
async function work(request: Request, gauge: Gauge, freshMb: number): Promise<Reply | null> {
  const { code, job, limits } = request;
  if (code !== undefined) scripts.set(request.script, new Script(code, { filename: SCRIPT_NAME }));
  const profiler =
    job.kind === "solve" && job.profile
      ? await (await import("./profiler.ts")).startProfiler()
      : null;
  const [before, highWaterBefore] = [footprint(), highWaterMb()];
  const recorder = new Recorder(gauge.elapsedMs, (reported) => parentPort?.postMessage(reported));
  let value: unknown = null;
  let crash: Failure | null = null;
  let stack: string | undefined;
  gauge.start(limits.timeMs);
  try {
    value = await perform(scripts.get(request.script) as Script, request, recorder);
  } catch (thrown) {
    crash = crashOf(thrown, limits.memoryMb);
    stack = String((thrown as Error | null)?.stack);
  }
  const timeMs = gauge.elapsedMs();
  // A rejected promise that the solver dropped surfaces now, and so fails this case, not the next.
  await nextTurn();
  if (!gauge.claim()) return null;

  const [nowMb, highWater] = [residentMb(), highWaterMb()];
  // The high-water mark is of the process's whole life: it is this job's only if it rose.
  const memoryMb = gauge.peakMb(Math.max(nowMb, highWater > highWaterBefore ? highWater : 0));
  const outputBytes = typeof value === "string" ? Buffer.byteLength(value) : 0;
  if (outputBytes > limits.outputMb * 2 ** 20) value = null;
  const failure = brokenLimit(limits, { timeMs, memoryMb, outputBytes, stopped: false }) ?? crash;
  const leftoverMb = Math.min(MAX_LEFTOVER_MB, (limits.memoryMb - freshMb) / 4);
  const spent = footprint() !== before || nowMb > freshMb + leftoverMb;
  const { metrics, trace } = recorder.finish();
  return {
    value,
    failure,
    stack,
    timeMs,
    memoryMb,
    metrics,
    trace,
    profile: await profiler?.(),
    spent,
  };
}

/**
 * The pool's one task, which never ends. It talks with seedbed directly: by way of the main thread,
 * a trivial case would cost half as much again.
 */
export default function serve(shared: SharedArrayBuffer): Promise<never> {
  logSynchronously();
  const gauge = new Gauge(shared);
  const line = new Socket({ fd: DIRECT_FD }).on("error", () => {});
  const send = (message: Reply | string): unknown => line.write(`${JSON.stringify(message)}\n`);
  // Node loads `performance` when it is first used, which no case should pay for.
  performance.now();
  const freshMb = residentMb();
  onLines(line, async (text) => {
    const reply = await work(JSON.parse(text), gauge, freshMb);
    if (reply !== null) send(reply);
  });
  send(READY);
  return new Promise(() => {});
}
