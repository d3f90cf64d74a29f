import { show } from "../../operations/show/index.ts";
import type { Typed } from "../../options/commands.ts";
import type { Printing } from "../../options/shared.ts";
import { renderCase, renderCases } from "../../views/case-details.ts";
import { resultLine } from "../../views/review.ts";
import { isBest } from "../../workspace/name-runs/find-best.ts";
import { sayUnfinished } from "../follow.ts";
import { applyStrict, presentReview } from "../present.ts";
import { print } from "../terminal.ts";

export default async function showCommand(
  options: Typed<"show">,
  printing: Printing,
): Promise<void> {
  const shown = await show(options);
  const text = printing.cases && !printing.json && !printing.csv ? shown.runs.map(renderCases) : [];
  if (shown.kind !== "runs")
    return (await import("../present-study.ts")).presentStudy(shown, options, printing, {
      more: text,
    });
  const { runs, cases } = shown;
  if (cases === undefined) {
    const isOfBest = options.runs?.length === 1 && isBest(options.runs[0]);
    const answer = isOfBest ? [resultLine(runs[0], "The best run is ")] : undefined;
    await presentReview(shown, printing, { text, answer });
    sayUnfinished(runs, options);
    return;
  }
  const narrowed = runs.map((run, at) => ({ ...run, cases: [cases[at].record] }));
  if (printing.json || printing.csv) {
    const caseJson = cases.map(({ traces, files, filesLeftOut }) => ({
      traces,
      files,
      filesLeftOut: filesLeftOut || undefined,
    }));
    return presentReview({ ...shown, runs: narrowed }, printing, { caseJson });
  }
  applyStrict(narrowed, printing);
  await print(cases.map((own, at) => renderCase(runs[at], own)).join("\n"));
}
