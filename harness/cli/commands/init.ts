import type { Question } from "../../model/contest-rules.ts";
import { init } from "../../operations/init.ts";
import type { Typed } from "../../options/commands.ts";
import type { Printing } from "../../options/shared.ts";
import { renderInitSummary } from "../../views/findings.ts";
import { plain } from "../../views/format.ts";
import { Asker } from "../ask.ts";
import { print, say } from "../terminal.ts";

const MAX_CHOICES = 20;

async function askForSolver(asker: Asker, solvers: string[]): Promise<number> {
  const shown = solvers.slice(0, MAX_CHOICES).map((text, place) => `  ${place + 1}. ${text}`);
  const placeOf = (answer: string): number => Number(answer.trim() || 1) - 1;
  const answer = await asker.ask(
    ["There are several solvers:", ...shown].join("\n"),
    "Which one is `main`? Type its number, or press Enter for 1: ",
    (typed) => (placeOf(typed) in shown ? null : `expected a number from 1 to ${shown.length}`),
  );
  return placeOf(answer);
}

function askForRule(asker: Asker, { text, faultOf }: Question): Promise<string> {
  return asker.ask(text, "Type it, or press Enter if you do not know: ", faultOf);
}

export default async function initCommand(
  options: Typed<"init">,
  { verbose }: Printing,
): Promise<void> {
  const asker = Asker.atTerminal();
  const written = await init({
    ...options,
    onChoice: asker && ((solvers) => askForSolver(asker, solvers)),
    onQuestion: asker && ((question) => askForRule(asker, question)),
  }).finally(() => asker?.close());
  say(renderInitSummary(written));
  if (verbose) await print(`\n${plain(written.config)}`);
}
