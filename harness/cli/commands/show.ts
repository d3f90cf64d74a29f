import { show } from "../../operations/show.ts";
import { renderCase, renderCases } from "../../views/case-details.ts";
import { sayUnfinished } from "../follow.ts";
import type { Flags } from "../options.ts";
import { applyStrict, presentReview } from "../present.ts";
import { print, workspaceOptions } from "../terminal.ts";

export default async function showCommand(
  references: string[],
  flags: Flags & { cases?: boolean; seed?: string; metrics?: boolean },
): Promise<void> {
  const { seed, by, margin, worst, metrics, where } = flags;
  const shown = await show({
    ...workspaceOptions(flags),
    runs: references,
    seed,
    by,
    margin,
    worst,
    metrics,
    where,
  });
  const text =
    flags.cases && !flags.json && !flags.csv && seed === undefined
      ? shown.runs.map(renderCases)
      : [];
  if (shown.kind !== "runs") {
    const applied = await (await import("./tune.ts")).appliedEarlier(shown, flags);
    return (await import("../present-study.ts")).presentStudy(shown, flags, {
      more: text,
      applied,
    });
  }
  const { runs, cases } = shown;
  if (cases === undefined) {
    await presentReview(shown, flags, { text });
    sayUnfinished(runs, flags);
    return;
  }
  const narrowed = runs.map((run, at) => ({ ...run, cases: [cases[at].record] }));
  if (flags.json || flags.csv) return presentReview({ ...shown, runs: narrowed }, flags);
  applyStrict(narrowed, flags);
  await print(
    cases
      .map(({ record, log, inputFile }, at) => renderCase(runs[at], record, log, inputFile))
      .join("\n"),
  );
}
