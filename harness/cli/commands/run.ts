import { run } from "../../runs/run.ts";
import { follow, limitOptions, sayUnfinished } from "../follow.ts";
import type { Flags } from "../options.ts";
import { present } from "../present.ts";
import { openStore } from "../terminal.ts";

export default async function runCommand(solvers: string[], flags: Flags): Promise<void> {
  const { seeds, note } = flags;
  const runs = await follow(flags, (options) =>
    run({ ...options, ...limitOptions(flags), solvers, seeds, note }),
  );
  await present(openStore(flags), runs, flags);
  sayUnfinished(runs, flags);
}
