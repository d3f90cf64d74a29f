import { readFileSync } from "node:fs";
import { init } from "../../config/init.ts";
import { plain } from "../../views/format.ts";
import type { Flags } from "../options.ts";
import { print, say } from "../terminal.ts";

export default async function initCommand({ config, objective, timeLimit }: Flags): Promise<void> {
  const files = init({ config, objective, timeLimitMs: timeLimit });
  await print(plain(readFileSync(files[0], "utf8")));
  say(`\nWrote ${files.join(" and ")}. Check the config, then: seedbed run`);
}
