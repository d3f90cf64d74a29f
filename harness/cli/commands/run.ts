import type { SavedProfile } from "../../model/profile.ts";
import { run } from "../../operations/run/index.ts";
import type { Typed } from "../../options/commands.ts";
import type { Printing } from "../../options/shared.ts";
import { renderProfile } from "../../views/profile-table.ts";
import { follow, sayUnfinished } from "../follow.ts";
import { presentRuns } from "../present.ts";
import { print, printJson, say } from "../terminal.ts";

async function presentSame(run: string, { json, csv }: Printing): Promise<void> {
  if (json) return printJson({ runs: [], comparisons: [], sameAs: run });
  const answer =
    `Nothing to compare: your solver is the same program as run ${run}, with the same settings.\n` +
    "  Edit it first, or name another run from `seedbed list`.";
  return csv ? say(answer) : print(`${answer}\n`);
}

export default async function runCommand(options: Typed<"run">, printing: Printing): Promise<void> {
  const profiles: SavedProfile[] = [];
  let sameAs: string | undefined;
  const runs = await follow(printing, (progress) =>
    run({
      ...options,
      ...progress,
      onProfile: (profile) => void profiles.push(profile),
      onSame: (id) => {
        sameAs = id;
      },
    }),
  );
  if (sameAs !== undefined) return presentSame(sameAs, printing);
  await presentRuns(runs, options, printing, {
    json: options.profilesPrograms ? { profiles } : {},
    text: profiles.map(renderProfile),
  });
  sayUnfinished(runs, options);
}
