/** A version is one solver's code with one set of parameters. Its runs under the same conditions are pooled. */

import { stackMbOf } from "./limits.ts";
import type { RunFields } from "./run.ts";
import { writtenFiles } from "./run.ts";
import type { Files } from "./task.ts";

const sorted = (entries: object = {}): unknown[] =>
  Object.entries(entries).sort(([a], [b]) => (a < b ? -1 : 1));

/** A text that is equal for two solvers if their code is. Other programs that lay in the folder do not count. */
export function codeKeyOf(solver: Pick<RunFields, "program" | "sources">): string {
  const { program } = solver;
  if (program.kind !== "command") return JSON.stringify(sorted(program));
  const { buildSteps, steps, files, executables, constants } = program;
  const words = [...buildSteps, ...steps].flatMap(({ command }) => command).join(" ");
  const written = writtenFiles(solver);
  // Each setting of marked constants is another build of the same code.
  const isBuilt = constants !== undefined && buildSteps.length > 0;
  const isUsed = (name: string): boolean =>
    !executables.includes(name) || (!isBuilt && (name.includes("/") || words.includes(name)));
  const used: Files = Object.fromEntries(Object.entries(files).filter(([name]) => isUsed(name)));
  const commands = [...buildSteps, ...steps].map(({ command, folder }) => [command, folder]);
  return JSON.stringify([commands, sorted({ ...used, ...constants?.originals, ...written })]);
}

export function versionOf(
  run: Pick<RunFields, "solver" | "program" | "sources" | "params">,
): string {
  return JSON.stringify([run.solver, sorted(run.params), codeKeyOf(run)]);
}

/** A text that is equal for two runs if their solvers may do the same amount of work. */
export function limitKeyOf({ limits }: Pick<RunFields, "limits">): string {
  return `${limits.timeMs} ${limits.steps} ${limits.slowdown}`;
}

/** What a run's scores depend on, beside its version, its inputs and its judge. */
export function conditionsOf(
  run: Pick<RunFields, "limits" | "machine" | "jobs" | "resumes">,
): Record<"limit" | "sizes" | "machine" | "jobs", string> {
  const { limits } = run;
  // With a budget of steps, the speed of the machine changes nothing.
  const sessions = limits.steps === null ? [run, ...run.resumes] : [];
  const distinct = (values: unknown[]): string => [...new Set(values)].sort().join(" and ");
  return {
    limit: limitKeyOf(run),
    sizes: [limits.memoryMb, limits.outputMb, stackMbOf(limits)].join(),
    machine: distinct(sessions.map(({ machine }) => machine.cpu)),
    jobs: distinct(sessions.map(({ jobs }) => jobs)),
  };
}
