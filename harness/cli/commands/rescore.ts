import { rescore } from "../../operations/rescore.ts";
import type { Typed } from "../../options/commands.ts";
import type { Printing } from "../../options/shared.ts";
import { sum } from "../../statistics/scores.ts";
import { plural } from "../../views/format.ts";
import { presentRuns } from "../present.ts";
import { say } from "../terminal.ts";

export default async function rescoreCommand(
  options: Typed<"rescore">,
  printing: Printing,
): Promise<void> {
  const results = await rescore(options);
  const altered = results.filter(({ changed }) => changed > 0);
  const cases = sum(results.map(({ run }) => run.cases.length));
  const changes = sum(altered.map(({ changed }) => changed));
  const answer = [
    `${changes} of ${plural(cases, "result")} changed`,
    ...(results.length === 1 ? [] : altered).map(
      ({ run: { header }, changed }) => `  ${changed} in ${header.label} (${header.id})`,
    ),
  ];
  const runs = results.map(({ run }) => run);
  await presentRuns(runs, options, printing, { answer });
  if (printing.json || printing.csv) say(answer.join("\n"));
}
