import type { Review } from "../statistics/review.ts";
import { againstBestLines } from "./against-best.ts";
import { renderAnswers } from "./answers.ts";
import { describeChange } from "./change.ts";
import { duelLines } from "./duel.ts";
import { renderRunTables } from "./runs-table.ts";
import { paragraph } from "./table.ts";

/** The table of some runs, then further parts, then how each run compares with the stored ones. */
export function renderReview(review: Review, more: readonly string[] = []): string {
  const { runs, reviews, scoring, duel } = review;
  const lines = runs.flatMap(({ header }, at) => {
    const { previous } = reviews[at];
    return [
      previous && describeChange(header, previous),
      paragraph(...againstBestLines(header, reviews[at])),
    ];
  });
  const isGrouped = reviews.some(({ groups }) => groups !== undefined);
  const parts = [
    renderRunTables(runs, scoring, !isGrouped, review.debuggable),
    ...more,
    ...runs.flatMap(({ header }, at) => renderAnswers(header, reviews[at])),
    lines.join(""),
    duel && paragraph(...duelLines(runs, duel)),
  ];
  return parts.filter(Boolean).join("\n");
}
