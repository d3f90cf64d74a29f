import type { Params } from "../../contracts/index.ts";
import { UsageError } from "../model/errors.ts";
import type { Task } from "../model/task.ts";
import { hasTester } from "../model/task.ts";
import type { Store } from "../store/store.ts";
import { EMPTY } from "../system/files/payload.ts";
import { LoadedScript } from "../system/threads/script.ts";
import type { OpenProgram } from "./attempt.ts";
import type { SolverCall } from "./module/call.ts";

function openModule(script: LoadedScript): OpenProgram {
  return async ({ task, profile, onLog, replay }, input, slot) => {
    const data: SolverCall = {
      input: input.data.toString(),
      randomSeed: input.hash ?? "",
      params: task.params,
    };
    const readings = replay?.readings && JSON.parse(String(replay.readings));
    const job = { handler: "programs/module/solve-job.js", data, profile, readings };
    const reply = await slot.solverProcess.run(script, job, task.limits, onLog);
    return {
      ...reply,
      output: typeof reply.value === "string" ? Buffer.from(reply.value) : EMPTY,
      readings: () => reply.readings && Buffer.from(JSON.stringify(reply.readings)),
      plainClock: task.limits.clock === "fair" && reply.isUnfair ? "system" : undefined,
    };
  };
}

export async function openProgram(
  { problem, program }: Pick<Task, "problem" | "program">,
  params: Params,
  store: Store,
): Promise<OpenProgram> {
  if (program.kind === "module") {
    const script = LoadedScript.from(store.objects, program);
    if (!hasTester(problem)) return openModule(script);
    const { openInteractive } = await import("./module/interactive/open.ts");
    return openInteractive(script, problem, store);
  }
  if (program.kind === "imported") throw new UsageError("an imported run has no solver to run");
  const { withBuiltFiles } = await import("./marks/setting.ts");
  const { openSteps } = await import("./run-steps.ts");
  return openSteps(
    await withBuiltFiles(program, params, store),
    problem.kind === "external" ? problem : null,
    store,
  );
}
