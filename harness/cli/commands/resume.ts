import { resume } from "../../operations/resume.ts";
import { follow, sayUnfinished } from "../follow.ts";
import type { Flags } from "../options.ts";
import { present } from "../present.ts";
import { say, warn, workspaceOptions } from "../terminal.ts";

export default async function resumeCommand(references: string[], flags: Flags): Promise<void> {
  const runs = await follow(flags, (options) =>
    resume({
      ...options,
      runs: references,
      seeds: flags.seeds,
      onStart(started, cases) {
        if (cases === 0 && !flags.apply)
          say("Nothing is left to run. To add seeds: seedbed resume --seeds S");
        options.onStart?.(started, cases);
      },
    }),
  );
  const study = runs[0]?.header.study;
  const isWholeStudy =
    study !== undefined && runs.length > 1 && runs.every(({ header }) => header.study === study);
  const found = isWholeStudy
    ? await (await import("../../operations/review.ts")).reviewStoredStudy(
        study,
        workspaceOptions(flags),
      )
    : null;
  if (found?.kind === "tune") return (await import("./tune.ts")).endTuning(found, flags);
  if (flags.apply) warn("--apply is used only for a tuning.");
  if (found !== null) return (await import("../present-study.ts")).presentStudy(found, flags);
  await present(runs, flags);
  sayUnfinished(runs, flags);
}
