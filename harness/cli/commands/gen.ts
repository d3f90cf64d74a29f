import { UsageError } from "../../model/errors.ts";
import { gen } from "../../operations/gen.ts";
import type { Typed } from "../../options/commands.ts";
import type { Printing } from "../../options/shared.ts";
import { plural } from "../../views/format.ts";
import { print, printJson, say, write } from "../terminal.ts";

export default async function genCommand(
  options: Typed<"gen">,
  { json, csv }: Printing,
): Promise<void> {
  const { out } = options;
  const onStart = (chosen: readonly string[]): void => {
    if (out === undefined && !json && !csv && chosen.length > 1)
      throw new UsageError("give one seed (--seeds 7), or a folder for several (--out in)");
  };
  const made = await gen({ ...options, onStart });
  if (!json && !csv)
    return out === undefined
      ? write(made[0].data ?? "")
      : say(`Wrote ${plural(made.length, "input")} to ${out}`);
  const rows = made.map(({ data, ...rest }) =>
    data === undefined ? rest : { ...rest, input: String(data) },
  );
  if (json) return printJson({ inputs: rows });
  const { toCsv } = await import("../../views/csv.ts");
  return print(toCsv([Object.keys(rows[0]), ...rows.map(Object.values)]));
}
