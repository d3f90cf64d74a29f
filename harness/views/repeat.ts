import { NO_MEMORY_LIMIT_MB, NO_TIME_LIMIT_MS } from "../config/defaults.ts";
import { fillAll } from "../config/placeholders.ts";
import { underTester, variablesOf } from "../execution/processes/contestant.ts";
import type { RunHeader } from "../store/format.ts";
import { formatLimit } from "./format.ts";
import { quote } from "./quote.ts";

/** The seedbed command that runs one case again, on today's sources, and shows its log. */
export function repeatCommand({ label, limits, given: place }: RunHeader, seed: string): string {
  const flags = {
    "--seeds": seed,
    "--time-limit": limits.timeMs < NO_TIME_LIMIT_MS ? formatLimit(limits.timeMs) : null,
    "--memory-limit": limits.memoryMb < NO_MEMORY_LIMIT_MB ? `${limits.memoryMb}MB` : null,
    "--steps": limits.steps,
    "--problem": place.problem,
    "--config": place.config,
  };
  const given = Object.entries(flags).flatMap(([flag, value]) =>
    value == null ? [] : [flag, String(value)],
  );
  return quote(["seedbed", "run", label, ...given, "--live"]);
}

/** The same without seedbed, for a debugger: for an external program whose input is stored. */
export function directCommand(
  header: RunHeader,
  seed: string,
  input: string | null,
): string | null {
  const { program, problem, params, limits } = header;
  if (program.kind !== "command") return null;
  const tester = problem.kind === "external" ? problem.tester : undefined;
  if (input === null && tester === undefined) return null;
  const values = {
    ...params,
    seed,
    input: input ?? "",
    output: "out.txt",
    time_limit_ms: limits.timeMs,
  };
  const solver = fillAll(program.command, values);
  const variables = Object.entries(variablesOf(header)).map(
    ([name, value]) => `${name}=${quote([value])}`,
  );
  const command = quote(tester === undefined ? solver : underTester(tester, solver, values));
  return [...variables, command, ...(input === null ? [] : ["<", quote([input])])].join(" ");
}
