/**
 * The child process of a `Thread`. Its main thread is idle: it watches the clock and the memory, and
 * answers only for a job that the worker cannot answer for.
 */
import { Piscina } from "piscina";
import { codeOf } from "../../errors.ts";
import { killGroup } from "../kill.ts";
import { brokenLimit, type Failure, killAfterMs, outOfMemory } from "../outcome.ts";
import { Gauge, residentMb } from "./gauge.ts";
import type { Reply, Reported } from "./protocol.ts";

const POLL_MS = 10;
const MIN_HEAP_MB = 64;

const memoryLimitMb = Number(process.argv[2]);
const gauge = new Gauge();
const pool = new Piscina({
  filename: new URL("./worker.js", import.meta.url).href,
  minThreads: 1,
  maxThreads: 1,
  recordTiming: false,
  // With a heap no larger than the limit, V8 collects garbage before it would count as an MLE.
  resourceLimits: { maxOldGenerationSizeMb: Math.max(MIN_HEAP_MB, Math.ceil(memoryLimitMb)) },
});
/** What the present job has reported so far. */
let reported: Reported | null = null;

const die = (): void => killGroup(process.pid);

/** Ending the thread alone would not interrupt one long call, such as filling a huge array. */
function answerAndDie(crash: Failure | null, stack?: string): void {
  const used = { timeMs: gauge.elapsedMs(), memoryMb: gauge.peakMb(residentMb()) };
  const limits = { timeMs: gauge.timeLimitMs, memoryMb: memoryLimitMb, outputMb: 0, steps: null };
  const failure =
    brokenLimit(limits, { ...used, outputBytes: 0, stopped: crash === null }) ?? crash;
  const reply: Reply = {
    ...used,
    metrics: {},
    ...reported,
    value: null,
    failure,
    stack,
    spent: true,
  };
  process.send?.(reply, die);
}

/** The thread has ended: by `process.exit`, an error in a callback, or a full heap. */
function onThreadEnd(error: unknown): void {
  const message = String(error).replace(
    /^Error: worker exited with code: (.*)/,
    "called process.exit($1)",
  );
  const crash: Failure =
    codeOf(error) === "ERR_WORKER_OUT_OF_MEMORY"
      ? outOfMemory(memoryLimitMb)
      : { verdict: "RE", message };
  if (gauge.claim()) answerAndDie(crash, (error as Error | null)?.stack);
  else die();
}

setInterval(() => {
  if (!gauge.running) return;
  const broken =
    gauge.peakMb(residentMb()) > memoryLimitMb ||
    gauge.elapsedMs() >= killAfterMs(gauge.timeLimitMs);
  if (broken && gauge.claim()) answerAndDie(null);
}, POLL_MS);
process.on("disconnect", die);
process.on("SIGINT", () => {});
if (!process.connected) die();
pool.on("error", die);
pool.on("message", (latest: Reported | null) => {
  reported = latest;
});
pool.run(gauge.buffer).catch(onThreadEnd);
