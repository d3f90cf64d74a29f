import { existsSync } from "node:fs";
import { relative } from "node:path";
import { JudgeError } from "../model/errors.ts";
import { isNumbered } from "../model/seeds.ts";
import type { ExternalProblem } from "../model/task.ts";
import type { Input } from "../programs/attempt.ts";
import { placeStep } from "../programs/step-files.ts";
import type { Store } from "../store/store.ts";
import { sha256 } from "../system/files/hash.ts";
import { cachedGenerator } from "./generator.ts";
import { firstLineMetrics, inputFiles, keepInput, readInput, unseenInput } from "./input-files.ts";
import { judgeBySteps, judgeValues } from "./judge-steps.ts";
import { JudgeWatch } from "./judge-version.ts";
import { drawPicture } from "./picture.ts";
import type { OpenProblem } from "./problem.ts";

/** A contest whose inputs and scores come from files and programs. */
export function openExternalProblem(problem: ExternalProblem, store: Store): OpenProblem {
  const { inputs, generate, inputMetrics } = problem;
  const root = store.findFolder(problem.root);
  const files = inputs === undefined ? undefined : inputFiles(inputs, root);
  const watch = new JudgeWatch(problem, store);
  let generator: ReturnType<typeof cachedGenerator> | undefined;
  const inputOf = (seed: string, data: Buffer): Input => ({
    seed,
    data,
    hash: sha256(data),
    metrics: firstLineMetrics(data, inputMetrics),
  });

  return {
    inputFrom: async (seed, data) => inputOf(seed, data),
    async input(seed, slot) {
      const ready = files?.pathOf(seed);
      if (ready && (generate === undefined || !isNumbered(seed) || existsSync(ready))) {
        const data = readInput(ready);
        if (data.length === 0)
          store.warn(`${relative(".", ready)} is empty, so seed ${seed} has an empty input.`);
        return keepInput(store, inputOf(seed, data));
      }
      if (generate === undefined) return unseenInput(seed);
      generator ??= cachedGenerator(generate, problem.sources, root, store);
      return keepInput(store, inputOf(seed, await generator(seed, slot)));
    },
    judge: judgeBySteps(problem, root, watch, store.warn),
    watch,
    async picture(input, output, slot) {
      const step = problem.vis === undefined ? problem.judgeSteps[0] : { command: problem.vis };
      const picture =
        step && (await drawPicture(placeStep(step, root, judgeValues(input, output, slot)), slot));
      if (picture === undefined && problem.vis !== undefined)
        throw new JudgeError("the visualiser wrote no .html or .svg file, and printed no picture");
      return picture;
    },
  };
}
