/** What `run`, `resume` and `show` print: the answer, the table, and what stands out. */

import type { Run } from "../model/run.ts";
import type { Review, RunReview } from "../statistics/review.ts";
import { summarise } from "../statistics/summary.ts";
import { againstBestLine, weakestLines } from "./against-best.ts";
import { renderAnswers } from "./answers.ts";
import { describeEdits, describeOutcome } from "./change.ts";
import { conclusionLines, firstThatFits, namesWithId } from "./conclusion.ts";
import { formatNumber, plural } from "./format.ts";
import { renderRunTables } from "./runs-table.ts";
import { joinParts, paragraph } from "./table.ts";

export interface ReviewText {
  /** A command's own answer, in place of the comparison. */
  answer?: string[];
  /** Further parts, after the table. */
  more?: string[];
  verbose?: boolean;
}

/** One run's result, if there is nothing to compare it with. */
export function resultLine(run: Run, start = ""): string {
  const { mean, finished, failures } = summarise(run);
  const failed = run.cases.filter(({ verdict }) => verdict !== "OK").length;
  const seeds = plural(finished, "seed");
  const figures =
    mean === null || failures.JE
      ? `${failed} of ${plural(finished, "case")} failed`
      : `mean ${formatNumber(mean)} on ${seeds}${failed > 0 ? `, of which ${failed} failed` : ""}`;
  const result = finished === 0 ? "no case has ended" : figures;
  return firstThatFits(namesWithId(run.header).map((name) => `${start}${name}: ${result}`));
}

function answerOf({ runs, duel, compared }: Review, verbose: boolean): string[] {
  if (duel !== undefined) return conclusionLines(runs, duel, verbose);
  if (compared === undefined) return runs.map((run) => resultLine(run));
  const lines = conclusionLines(compared.runs, compared.comparison, verbose);
  return runs.length > 2 ? [...lines, `  These are the best two of ${runs.length} runs.`] : lines;
}

/** What has changed since the run before, and where the run is weak. Failures take the place of both. */
function briefRemarks({ header, cases }: Run, review: RunReview): string[] {
  const { previous, againstBest } = review;
  if (cases.some(({ verdict }) => verdict !== "OK")) return [];
  const weakest = weakestLines(header, review).slice(0, 1);
  if (previous === undefined) return weakest;
  const news = `${plural(againstBest.newBests, "new best")}. Since run ${previous.run}: ${describeEdits(previous)}`;
  return [firstThatFits([news]), ...weakest];
}

function allRemarks({ header }: Run, review: RunReview, isAlone: boolean): string[] {
  const { previous, againstBest } = review;
  // For one run, the answer has said that.
  const outcome = previous && !isAlone ? describeOutcome(previous, header.problem.objective) : null;
  const lines = [
    previous && `Since run ${previous.run}: ${describeEdits(previous)}`,
    outcome?.join("; "),
    againstBest.seeds > 0 ? againstBestLine(againstBest) : undefined,
    ...weakestLines(header, review),
  ];
  return [
    `${header.label} (${header.id}):`,
    ...lines.flatMap((line) => (line === undefined ? [] : `  ${line}`)),
  ];
}

export function renderReview(review: Review, text: ReviewText = {}): string {
  const { runs, reviews, scoring, debuggable } = review;
  const { answer, more = [], verbose = false } = text;
  const asked = runs.flatMap((run, at) => renderAnswers(run.header, reviews[at]));
  if (asked.length > 0 && !verbose) return joinParts([...asked, ...more]);
  const isGrouped = reviews.some(({ groups }) => groups !== undefined);
  const brief = runs.length === 1 && !verbose ? briefRemarks(runs[0], reviews[0]) : [];
  return joinParts([
    ...asked,
    paragraph(...(answer ?? answerOf(review, verbose))),
    renderRunTables(runs, scoring, {
      verbose,
      byN: (verbose || (runs.length > 1 && !answer && !review.duel)) && !isGrouped,
      debuggable,
    }) + paragraph(...brief),
    verbose &&
      paragraph(...runs.flatMap((run, at) => allRemarks(run, reviews[at], runs.length === 1))),
    ...more,
  ]);
}
