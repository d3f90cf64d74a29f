import { score } from "../../operations/score.ts";
import type { Typed } from "../../options/commands.ts";
import type { Printing } from "../../options/shared.ts";
import { plain } from "../../views/format.ts";
import { EXIT } from "../exit-codes.ts";
import { isInteractive, print, printJson } from "../terminal.ts";

export default async function scoreCommand(
  options: Typed<"score">,
  printing: Printing,
): Promise<void> {
  const colour = isInteractive(process.stdout) && !printing.json;
  const scored = await score({ ...options, colour });
  const { verdict, metrics, message, drawing } = scored;
  if (verdict !== "OK") process.exitCode = EXIT.verdict;
  if (printing.json) return printJson(scored);
  if (printing.csv) {
    const { toCsv } = await import("../../views/csv.ts");
    const head = ["verdict", "score", "message", ...Object.keys(metrics)];
    return print(toCsv([head, [verdict, scored.score, message, ...Object.values(metrics)]]));
  }
  const details =
    message === null
      ? Object.entries(metrics).map(([name, value]) => `${name} = ${value}`)
      : [`Wrong answer: ${options.output}: ${message}`];
  await print(
    `${plain([`Score = ${scored.score ?? 0}`, ...details].join("\n"))}\n${drawing ?? ""}`,
  );
}
