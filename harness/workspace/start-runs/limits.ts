import { DEFAULT_OUTPUT_LIMIT_MB, STEP_GUARD_MS } from "../../model/defaults.ts";
import type { Limits } from "../../model/limits.ts";
import type { OptionValues } from "../../options/option.ts";
import type { CommonOptions, LIMITS, NewRunOptions } from "../../options/shared.ts";
import type { Workspace } from "../workspace.ts";

type LimitOptions = OptionValues<typeof LIMITS> & Pick<NewRunOptions, "clock" | "slowdown">;

/** Options come before the config, and the config before the problem's own limits. */
export async function chooseLimits(
  workspace: Workspace<CommonOptions & LimitOptions>,
): Promise<Limits> {
  const { given, options, config } = workspace;
  const problem = await workspace.problem();
  const { steps = null, clock = "fair", slowdown = 1 } = options;
  // `--steps` replaces a config's time limit, which would otherwise cut the steps short.
  const { timeLimitMs } = given.steps === undefined ? options : given;
  const isConfigured = options.problem === undefined || options.problem === config.problem?.name;
  const stackMb = options.stackLimitMb ?? (isConfigured ? config.problem?.stackLimitMb : undefined);
  return {
    ...(stackMb === undefined ? {} : { stackMb }),
    ...(clock === "fair" ? { clock } : {}),
    ...(slowdown === 1 ? {} : { slowdown }),
    timeMs: timeLimitMs ?? (steps === null ? problem.timeLimitMs : STEP_GUARD_MS),
    memoryMb: options.memoryLimitMb ?? problem.memoryLimitMb,
    outputMb: options.outputLimitMb ?? DEFAULT_OUTPUT_LIMIT_MB,
    steps,
  };
}
