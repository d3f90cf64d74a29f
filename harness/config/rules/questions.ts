/** Asks the user for the rules that no source tells. */

import type { OnQuestion, RuleName } from "../../model/contest-rules.ts";
import { at, UsageError } from "../../model/errors.ts";
import type { KnownRules } from "./rules.ts";
import { RULE_FORMS, RULE_NAMES } from "./rules.ts";

/** Japanese keyboards also type wide letters and digits. */
const tidy = (answer: string): string => answer.normalize("NFKC").trim();

function faultOf(rule: RuleName, answer: string): string | null {
  try {
    if (tidy(answer) !== "") RULE_FORMS[rule].parse(tidy(answer));
    return null;
  } catch (error) {
    if (error instanceof UsageError) return error.message;
    throw error;
  }
}

export async function withAnswers(known: KnownRules, ask: OnQuestion): Promise<KnownRules> {
  const all = { ...known };
  for (const rule of RULE_NAMES.filter((name) => known[name] === undefined)) {
    const { title, hint, parse } = RULE_FORMS[rule];
    const text = `What is the ${title}? (${hint})`;
    const typed = await ask({ rule, text, faultOf: (answer) => faultOf(rule, answer) });
    const answer = tidy(String(typed ?? ""));
    if (answer === "") continue;
    const rules = at(`the ${title}`, () => parse(answer));
    all[rule] = { name: "your answer", rules, isGiven: true };
  }
  return all;
}
