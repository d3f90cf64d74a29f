/** What `run`, `resume` and `show` print: the answer, the table, and what stands out. */

import type { Run } from "../model/run.ts";
import { hasEnoughSeeds } from "../statistics/comparable.ts";
import type { ComparedPair } from "../statistics/main-comparison.ts";
import type { Review, RunReview } from "../statistics/review.ts";
import { summarise } from "../statistics/summary.ts";
import { weakestLines } from "./against-best.ts";
import { renderAnswers } from "./answers.ts";
import { describeEdits } from "./change.ts";
import {
  conclusionLine,
  conclusionLines,
  firstThatFits,
  namesOf,
  namesWithId,
} from "./conclusion.ts";
import { formatNumber, LINE_WIDTH, plural } from "./format.ts";
import { renderRunTables } from "./runs-table.ts";
import { joinParts, paragraph } from "./table.ts";

export interface ReviewText {
  /** A command's own answer, in place of the comparison. */
  answer?: string[];
  /** Further parts, after the table. */
  more?: string[];
  verbose?: boolean;
}

const failedIn = ({ cases }: Run): number => cases.filter(({ verdict }) => verdict !== "OK").length;

/** One run's result, if there is nothing to compare it with. */
export function resultLine(run: Run, start = ""): string {
  const { mean, finished, failures } = summarise(run);
  const failed = failedIn(run);
  const seeds = plural(finished, "seed");
  const figures =
    mean === null || failures.JE || failed === finished
      ? `${failed} of ${plural(finished, "case")} failed`
      : `mean ${formatNumber(mean)} on ${seeds}${failed > 0 ? `, of which ${failed} failed` : ""}`;
  const result = finished === 0 ? "no case has ended" : figures;
  return firstThatFits(namesWithId(run.header).map((name) => `${start}${name}: ${result}`));
}

/** A run that passes where the run before it failed. */
function fixedLines(run: Run, { runs, comparison }: ComparedPair): string[] {
  const [before] = runs;
  const { label, seeds, id } = before.header;
  const count = plural(comparison.failed.baseline, "seed");
  const wordings = namesOf(runs, run.header.id).map(
    (name) => `${name} has no failure: it passes ${count} that run ${id} failed`,
  );
  if (hasEnoughSeeds(run.cases.length, before.cases.length)) return [firstThatFits(wordings)];
  const few = "  With so few seeds it cannot be `best`.";
  const command =
    label === run.header.label ? [`${few} Next: seedbed run ${label} --seeds ${seeds}`] : [];
  return [firstThatFits(wordings), firstThatFits([...command, `${few} Run it on more.`])];
}

/** One run against the run before. Its failures, and a fix of that run's, say more than "undecided". */
function loneAnswer(
  run: Run,
  compared: ComparedPair,
  isEdited: boolean,
  verbose: boolean,
): string[] {
  const { runs, comparison } = compared;
  const { conclusion, doubt, failed, ties, pairs } = comparison;
  const [line, ...doubts] = conclusionLines(runs, comparison, verbose);
  const isOpen = conclusion === "undecided" && doubt === undefined;
  const below = `  ${conclusionLine(runs, comparison, LINE_WIDTH - 2)}`;
  if (failedIn(run) > 0) {
    if (isOpen) return [resultLine(run), ...(ties < pairs && isEdited ? [below] : [])];
    // The comparison counts only the seeds that both runs have.
    if (doubt === undefined && failed.run === failedIn(run)) return [line, ...doubts];
    return [line, ...(verbose || doubt !== undefined ? doubts : []), resultLine(run, "  ")];
  }
  if (isOpen && failed.baseline > 0 && isEdited) {
    const [fixed, next = below] = fixedLines(run, compared);
    return [fixed, next];
  }
  return isOpen && !isEdited && !verbose ? [resultLine(run)] : [line, ...doubts];
}

function answerOf({ runs, reviews, duel, compared }: Review, verbose: boolean): string[] {
  if (duel !== undefined) return conclusionLines(runs, duel, verbose);
  if (compared === undefined) return runs.map((run) => resultLine(run));
  if (runs.length === 1)
    return loneAnswer(runs[0], compared, reviews[0].previous?.edits.length !== 0, verbose);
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
