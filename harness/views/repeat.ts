import { join as quote } from "shlex";
import { NO_MEMORY_LIMIT_MB, NO_TIME_LIMIT_MS } from "../model/defaults.ts";
import type { RunHeader } from "../model/run.ts";
import { formatLimit } from "../model/units.ts";

/** The seedbed command that runs one case again, on today's sources, and shows its log. */
export function repeatCommand({ label, limits, given: place }: RunHeader, seed: string): string {
  const flags = {
    "--seeds": seed,
    "--time-limit": limits.timeMs < NO_TIME_LIMIT_MS ? formatLimit(limits.timeMs) : null,
    "--memory-limit": limits.memoryMb < NO_MEMORY_LIMIT_MB ? `${limits.memoryMb}MB` : null,
    "--stack-limit": limits.stackMb && `${limits.stackMb}MB`,
    "--steps": limits.steps,
    "--clock": limits.clock === "fair" ? null : "wall",
    "--slowdown": limits.slowdown,
    "--problem": place.problem,
    "--config": place.config,
  };
  const given = Object.entries(flags).flatMap(([flag, value]) =>
    value == null ? [] : [flag, String(value)],
  );
  return quote(["seedbed", "run", label, ...given, "--live"]);
}
