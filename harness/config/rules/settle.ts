/** Decides the rules from sources that may disagree. What the user gives wins; what is found must agree. */

import type { KnownRules, RuleSource } from "./rules.ts";
import { firstOfEach, RULE_FORMS, RULE_NAMES } from "./rules.ts";

export interface Settled {
  known: KnownRules;
  /** A sentence for each disagreement. */
  conflicts: string[];
}

export function shareContest(a: RuleSource, b: RuleSource): boolean {
  return a.contests?.some((id) => b.contests?.includes(id)) === true;
}

/** How two sources disagree; undefined if they do not. */
function conflictOf(a: RuleSource, b: RuleSource): string | undefined {
  const [ofA, ofB] = [a, b].map(({ contests = [] }) => contests.join(", "));
  if (ofA !== "" && ofB !== "" && !shareContest(a, b))
    return `The contest is ${ofA} by ${a.name}, but ${ofB} by ${b.name}.`;
  for (const { title, format } of Object.values(RULE_FORMS)) {
    const [first, second] = [format(a.rules), format(b.rules)];
    if (first !== undefined && second !== undefined && first !== second)
      return `The ${title} is ${first} by ${a.name}, but ${second} by ${b.name}.`;
  }
  return undefined;
}

/**
 * Sources that disagree in one thing may be about different contests. So then a rule is known only
 * if each of them tells it, and tells the same.
 */
function agreed(found: readonly RuleSource[]): Settled {
  const pairs = found.flatMap((a, at) => found.slice(at + 1).map((b) => [a, b] as const));
  const conflicting = pairs.filter(([a, b]) => conflictOf(a, b) !== undefined);
  const known = firstOfEach(found);
  for (const name of RULE_NAMES)
    if (conflicting.flat().some(({ rules }) => rules[name] !== known[name]?.rules[name]))
      known[name] = undefined;
  return { known, conflicts: conflicting.flatMap(([a, b]) => conflictOf(a, b) ?? []) };
}

/** Both lists have the most trusted source first. `statement` is the one of `given` that describes a whole contest. */
export function settle(
  given: readonly RuleSource[],
  found: readonly RuleSource[],
  statement?: RuleSource,
): Settled {
  const ofStatement = (source: RuleSource): string | undefined =>
    statement && conflictOf(statement, source);
  const { known, conflicts } = agreed(found.filter((source) => ofStatement(source) === undefined));
  const ofUser = firstOfEach(given);
  for (const name of RULE_NAMES) known[name] = ofUser[name] ?? known[name];
  return { known, conflicts: [...found.flatMap((each) => ofStatement(each) ?? []), ...conflicts] };
}
