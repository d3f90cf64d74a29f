/** The child process of a `Thread`. Its main thread is idle, and watches the clock and the memory. */
import { Piscina } from "piscina";
import { codeOf } from "../../errors.ts";
import { READY } from "../child.ts";
import { killGroup } from "../kill.ts";
import { brokenLimit, type Failure, killAfterMs } from "../outcome.ts";
import type { Reply, Reported, Request, Work } from "./protocol.ts";

const POLL_MS = 10;
const MB = 2 ** 20;
/** The most memory that earlier cases may leave in the process. */
const MAX_LEFTOVER_MB = 40;
const MIN_HEAP_MB = 64;
const ALLOCATION_FAILED = /^RangeError: .*(allocation failed|out of memory)/i;

const memoryLimitMb = Number(process.argv[2]);
/** When the present job started, by `process.hrtime`; 0 until it does. The worker writes it. */
const startedAt = new BigInt64Array(new SharedArrayBuffer(8));
const pool = new Piscina({
  filename: new URL("./worker.js", import.meta.url).href,
  minThreads: 1,
  maxThreads: 1,
  idleTimeout: Number.POSITIVE_INFINITY,
  recordTiming: false,
  workerData: startedAt,
  // With a heap no larger than the limit, V8 collects garbage before it would count as an MLE.
  resourceLimits: { maxOldGenerationSizeMb: Math.max(MIN_HEAP_MB, Math.ceil(memoryLimitMb)) },
});

/** What the present job has reported so far. */
let reported: Reported = { metrics: {} };
pool.on("message", (latest: Reported) => {
  reported = latest;
});

const die = (): void => killGroup(process.pid);
const residentMb = (): number => process.memoryUsage.rss() / MB;
const highWaterMb = (): number => process.resourceUsage().maxRSS / 1024;

function elapsedMs(): number {
  const start = Atomics.load(startedAt, 0);
  return start === 0n ? 0 : Number(process.hrtime.bigint() - start) / 1e6;
}

/** The work of a thread that ended: by `process.exit`, an error in a callback, or a full heap. */
function lostWork(error: unknown): Work {
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  const text = String(error).replace(
    /^Error: worker exited with code: (.*)/,
    "called process.exit($1)",
  );
  const timeMs = elapsedMs();
  return { value: null, error: { text, stack }, timeMs, outputBytes: 0, ...reported, untidy: true };
}

function crashOf({ error }: Work, heapFull: boolean): Failure | null {
  if (error === undefined) return null;
  return heapFull || ALLOCATION_FAILED.test(error.text)
    ? { verdict: "MLE", message: `ran out of memory; the limit is ${memoryLimitMb} MB` }
    : { verdict: "RE", message: error.text };
}

async function serve(request: Request, freshMb: number): Promise<void> {
  const { limits } = request;
  const highWaterBefore = highWaterMb();
  let peakMb = 0;
  reported = { metrics: {} };
  Atomics.store(startedAt, 0, 0n);
  const watch = setInterval(() => {
    peakMb = Math.max(peakMb, residentMb());
    const timeMs = elapsedMs();
    if (peakMb <= limits.memoryMb && timeMs < killAfterMs(limits.timeMs)) return;
    clearInterval(watch);
    const used = { timeMs, memoryMb: peakMb };
    const failure = brokenLimit(limits, { ...used, outputBytes: 0, stopped: true });
    const reply: Reply = { ...used, value: null, failure, ...reported, spent: true };
    // Ending the thread alone would not interrupt one long call, such as filling a huge array.
    process.send?.(reply, die);
  }, POLL_MS);

  let heapFull = false;
  const work: Work = await pool.run(request).catch((error: unknown) => {
    heapFull = codeOf(error) === "ERR_WORKER_OUT_OF_MEMORY";
    return lostWork(error);
  });
  clearInterval(watch);
  const nowMb = residentMb();
  // The high-water mark is of the process's whole life: it is this job's only if it rose.
  const highWater = highWaterMb();
  const memoryMb = Math.max(peakMb, nowMb, highWater > highWaterBefore ? highWater : 0);
  const { value, timeMs, outputBytes, metrics, trace, profile } = work;
  const failure =
    brokenLimit(limits, { timeMs, memoryMb, outputBytes, stopped: false }) ??
    crashOf(work, heapFull);
  const leftoverMb = Math.min(MAX_LEFTOVER_MB, (limits.memoryMb - freshMb) / 4);
  const spent = work.untidy || nowMb > freshMb + leftoverMb;
  const stack = work.error?.stack;
  const reply: Reply = { value, failure, stack, timeMs, memoryMb, metrics, trace, profile, spent };
  process.send?.(reply, (error: Error | null) => error && die());
}

process.on("disconnect", die);
process.on("SIGINT", () => {});
pool.on("error", die);
await pool.run(null, { name: "warmUp" });
const freshMb = residentMb();
process.on("message", (request: Request) => serve(request, freshMb));
process.send?.(READY, (error: Error | null) => error && die());
