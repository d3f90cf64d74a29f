import { relative } from "node:path";
import type { Run } from "../../model/run.ts";
import type { WatchedRun } from "../../operations/watch.ts";
import { watch } from "../../operations/watch.ts";
import { comparisonWarnings, sentence } from "../../views/comparison.ts";
import { paragraph } from "../../views/table.ts";
import { follow } from "../follow.ts";
import type { Flags } from "../options.ts";
import { present } from "../present.ts";
import { forgetWarnings, limitOptions, print, say, warn } from "../terminal.ts";

const WAITING = "Waiting for a save. Ctrl-C ends this.";

async function presentWatched({ run, best }: WatchedRun, flags: Flags): Promise<void> {
  await present([run], flags, { json: { comparisons: best === null ? [] : [best.comparison] } });
  if (best === null || flags.json) return;
  const label = (own: Run, text: string): Run => ({
    ...own,
    header: { ...own.header, label: text },
  });
  const runs = [label(best.run, `the best run, ${best.run.header.id}`), label(run, "The new code")];
  await print(paragraph(sentence(runs, best.comparison)));
  comparisonWarnings([best.run, run], [{ ...best.comparison, dominant: [] }]).forEach(warn);
}

export default function watchCommand(solver: string | undefined, flags: Flags): Promise<void> {
  const { seeds, where, note } = flags;
  return follow(flags, (options, endProgress) =>
    watch({
      ...options,
      ...limitOptions(flags),
      solver,
      seeds,
      where,
      note,
      async onRun(watched) {
        endProgress();
        await presentWatched(watched, flags);
        say(WAITING);
      },
      onError(error) {
        endProgress();
        say(`error: ${error.message}\n${WAITING}`);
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
