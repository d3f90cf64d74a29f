import type { Judgement, Metrics } from "../../contracts/index.ts";
import type { Lane } from "../execution/lane.ts";
import { TOOL_LIMITS } from "../execution/processes/tool.ts";
import type { Job } from "../execution/threads/protocol.ts";
import { LoadedScript } from "../execution/threads/script.ts";
import type { Script } from "../store/format.ts";
import { textOf } from "../store/payload.ts";
import type { Store } from "../store/store.ts";
import { type Contest, type Input, JudgeError } from "./contest.ts";
import { storeInput } from "./input-files.ts";

type Method = Extract<Job, { kind: "call" }>["method"];

const LIMITS = { ...TOOL_LIMITS, memoryMb: 4096 };

function toMetrics(value: unknown): Metrics {
  const entries = Object.entries(Object(value) as object).filter(([, figure]) => figure !== null);
  return Object.fromEntries(
    entries.map(([name, figure]) => [
      name,
      typeof figure === "string" ? figure : Number(figure) || 0,
    ]),
  );
}

/** A bare number is a score too. */
function toJudgement(value: unknown): Judgement {
  const { ok, score, reason, metrics } = (
    typeof value === "number" ? { score: value } : Object(value)
  ) as Record<string, unknown>;
  if (ok === false)
    return { ok, reason: String(reason ?? "a wrong answer"), metrics: toMetrics(metrics) };
  if (typeof score === "number") return { ok: true, score, metrics: toMetrics(metrics) };
  throw new JudgeError(
    "the problem's score must return { ok: true, score } with a finite score, or { ok: false, reason }",
  );
}

/** A user's `Problem`, run in a thread of its own: its faults and loops are JE, and nothing worse. */
export function moduleContest(definition: Script, store: Store): Contest {
  const script = LoadedScript.from(store.objects, definition);

  async function call(lane: Lane, method: Method, ...args: unknown[]): Promise<unknown> {
    const { value, failure } = await lane.judgeThread.run(
      script,
      { kind: "call", method, args },
      LIMITS,
    );
    if (failure !== null)
      throw new JudgeError(`the problem's ${method} failed: ${failure.message}`);
    return value;
  }

  async function adopt(seed: string, data: Buffer, lane: Lane): Promise<Input> {
    const metrics = toMetrics(await call(lane, "measure", data.toString()));
    return { ...storeInput(store.objects, seed, data), metrics };
  }

  return {
    adopt,
    async input(seed, lane) {
      const text = await call(lane, "generate", seed);
      if (typeof text !== "string")
        throw new JudgeError("the problem's generate must return a string");
      return adopt(seed, Buffer.from(text), lane);
    },
    judge: async ({ data }, { output }, lane) =>
      toJudgement(await call(lane, "score", textOf(data), textOf(output))),
    async picture({ data }, output, lane) {
      const svg = await call(lane, "animate", textOf(data), textOf(output));
      return typeof svg === "string" ? svg : undefined;
    },
    async draw({ data }, output, colour, lane) {
      const picture = await call(lane, "draw", textOf(data), textOf(output), { colour });
      return typeof picture === "string" ? picture : undefined;
    },
  };
}
