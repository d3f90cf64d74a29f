import { UsageError } from "../errors.ts";
import type { Input } from "../problems/contest.ts";
import type { Task } from "../store/format.ts";
import { EMPTY, textOf } from "../store/payload.ts";
import type { Store } from "../store/store.ts";
import type { Case } from "./executor.ts";
import type { Lane } from "./lane.ts";
import type { Attempt } from "./outcome.ts";
import type { Scratch } from "./scratch.ts";
import { LoadedScript } from "./threads/script.ts";

/** A stored program, ready to be given inputs. */
export type Contestant = (item: Case, input: Input, lane: Lane) => Promise<Attempt>;

function threadContestant(script: LoadedScript): Contestant {
  return async ({ task, profile = false, onLog }, input, lane) => {
    const text = textOf(input.data);
    const { params, limits } = task;
    const job = {
      kind: "solve",
      input: text,
      randomSeed: input.hash ?? "",
      params,
      profile,
    } as const;
    const reply = await lane.solverThread.run(script, job, limits, onLog);
    return { ...reply, output: typeof reply.value === "string" ? Buffer.from(reply.value) : EMPTY };
  };
}

export async function openContestant(
  { problem, program }: Pick<Task, "problem" | "program">,
  store: Store,
  scratch: Scratch,
): Promise<Contestant> {
  if (program.kind === "module") return threadContestant(LoadedScript.from(store.objects, program));
  if (program.kind === "imported") throw new UsageError("an imported run has no solver to run");
  const { unpack } = await import("./processes/overlay.ts");
  const root = store.findFolder(program.root);
  if (program.kind === "steps") {
    const { stepsContestant } = await import("../peers/pahcer-steps.ts");
    const folder = unpack(
      program,
      program.steps.flatMap(({ command }) => command),
      store,
      scratch,
    );
    return stepsContestant(program, problem, root, folder);
  }
  const { commandContestant } = await import("./processes/contestant.ts");
  const tester = problem.kind === "external" && problem.tester !== undefined ? problem : null;
  const folder = unpack(program, [...program.command, ...(tester?.tester ?? [])], store, scratch);
  return commandContestant(program.command, tester, folder);
}
