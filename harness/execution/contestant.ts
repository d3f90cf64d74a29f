import type { Input } from "../problems/contest.ts";
import type { Task } from "../store/format.ts";
import type { Objects } from "../store/objects.ts";
import { bytesOf, EMPTY } from "../store/payload.ts";
import type { Case } from "./executor.ts";
import type { Lane } from "./lane.ts";
import type { Attempt } from "./outcome.ts";
import { LoadedScript } from "./threads/script.ts";

/** A stored program, ready to be given inputs. */
export type Contestant = (item: Case, input: Input, lane: Lane) => Promise<Attempt>;

function threadContestant(script: LoadedScript): Contestant {
  return async ({ task, profile = false, onLog }, input, lane) => {
    const text = bytesOf(input.data).toString();
    const { params, limits } = task;
    const job = { kind: "solve", input: text, randomSeed: input.hash, params, profile } as const;
    const reply = await lane.solverThread.run(script, job, limits, onLog);
    return { ...reply, output: typeof reply.value === "string" ? Buffer.from(reply.value) : EMPTY };
  };
}

export async function openContestant({ program }: Task, objects: Objects): Promise<Contestant> {
  return threadContestant(LoadedScript.from(objects, program));
}
