/** What `run`, `resume` and `show` print: the answer, the table, and what stands out. */

import type { Run } from "../model/run.ts";
import type { Review, RunReview } from "../statistics/review.ts";
import { summarise } from "../statistics/summary.ts";
import { weakestLines } from "./against-best.ts";
import { renderAnswers } from "./answers.ts";
import { describeEdits } from "./change.ts";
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
function remarks({ header, cases }: Run, review: RunReview, verbose: boolean): string[] {
  const { previous, againstBest } = review;
  const weakest = weakestLines(header, review);
  const since = previous && `Since run ${previous.run}: ${describeEdits(previous)}`;
  const news = [`${plural(againstBest.newBests, "new best")}.`, since ?? []].flat().join(" ");
  if (verbose) return [`${header.label} (${header.id}): ${news}`, ...weakest];
  if (cases.some(({ verdict }) => verdict !== "OK")) return [];
  return [...(since === undefined ? [] : [firstThatFits([news])]), ...weakest.slice(0, 1)];
}

export function renderReview(review: Review, text: ReviewText = {}): string {
  const { runs, reviews, scoring, debuggable } = review;
  const { answer, more = [], verbose = false } = text;
  const asked = runs.flatMap((run, at) => renderAnswers(run.header, reviews[at]));
  if (asked.length > 0 && !verbose) return joinParts([...asked, ...more]);
  const isGrouped = reviews.some(({ groups }) => groups !== undefined);
  const byN = !isGrouped && (verbose || (runs.length > 1 && !answer && !review.duel));
  const remarked = runs.length === 1 || verbose ? runs : [];
  return joinParts([
    ...asked,
    paragraph(...(answer ?? answerOf(review, verbose))),
    renderRunTables(runs, scoring, { verbose, byN, debuggable }) +
      paragraph(...remarked.flatMap((run, at) => remarks(run, reviews[at], verbose))),
    ...more,
  ]);
}
