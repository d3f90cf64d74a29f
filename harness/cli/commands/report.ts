import { report } from "../../report/report.ts";
import type { Flags } from "../options.ts";
import { say, workspaceOptions } from "../terminal.ts";

export default async function reportCommand(
  runs: string[],
  { out, force, ...flags }: Flags & { out: string; force?: boolean },
): Promise<void> {
  const page = await report({ ...workspaceOptions(flags), runs, out, force });
  say(`Wrote ${out} (${(Buffer.byteLength(page) / 2 ** 20).toFixed(1)} MB).`);
}
