import { resume } from "../../operations/resume/index.ts";
import type { Typed } from "../../options/commands.ts";
import type { Printing } from "../../options/shared.ts";
import { follow, sayUnfinished } from "../follow.ts";
import { presentRuns } from "../present.ts";
import { presentingStudy } from "../present-study.ts";
import { say } from "../terminal.ts";

export default async function resumeCommand(
  options: Typed<"resume">,
  printing: Printing,
): Promise<void> {
  const runs = await presentingStudy(options, printing, (callbacks) =>
    follow(printing, (progress) =>
      resume({
        ...options,
        ...callbacks,
        ...progress,
        onStart(started, cases) {
          if (cases === 0 && !options.apply)
            say("Nothing is left to run. To add seeds: seedbed resume --seeds S");
          progress.onStart?.(started, cases);
        },
      }),
    ),
  );
  if (runs === null) return;
  await presentRuns(runs, options, printing);
  sayUnfinished(runs, options);
}
