import { importRuns } from "../../peers/import.ts";
import { placeOptions } from "../follow.ts";
import type { Flags } from "../options.ts";
import { present } from "../present.ts";
import { openStore } from "../terminal.ts";

export default async function importCommand(paths: string[], flags: Flags): Promise<void> {
  const { objective, timeLimit: timeLimitMs } = flags;
  const runs = await importRuns({ ...placeOptions(flags), paths, objective, timeLimitMs });
  await present(openStore(flags), runs, flags);
}
