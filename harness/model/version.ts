/** A version is one solver's code with one set of parameters. Its runs under the same conditions are pooled. */

import { stackMbOf } from "./limits.ts";
import type { RunFields } from "./run.ts";
import { writtenFiles } from "./run.ts";
import type { CommandProgram } from "./task.ts";

const sorted = (entries: object = {}): unknown[] =>
  Object.entries(entries).sort(([a], [b]) => (a < b ? -1 : 1));

/** Whether a file of the snapshot tells one program from another. */
function counts(
  { built, executables, buildSteps, steps, constants }: CommandProgram,
  name: string,
): boolean {
  // Beside the program, a build may write a log with the time in it.
  if (built !== undefined) return !built.includes(name) || executables.includes(name);
  // If files were chosen by name, other programs that lay in the folder are among them, and a setting has no original program.
  const words = [...buildSteps, ...steps].flatMap(({ command }) => command).join(" ");
  const mayBeSetting = constants !== undefined && buildSteps.length > 0;
  return (
    !executables.includes(name) || (!mayBeSetting && (name.includes("/") || words.includes(name)))
  );
}

/** A text that is equal for two solvers if their code is, whatever their settings and whichever files their cases opened. */
export function codeKeyOf({ program, sources }: Pick<RunFields, "program" | "sources">): string {
  if (program.kind === "imported") return program.file;
  if (program.kind === "module") return `${program.code} ${program.map}`;
  const { buildSteps, steps, files, constants } = program;
  const all = Object.entries({ ...files, ...constants?.originals });
  const written = writtenFiles({ program: { ...program, opened: {} }, sources });
  const commands = [...buildSteps, ...steps].map(({ command, folder }) => [command, folder]);
  const own = Object.fromEntries(all.filter(([name]) => counts(program, name)));
  return JSON.stringify([commands, sorted({ ...own, ...written })]);
}

export function versionOf(
  run: Pick<RunFields, "solver" | "program" | "sources" | "params">,
): string {
  const { solver, params, program } = run;
  const opened =
    program.kind === "module" || (program.kind === "command" && program.built)
      ? program.opened
      : {};
  return JSON.stringify([solver, sorted(params), codeKeyOf(run), sorted(opened)]);
}

/** A text that is equal for two runs if their solvers may do the same amount of work. */
export function limitKeyOf({ limits }: Pick<RunFields, "limits">): string {
  return `${limits.timeMs} ${limits.steps} ${limits.slowdown}`;
}

/** What a run's scores depend on, beside its version, its inputs and its judge. */
export function conditionsOf(
  run: Pick<RunFields, "limits" | "machine" | "jobs" | "resumes">,
): Record<"limit" | "clock" | "sizes" | "machine" | "jobs", string> {
  const { limits } = run;
  // With a budget of steps, the speed of the machine changes nothing.
  const sessions = limits.steps === null ? [run, ...run.resumes] : [];
  const distinct = (values: unknown[]): string => [...new Set(values)].sort().join(" and ");
  return {
    limit: limitKeyOf(run),
    clock: (limits.steps === null && limits.clock) || "wall",
    sizes: [limits.memoryMb, limits.outputMb, stackMbOf(limits)].join(),
    machine: distinct(sessions.map(({ machine }) => machine.cpu)),
    jobs: distinct(sessions.map(({ jobs }) => jobs)),
  };
}
