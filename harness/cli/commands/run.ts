import { run } from "../../runs/run.ts";
import { follow, limitOptions, sayUnfinished } from "../follow.ts";
import type { Flags } from "../options.ts";
import { present } from "../present.ts";
import { Profiles } from "../profiles.ts";
import { openStore, warn } from "../terminal.ts";

export default async function runCommand(
  solvers: string[],
  flags: Flags & { profile?: boolean; untilDecided?: boolean },
): Promise<void> {
  const { seeds, where, note, untilDecided, tolerance } = flags;
  const own = { solvers, seeds, where, note, untilDecided, tolerance };
  const store = openStore(flags);
  const profiles = flags.profile ? new Profiles(store) : undefined;
  const runs = await follow(flags, (options) =>
    run({ ...options, ...limitOptions(flags), ...own, onProfile: profiles?.add }),
  );
  if (profiles === undefined) {
    await present(store, runs, flags);
  } else {
    const { renderProfile } = await import("../../views/profile-table.ts");
    const saved = runs.flatMap(({ header }) => profiles.save(header) ?? []);
    await present(store, runs, flags, {
      json: { profiles: saved },
      text: saved.map(renderProfile),
    });
    if (saved.length < runs.length)
      warn("only cases of a .ts or .js solver that return are profiled.");
  }
  sayUnfinished(runs, flags);
}
