import { createRequire } from "node:module";
import type { Script } from "node:vm";
import type { Animation } from "../../../contracts/index.ts";
import { callSolver } from "../../solvers/call.ts";
import type { Exports, Request } from "./protocol.ts";
import type { Recorder } from "./recorder.ts";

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
const require = createRequire(import.meta.url);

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

export async function perform(
  script: Script,
  request: Request,
  recorder: Recorder,
): Promise<unknown> {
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
