/** The piscina worker: the only place where a user's module runs. */

import { createRequire } from "node:module";
import { Socket } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";
import { parentPort, workerData } from "node:worker_threads";
import type { Failure } from "../../model/case.ts";
import { brokenLimit, needsOurClock, outOfMemory } from "../../model/limits.ts";
import { ModuleClock } from "../clock/module-clock.ts";
import { withTimes } from "../curves/curve-lines.ts";
import { compiledFile } from "../package.ts";
import { DIRECT_FD, READY } from "../processes/helper-process.ts";
import { onMessage, sendMessage } from "../processes/json-lines.ts";
import { logSynchronously } from "./console.ts";
import { JobMeter, residentMb } from "./job-meter.ts";
import {
  countHandles,
  globalsChanged,
  usualGlobalsChanged,
  watchGlobals,
  watchObject,
} from "./leftovers.ts";
import { watchMissingPaths } from "./missing-paths.ts";
import type { JobHandler, JobReply, JobRequest, ModuleJob } from "./protocol.ts";
import { NEEDS_NEW_PROCESS } from "./protocol.ts";
import { Recorder } from "./recorder.ts";
import { SCRIPT_NAME } from "./source-map.ts";
import { describeThrown, isStackOverflow } from "./thrown.ts";

type Loader = (
  require: (name: string) => unknown,
  deliver: (exports: unknown) => void,
) => Promise<void>;

/** The most memory that earlier cases may leave in the process. */
const MAX_LEFTOVER_MB = 40;
/** After a shorter job, checking all the globals would cost too much. It is done before another script runs. */
const MIN_MS_FOR_FULL_CHECK = 1;
const ALLOCATION_FAILED = /^RangeError: .*(allocation failed|out of memory)/i;

const meter = new JobMeter(workerData as SharedArrayBuffer);
const isWaitingKnown = meter.followThisThread();
const clock = new ModuleClock(meter.leftOutMs);
const missingPaths: string[] = [];
const forgetPaths = watchMissingPaths((path) => missingPaths.push(path));
const scripts = new Map<string, Script>();
const handlers = new Map<string, JobHandler<unknown>>();
const highWaterMb = (): number => process.resourceUsage().maxRSS / 1024;
const nodeRequire = createRequire(import.meta.url);

function requireAndWatch(name: string): unknown {
  const exports: unknown = nodeRequire(name);
  watchObject(exports);
  return exports;
}

/** Runs a module's top level again, so that no case sees the variables of the case before. */
async function load(script: Script): Promise<unknown> {
  let exports: unknown;
  await (script.runInThisContext() as Loader)(requireAndWatch, (delivered) => {
    exports = delivered;
  });
  return exports;
}

async function handlerOf({ handler }: ModuleJob): Promise<JobHandler<unknown>> {
  const found =
    handlers.get(handler) ?? (await import(pathToFileURL(compiledFile(handler)).href)).default;
  handlers.set(handler, found);
  return found;
}

function crashOf(thrown: unknown, memoryLimitMb: number): Failure {
  const text = describeThrown(thrown);
  return ALLOCATION_FAILED.test(text)
    ? outOfMemory(memoryLimitMb)
    : { verdict: "RE", message: text };
}

/** The result is null if the main thread has stopped the job meanwhile. */
async function runJob(request: JobRequest, freshMb: number): Promise<JobReply | null> {
  const { code, job, limits } = request;
  if (code !== undefined) scripts.set(request.script, new Script(code, { filename: SCRIPT_NAME }));
  const script = scripts.get(request.script) as Script;
  const handler = await handlerOf(job);
  const stopProfiler = job.profile ? await (await import("./profiler.ts")).startProfiler() : null;
  const [handlesBefore, highWaterBefore] = [countHandles(), highWaterMb()];
  const recorder = new Recorder(meter.elapsedMs, (reported) => parentPort?.postMessage(reported));
  let value: unknown = null;
  let crash: Failure | null = null;
  let stack: string | undefined;
  forgetPaths();
  meter.start(limits);
  if (needsOurClock(limits)) clock.start(limits.slowdown ?? 1, job.readings);
  try {
    value = await handler(() => load(script), job.data, limits, recorder);
  } catch (thrown) {
    crash = crashOf(thrown, limits.memoryMb);
    stack = String((thrown as Error | null)?.stack);
  }
  const timeMs = Math.max(meter.elapsedMs(), clock.lastReadMs);
  const timing = { ...clock.finish(), waitedMs: meter.waitedMs(), isUnfair: !isWaitingKnown };
  // An unhandled rejection is raised in this turn, so it fails this case and not the next one.
  await nextTurn();
  if (!meter.finish()) return null;

  const [nowMb, highWater] = [residentMb(), highWaterMb()];
  // The high-water mark covers the whole life of the process. It is this job's only if it rose.
  const memoryMb = meter.peakMb(Math.max(nowMb, highWater > highWaterBefore ? highWater : 0));
  const outputBytes = typeof value === "string" ? Buffer.byteLength(value) : 0;
  if (outputBytes > limits.outputMb * 2 ** 20) value = null;
  const overflow = crash !== null && isStackOverflow(crash.message) ? crash : null;
  const failure =
    overflow ?? brokenLimit(limits, { timeMs, memoryMb, outputBytes, stopped: false }) ?? crash;
  const leftoverMb = Math.min(MAX_LEFTOVER_MB, (limits.memoryMb - freshMb) / 4);
  const dirty =
    countHandles() !== handlesBefore ||
    nowMb > freshMb + leftoverMb ||
    (code !== undefined || timeMs >= MIN_MS_FOR_FULL_CHECK
      ? globalsChanged()
      : usualGlobalsChanged());
  const profile = await stopProfiler?.();
  return {
    value,
    failure,
    stack,
    timeMs,
    memoryMb,
    ...timing,
    ...recorder.finish(),
    profile,
    missingPaths: missingPaths.splice(0),
    dirty,
  };
}

/**
 * The pool's one task, which never ends. It takes jobs straight from seedbed, because a piscina task
 * for each job makes trivial cases take about 1.5 times as long.
 */
export default function serve(): Promise<never> {
  logSynchronously((text) => withTimes(text, meter.elapsedMs));
  const socket = new Socket({ fd: DIRECT_FD }).on("error", () => {});
  watchGlobals();
  const freshMb = residentMb();
  let lastScript: string | undefined;
  onMessage<JobRequest>(socket, async (request) => {
    const isUnfit = request.script !== lastScript && globalsChanged();
    lastScript = request.script;
    const reply = isUnfit ? NEEDS_NEW_PROCESS : await runJob(request, freshMb);
    if (reply !== null) sendMessage(socket, reply);
  });
  sendMessage(socket, READY);
  return new Promise(() => {});
}
