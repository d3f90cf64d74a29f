import { resume } from "../../runs/resume.ts";
import { readStudy } from "../../store/studies.ts";
import { follow, sayUnfinished } from "../follow.ts";
import type { Flags } from "../options.ts";
import { present } from "../present.ts";
import { openStore, say } from "../terminal.ts";

export default async function resumeCommand(references: string[], flags: Flags): Promise<void> {
  const runs = await follow(flags, (options) =>
    resume({
      ...options,
      runs: references,
      seeds: flags.seeds,
      onStart(started, cases) {
        if (cases === 0) say("Nothing is left to run. To add seeds: seedbed resume --seeds S");
        options.onStart?.(started, cases);
      },
    }),
  );
  const store = openStore(flags);
  const id =
    runs.length > 1 &&
    runs.every(({ header }) => header.study === runs[0].header.study) &&
    runs[0].header.study;
  const study = id ? readStudy(store, id) : null;
  if (study !== null)
    return (await import("../present-study.ts")).presentStudy({ study, runs }, flags);
  await present(store, runs, flags);
  sayUnfinished(runs, flags);
}
