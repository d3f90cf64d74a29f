import { report } from "../../report/report.ts";
import { writeDurably } from "../../store/atomic.ts";
import { placeOptions } from "../follow.ts";
import type { Flags } from "../options.ts";
import { say } from "../terminal.ts";

export default async function reportCommand(
  runs: string[],
  flags: Flags & { out: string },
): Promise<void> {
  const page = await report({ ...placeOptions(flags), runs });
  writeDurably(flags.out, page);
  say(`Wrote ${flags.out} (${(Buffer.byteLength(page) / 2 ** 20).toFixed(1)} MB).`);
}
