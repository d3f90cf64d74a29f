import { tune } from "../../tuning/tune.ts";
import { follow, limitOptions } from "../follow.ts";
import type { Flags } from "../options.ts";
import { presentStudy } from "../present-study.ts";

export default async function tuneCommand(
  solver: string | undefined,
  flags: Flags & { space?: string[] },
): Promise<void> {
  const { space, budget, scale, seeds, where, note } = flags;
  const own = { solver, space, budget, scale, seeds, where, note };
  await presentStudy(
    await follow(flags, (options) => tune({ ...options, ...limitOptions(flags), ...own })),
    flags,
  );
}
