import { scoreFiles } from "../../runs/single.ts";
import { inWorkspace } from "../../runs/workspace.ts";
import { plain } from "../../views/format.ts";
import { EXIT } from "../exit-codes.ts";
import { placeOptions } from "../follow.ts";
import type { Flags } from "../options.ts";
import { isInteractive, print, printJson } from "../terminal.ts";

export default async function scoreCommand(
  input: string,
  output: string,
  flags: Flags & { draw?: boolean },
): Promise<void> {
  const draw = flags.draw ? { colour: isInteractive(process.stdout) && !flags.json } : undefined;
  const scored = await inWorkspace(placeOptions(flags), (workspace) =>
    scoreFiles(workspace, input, output, draw),
  );
  const { verdict, score, metrics, message, drawing } = scored;
  if (verdict !== "OK") process.exitCode = EXIT.verdict;
  if (flags.json) return printJson(scored);
  if (flags.csv) {
    const { toCsv } = await import("../../views/csv.ts");
    const head = ["verdict", "score", "message", ...Object.keys(metrics)];
    return print(toCsv([head, [verdict, score, message, ...Object.values(metrics)]]));
  }
  const details =
    message === null
      ? Object.entries(metrics).map(([name, value]) => `${name} = ${value}`)
      : [`Wrong answer: ${output}: ${message}`];
  await print(`${plain([`Score = ${score ?? 0}`, ...details].join("\n"))}\n${drawing ?? ""}`);
}
