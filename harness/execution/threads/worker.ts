/** The piscina worker: the only place where a user's module runs. */
import { createRequire } from "node:module";
import { setImmediate as nextTurn } from "node:timers/promises";
import { inspect } from "node:util";
import { Script } from "node:vm";
import { parentPort } from "node:worker_threads";
import { Piscina } from "piscina";
import type { Animation } from "../../../contracts/index.ts";
import { callSolver } from "../../solvers/call.ts";
import { SCRIPT_NAME } from "../../solvers/source-map.ts";
import { logSynchronously } from "./console.ts";
import type { Exports, Request, Work } from "./protocol.ts";
import { Recorder } from "./recorder.ts";

type Loader = (require: NodeJS.Require, deliver: (exports: unknown) => void) => Promise<void>;

const DESCRIBED = [
  "name",
  "description",
  "params",
  "objective",
  "timeLimitMs",
  "memoryLimitMb",
  "defaultSolvers",
];
const MAX_MESSAGE = 2000;
const startedAt = Piscina.workerData as BigInt64Array;
/** Taken now, so that a solver which replaces it cannot change its own time. */
const nanoseconds = process.hrtime.bigint;
const require = createRequire(import.meta.url);
const scripts = new Map<string, Script>();

/** Runs a module's top level anew, so that no case meets the variables of the one before. */
async function load(script: Script): Promise<unknown> {
  let exports: unknown;
  await (script.runInThisContext() as Loader)(require, (delivered) => {
    exports = delivered;
  });
  return exports;
}

function describe(exports: unknown): Exports {
  const module = Object(exports) as Record<string, unknown>;
  const inherited = Object.getOwnPropertyNames(Object.getPrototypeOf(module) ?? {});
  const names = [...Object.keys(module), ...inherited].filter((name) => name !== "__proto__");
  const functions = names.filter((name) => typeof module[name] === "function");
  const values = DESCRIBED.map((name) => [name, module[name]]);
  return { functions, values: JSON.parse(JSON.stringify(Object.fromEntries(values))) };
}

async function perform(script: Script, request: Request, recorder: Recorder): Promise<unknown> {
  const { job, limits } = request;
  if (job.kind === "describe") return describe(await load(script));
  if (job.kind === "call") {
    const problem = (await load(script)) as Record<
      string,
      ((...args: unknown[]) => unknown) | undefined
    >;
    const args = job.method === "generate" ? [BigInt(String(job.args[0]))] : job.args;
    const result = await problem[job.method]?.(...args);
    // Functions cannot leave the thread, so of an animation the last frame does.
    const animation = job.method === "animate" ? (result as Animation | undefined) : undefined;
    return JSON.parse(JSON.stringify(animation?.frame(animation.frames - 1).svg ?? result ?? null));
  }
  return callSolver(() => load(script), job, limits, recorder);
}

/** Changes whenever a job leaves a timer, a handle or a global variable behind. */
function footprint(): string {
  return `${process.getActiveResourcesInfo().length} ${Object.keys(globalThis).length}`;
}

export default async function work(request: Request): Promise<Work> {
  const { code, job, limits } = request;
  if (code !== undefined) scripts.set(request.script, new Script(code, { filename: SCRIPT_NAME }));
  const profiler =
    job.kind === "solve" && job.profile
      ? await (await import("./profiler.ts")).startProfiler()
      : null;
  const before = footprint();
  const start = nanoseconds();
  const elapsedMs = (): number => Number(nanoseconds() - start) / 1e6;
  const recorder = new Recorder(elapsedMs, (reported) => parentPort?.postMessage(reported));
  Atomics.store(startedAt, 0, start);
  let value: unknown = null;
  let error: Work["error"];
  try {
    value = await perform(scripts.get(request.script) as Script, request, recorder);
  } catch (thrown) {
    const text = thrown instanceof Error ? String(thrown) : `threw ${inspect(thrown)}`;
    error = { text: text.slice(0, MAX_MESSAGE), stack: String((thrown as Error | null)?.stack) };
  }
  const timeMs = elapsedMs();
  // A rejected promise that the solver dropped surfaces now, and so fails this case, not the next.
  await nextTurn();
  const untidy = footprint() !== before;
  const outputBytes = typeof value === "string" ? Buffer.byteLength(value) : 0;
  if (outputBytes > limits.outputMb * 2 ** 20) value = null;
  const reported = recorder.reported();
  return { value, error, timeMs, outputBytes, ...reported, profile: await profiler?.(), untidy };
}

export function warmUp(): void {
  logSynchronously();
  performance.now();
}
