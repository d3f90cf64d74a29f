import { join as quote } from "shlex";
import { fillAll } from "../model/placeholders.ts";
import type { RunHeader } from "../model/run.ts";
import { isSetting } from "../model/task.ts";
import { underTester } from "./testers/command.ts";
import { variablesOf } from "./variables.ts";

/** The command that runs one case without seedbed, for a debugger. Null unless that is one step, whose input is stored. */
export function directCommand(
  header: RunHeader,
  seed: string,
  input: string | null,
): string | null {
  const { program, problem, params, limits } = header;
  if (program.kind !== "command" || program.steps.length > 1) return null;
  const [step] = program.steps;
  // The program in the user's folder does not have the values that were given to marked constants.
  if ((step.folder ?? ".") !== "." || isSetting(program) || header.from !== undefined) return null;
  const tester = problem.kind === "external" ? problem.tester : undefined;
  if (input === null && tester === undefined) return null;
  const values = {
    ...params,
    seed,
    input: input ?? "",
    output: "out.txt",
    time_limit_ms: limits.timeMs,
  };
  const solver = fillAll(step.command, values);
  const variables = Object.entries(variablesOf(header)).map(
    ([name, value]) => `${name}=${quote([value])}`,
  );
  const command = quote(tester === undefined ? solver : underTester(tester, solver, values));
  return [...variables, command, ...(input === null ? [] : ["<", quote([input])])].join(" ");
}
