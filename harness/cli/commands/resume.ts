import { resume } from "../../runs/resume.ts";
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
  await present(openStore(flags), runs, flags);
  sayUnfinished(runs, flags);
}
