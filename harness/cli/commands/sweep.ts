import { sweep } from "../../tuning/sweep.ts";
import { follow, limitOptions } from "../follow.ts";
import type { Flags } from "../options.ts";
import { presentStudy } from "../present-study.ts";

export default async function sweepCommand(
  solver: string | undefined,
  flags: Flags & { grid?: string[] },
): Promise<void> {
  const { grid, timeLimits: timeLimitsMs, margin, by, seeds, where, note } = flags;
  const own = { solver, grid, timeLimitsMs, margin, by, seeds, where, note };
  await presentStudy(
    await follow(flags, (options) => sweep({ ...options, ...limitOptions(flags), ...own })),
    flags,
  );
}
