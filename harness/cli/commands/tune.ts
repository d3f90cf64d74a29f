import type { Applied } from "../../operations/apply.ts";
import { apply, isApplied } from "../../operations/apply.ts";
import type { StudyReview } from "../../operations/review.ts";
import { reviewStoredStudy } from "../../operations/review.ts";
import { tune } from "../../operations/tune.ts";
import { follow } from "../follow.ts";
import type { Flags } from "../options.ts";
import { presentStudy } from "../present-study.ts";
import { limitOptions, workspaceOptions } from "../terminal.ts";

/** Undefined unless this is a tuning whose winner is in the user's files already. */
export async function appliedEarlier(
  found: StudyReview,
  flags: Flags,
): Promise<Applied | undefined> {
  if (found.kind !== "tune" || !found.outcome.confirmed) return undefined;
  const isIn = await isApplied({ ...workspaceOptions(flags), tuning: found.study.id });
  return isIn ? { applied: true, lines: [] } : undefined;
}

/** Prints a tuning. With `--apply`, it first writes the winner in. */
export async function endTuning(found: StudyReview, flags: Flags): Promise<void> {
  let applied: Applied | undefined;
  try {
    if (flags.apply) applied = await apply({ ...workspaceOptions(flags), tuning: found.study.id });
    else applied = await appliedEarlier(found, flags);
  } finally {
    // The result is worth printing even if it cannot be written in.
    await presentStudy(found, flags, { applied });
  }
}

export default async function tuneCommand(
  solver: string | undefined,
  flags: Flags & { space?: string[]; from?: string },
): Promise<void> {
  const { space, budget, seeds, where, note, by, from } = flags;
  const own = { by, from, solver, space, budget, seeds, where, note };
  const { study } = await follow(flags, (options) =>
    tune({ ...options, ...limitOptions(flags), ...own }),
  );
  const found = await reviewStoredStudy(study.id, workspaceOptions(flags));
  if (found !== null) await endTuning(found, flags);
}
