import type { Problem } from "../../contracts/index.ts";
import { causeOf } from "../errors.ts";
import type { ProblemDefinition } from "../store/format.ts";
import { sha256 } from "../store/objects.ts";
import { bytesOf } from "../store/payload.ts";
import { builtInProblem } from "./built-in.ts";
import { type Contest, JudgeError } from "./contest.ts";

function guarded<Result>(tool: string, operation: () => Result): Result {
  try {
    return operation();
  } catch (error) {
    throw new JudgeError(`the ${tool} failed: ${causeOf(error)}`);
  }
}

/** A built-in problem is quick and trusted, so it runs in seedbed's own process. */
function directContest(problem: Problem): Contest {
  return {
    input: async (seed) =>
      guarded("generator", () => {
        const text = problem.generate(BigInt(seed));
        const metrics = problem.measure?.(text) ?? {};
        return { seed, data: Buffer.from(text), hash: sha256(text), metrics };
      }),
    judge: async ({ data }, { output }) =>
      guarded("scorer", () => problem.score(bytesOf(data).toString(), bytesOf(output).toString())),
  };
}

export async function openContest(definition: ProblemDefinition): Promise<Contest> {
  return directContest(await builtInProblem(definition.name));
}
