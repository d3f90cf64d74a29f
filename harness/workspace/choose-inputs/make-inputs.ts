import { FormatError } from "../../../contracts/index.ts";
import { JudgeError, UsageError } from "../../model/errors.ts";
import type { Input } from "../../programs/attempt.ts";
import type { Workspace } from "../workspace.ts";

/** Outside a run there is no case to give a JE to, so a fault of the tools ends the command. */
export function asUsageError(place: string): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof JudgeError)) throw error;
    const cause = error.cause instanceof FormatError ? error.cause : error;
    throw new UsageError(`${place}: ${cause.message}`);
  };
}

export async function* makeInputs(
  workspace: Workspace,
  seeds: readonly string[],
): AsyncGenerator<Input> {
  const definition = await workspace.builtProblem();
  const problem = await workspace.local.problems.get(definition);
  for (const seed of seeds) {
    const input = await problem.input(seed, workspace.slot).catch(asUsageError(`seed ${seed}`));
    if (input.hash === null)
      throw new UsageError(`${definition.name} has no inputs and no generator`);
    yield input;
  }
}
