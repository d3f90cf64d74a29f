import type { Problem } from "../../contracts/index.ts";
import { causeOf, UsageError } from "../errors.ts";
import type { ProblemDefinition } from "../store/format.ts";
import { sha256 } from "../store/objects.ts";
import { textOf } from "../store/payload.ts";
import type { Store } from "../store/store.ts";
import { builtInProblem } from "./built-in.ts";
import { type Contest, type Input, JudgeError } from "./contest.ts";

async function guarded<Result>(tool: string, operation: () => Result): Promise<Result> {
  try {
    return operation();
  } catch (error) {
    throw new JudgeError(`the ${tool} failed: ${causeOf(error)}`, { cause: error });
  }
}

/** A built-in problem is quick and trusted, so it runs in seedbed's own process. */
function directContest(problem: Problem): Contest {
  const inputOf = (seed: string, text: string): Input => {
    const data = Buffer.from(text);
    return { seed, data, hash: sha256(data), metrics: problem.measure?.(text) ?? {} };
  };
  return {
    input: (seed) => guarded("generator", () => inputOf(seed, problem.generate(BigInt(seed)))),
    adopt: (seed, data) => guarded("scorer", () => inputOf(seed, data.toString())),
    judge: ({ data }, { output }) =>
      guarded("scorer", () => problem.score(textOf(data), textOf(output))),
    draw: async ({ data }, output, colour) =>
      problem.draw?.(textOf(data), textOf(output), { colour }),
  };
}

export async function openContest(definition: ProblemDefinition, store: Store): Promise<Contest> {
  switch (definition.kind) {
    case "built-in":
      return directContest(await builtInProblem(definition.name));
    case "module":
      return (await import("./module.ts")).moduleContest(definition, store);
    case "external":
      return (await import("./external.ts")).externalContest(definition, store);
    case "pahcer":
      return (await import("../peers/pahcer-steps.ts")).pahcerContest(definition, store);
    case "imported":
      throw new UsageError("an imported run has no inputs, outputs or scorer");
  }
}
