import type { SavedProfile } from "../../model/profile.ts";
import { run } from "../../operations/run/index.ts";
import type { Typed } from "../../options/commands.ts";
import type { Printing } from "../../options/shared.ts";
import { renderProfile } from "../../views/profile-table.ts";
import { follow, sayUnfinished } from "../follow.ts";
import { presentRuns } from "../present.ts";

export default async function runCommand(options: Typed<"run">, printing: Printing): Promise<void> {
  const profiles: SavedProfile[] = [];
  const runs = await follow(printing, (progress) =>
    run({ ...options, ...progress, onProfile: (profile) => void profiles.push(profile) }),
  );
  await presentRuns(runs, options, printing, {
    json: options.profilesPrograms ? { profiles } : {},
    text: profiles.map(renderProfile),
  });
  sayUnfinished(runs, options);
}
