import { relative } from "node:path";
import type { Run } from "../../model/run.ts";
import { watch } from "../../operations/watch.ts";
import type { Typed } from "../../options/commands.ts";
import type { CommonOptions, Printing } from "../../options/shared.ts";
import type { WatchedRun } from "../../statistics/review.ts";
import { comparisonWarnings } from "../../views/comparison.ts";
import { conclusionLines } from "../../views/conclusion.ts";
import { conditionWarnings } from "../../views/conditions.ts";
import { reportError } from "../failure.ts";
import { follow } from "../follow.ts";
import { presentRuns } from "../present.ts";
import { forgetWarnings, say, warn } from "../terminal.ts";

const WAITING = "Waiting for a save. Ctrl-C ends this.";

async function presentWatched(
  { run, best }: WatchedRun,
  options: CommonOptions,
  printing: Printing,
): Promise<void> {
  if (best === null) return presentRuns([run], options, printing, { json: { comparisons: [] } });
  const named = (own: Run, label: string): Run => ({ ...own, header: { ...own.header, label } });
  const runs = [
    named(best.run, `the best run (${best.run.header.id})`),
    named(run, "The new code"),
  ];
  await presentRuns([run], options, printing, {
    json: { comparisons: [best.comparison] },
    answer: conclusionLines(runs, best.comparison, printing.verbose),
  });
  [...comparisonWarnings(runs, [best.comparison]), ...conditionWarnings(runs)].forEach(warn);
}

export default async function watchCommand(
  options: Typed<"watch">,
  printing: Printing,
): Promise<void> {
  return follow(printing, (progress, endProgress) =>
    watch({
      ...options,
      ...progress,
      async onRun(watched) {
        endProgress();
        await presentWatched(watched, options, printing);
        say(WAITING);
      },
      onError(error) {
        endProgress();
        reportError(error, printing.json);
        say(WAITING);
      },
      onChange(files, abandoned) {
        endProgress();
        forgetWarnings();
        const names = files.map((file) => relative(".", file)).join(", ");
        say(
          `\n── ${new Date().toTimeString().slice(0, 8)} ${names} changed${abandoned ? "; the run that was under way is abandoned" : ""} ──`,
        );
      },
    }),
  );
}
