/** The server and the page both use this, so it must not use Node. */

import type { Run } from "../model/run.ts";
import { editsBetween } from "../statistics/change.ts";
import { mainComparison } from "../statistics/main-comparison.ts";
import type { Scoring } from "../statistics/scoring.ts";
import { describeEdits } from "../views/change.ts";
import { describeFigures } from "../views/conclusion.ts";
import type { ChangeData } from "./data.ts";

/** The figures are those that end a run in the terminal. */
export function changeDataOf(before: Run, after: Run, scoring: Scoring): ChangeData {
  const comparison = mainComparison([after], before, scoring)?.comparison;
  return {
    from: before.header.id,
    edits: describeEdits({ edits: editsBetween(before.header, after.header) }),
    conclusion: comparison?.conclusion ?? "undecided",
    figures: comparison ? describeFigures(comparison)[0] : "no seed was judged in both",
  };
}
