import { UsageError } from "../../errors.ts";
import { generate, writeInput } from "../../runs/single.ts";
import { inWorkspace } from "../../runs/workspace.ts";
import { chunksOf, textOf } from "../../store/payload.ts";
import { plural } from "../../views/format.ts";
import { placeOptions } from "../follow.ts";
import type { Flags } from "../options.ts";
import { print, printJson, say, write } from "../terminal.ts";

export default async function genCommand(flags: Flags & { out?: string }): Promise<void> {
  const { out, json, csv } = flags;
  await inWorkspace(placeOptions(flags), async (workspace) => {
    const seeds = await workspace.seeds(flags.seeds);
    if (out === undefined && !json && !csv && seeds.length > 1) {
      throw new UsageError("give one seed (--seeds 7), or a folder for several (--out in)");
    }
    const rows: Record<string, string | null>[] = [];
    for await (const input of generate(workspace, seeds)) {
      const { seed, hash: inputHash, data } = input;
      if (out !== undefined) rows.push({ seed, inputHash, file: writeInput(input, out) });
      else if (json || csv) rows.push({ seed, inputHash, input: textOf(data) });
      else for (const chunk of chunksOf(data)) await write(chunk);
    }
    if (json) return printJson({ inputs: rows });
    if (csv) {
      const { toCsv } = await import("../../views/csv.ts");
      return print(toCsv([Object.keys(rows[0]), ...rows.map(Object.values)]));
    }
    if (out !== undefined) say(`Wrote ${plural(rows.length, "input")} to ${out}`);
  });
}
