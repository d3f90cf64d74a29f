/** The rules of a contest that decide how runs are compared, and how a config writes them. */

import type { RuleName, Rules } from "../../model/contest-rules.ts";
import { UsageError } from "../../model/errors.ts";
import { CONTEST_SCALES } from "../../model/scale.ts";
import { formatLimit, parseDuration, parseSize } from "../../model/units.ts";

/** Something that tells rules: a flag, a statement, a tester. */
export interface RuleSource {
  /** What the user knows it by, such as a file's name. */
  name: string;
  rules: Rules;
  /** The ids of the contests that it names, such as `ahc031`. */
  contests?: string[];
  /** Whether it is the user's own word: a flag or an answer. */
  isGiven?: boolean;
}

/** The source that decides each rule. A rule with none is unknown. */
export type KnownRules = Partial<Record<RuleName, RuleSource>>;

interface RuleForm {
  title: string;
  key: string;
  flag: string;
  /** The values that it takes. */
  hint: string;
  /** Reads a value as a person types it. */
  parse(text: string): Rules;
  /** The value as the config writes it. */
  format(rules: Rules): string | undefined;
}

function oneOf<Name extends string>(names: readonly Name[], text: string): Name {
  const found = names.find((name) => name === text.toLowerCase());
  if (found !== undefined) return found;
  throw new UsageError(`expected ${names.join(" or ")}; found "${text}"`);
}

export const RULE_FORMS: Record<RuleName, RuleForm> = {
  objective: {
    title: "objective",
    key: "objective",
    flag: "--objective",
    hint: "max if a higher score is better, min if a lower one is",
    parse: (text) => ({ objective: oneOf(["max", "min"], text) }),
    format: ({ objective }) => objective,
  },
  scale: {
    title: "scale",
    key: "scale",
    flag: "--scale",
    hint: "whether the contest adds up raw, relative or rank scores",
    parse: (text) => ({ scale: oneOf(CONTEST_SCALES, text) }),
    format: ({ scale }) => scale,
  },
  timeLimitMs: {
    title: "time limit",
    key: "time_limit",
    flag: "--time-limit",
    hint: "for one case, with the unit s or ms",
    parse: (text) => ({ timeLimitMs: parseDuration(text.replace(/sec(onds?)?$|秒$/i, "s")) }),
    format: ({ timeLimitMs }) => (timeLimitMs === undefined ? undefined : formatLimit(timeLimitMs)),
  },
  memoryLimitMb: {
    title: "memory limit",
    key: "memory_limit",
    flag: "--memory-limit",
    hint: "for one case, with the unit MB or GB",
    parse: (text) => ({ memoryLimitMb: parseSize(text.replace(/(?<=[mg])[ei]gabytes?$/i, "B")) }),
    format: ({ memoryLimitMb }) => (memoryLimitMb === undefined ? undefined : `${memoryLimitMb}MB`),
  },
};

export const RULE_NAMES = Object.keys(RULE_FORMS) as RuleName[];

/** Each rule is taken from the first source that has it. */
export function firstOfEach(sources: readonly RuleSource[]): KnownRules {
  const known: KnownRules = {};
  for (const name of RULE_NAMES)
    known[name] = sources.find(({ rules }) => rules[name] !== undefined);
  return known;
}

/** The rules whose flags, or options, are set. */
export function flagSources(options: Rules): RuleSource[] {
  return RULE_NAMES.map((name) => ({
    name: RULE_FORMS[name].flag,
    rules: { [name]: options[name] },
    isGiven: true,
  }));
}
