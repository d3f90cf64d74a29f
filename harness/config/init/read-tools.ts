/** Reads from the tools and their README how they are called and what they print. */

import type { Tool } from "./tool.ts";

const USUAL_LABEL = "Score = ";
/** A label before a constant 0 or -1 does not count: that is a refusal, which may have kept another form. */
const LABEL_IN_CODE =
  /(?:["'`]|echo )((?:\w+ )?(?:score|cost)(?: \w+)? ?[=:] ?)(?=[{%$"'`\d])(?!(?:0|-1)["']|\{\}", ?0\))/gi;
const PRINTS_BARE_SCORE = /(println!\("\{\}", ?|println!\("\{|\bprint\()\w*(score|cost)/i;

/** The words before the score: empty if the tool prints a bare number, and null if it is not seen to print a score. */
export function scoreLabelOf({ code, library, isCompiled }: Tool): string | null {
  if (isCompiled)
    return ["Total Cost = ", USUAL_LABEL].find((label) => code.includes(label)) ?? null;
  const printedByLibrary =
    code.length < 200 || code.includes("exec(")
      ? (library.match(/e?println!\(.*/g) ?? []).join("\n")
      : "";
  for (const text of [code, printedByLibrary]) {
    const labels = [...text.matchAll(LABEL_IN_CODE)].map(([, label]) =>
      label.endsWith(" =") ? `${label} ` : label,
    );
    if (labels.some((label) => /^Score ?= ?$/.test(label))) return USUAL_LABEL;
    if (labels.length > 0) return labels[labels.length - 1];
    if (PRINTS_BARE_SCORE.test(text)) return "";
  }
  return null;
}

/** The label that a README gives the score, for tools that do not show it themselves. */
export function scoreLabelIn(readme: string): string | null {
  return /[`"'「>]((?:[A-Z]\w* )?(?:Score|Cost) ?[=:] )/.exec(readme)?.[1] ?? null;
}

/** The scores that the tool prints as constants, which are its refusals. */
export function constantScores({ code }: Tool): number[] {
  const found = code.matchAll(/(?:score|cost) ?[=:] ?(?:\{\}", ?|", ?)?(0|-1)(?=\\n|["'\n);])/gi);
  const printed = [...found].filter(({ index }) =>
    /(["'`]|echo |\\n)(\w+ )?$/.test(code.slice(Math.max(index - 20, 0), index)),
  );
  return [...new Set(printed.map(([, score]) => Number(score)))];
}

/** Whether the tool prints its score as `1,234,567`. */
export function groupsThousands({ code, isCompiled }: Tool): boolean {
  return (
    !isCompiled &&
    /(score|cost) ?[=:] ?(\{[^}]*:,|\{\}", ?[\w.:]*(comma|separat|thousand|to_formatted))/i.test(
      code,
    )
  );
}

export function isUsualLabel(label: string): boolean {
  return label === USUAL_LABEL;
}

export function takesInputPath({ code }: Tool, readme: string): boolean {
  const usage =
    /<input\w*> <command>|\btester(\.\w+)?(\s+--)?\s+<?in(put)?[\w./]*>?\s+<?(cmd|command|\.\/)/i;
  return usage.test(code) || usage.test(readme);
}

const SCORER_WORDS: [RegExp, string][] = [
  [/seed/i, "{seed}"],
  [/^(tester.)?in/i, "{input}"],
  [/^(tester.)?(out|ans|sol)/i, "{output}"],
];

/** What follows the scorer's command, by its usage line. An unknown argument stays as `<name>`. */
export function scorerArguments({ code }: Tool): string[] {
  const names = [
    ...(/Usage: \S+((?: <[^<>]+>)+)/i.exec(code)?.[1] ?? "").matchAll(/<([^<>]+)>/g),
  ].map(([, name]) => name);
  const words = names.map((name) => SCORER_WORDS.find(([pattern]) => pattern.test(name))?.[1]);
  return words.includes("{input}") && words.includes("{output}")
    ? words.map((word, at) => word ?? `<${names[at]}>`)
    : ["{input}", "{output}"];
}

/** What follows the generator's command. */
export function generatorArguments({ code, isCompiled, cargo }: Tool, readme: string): string[] {
  const call =
    /\bgen(?:erat(?:e|or))?(?:\.\w+)?(?: --)? +(< *)?seeds?\.txt((?: +[\w.]+)*) *$/m.exec(readme);
  const onlyReadsStdin =
    !isCompiled &&
    /stdin|\bread \w/.test(code) &&
    !/\bargv\b|argparse|args\(\)|\bclap\b|\$\{?1/.test(code);
  if (call?.[1] !== undefined || onlyReadsStdin) return ["<", "{seeds}"];
  if (call !== null) return ["{seeds}", ...call[2].split(" ").filter(Boolean)];
  const takesList = isCompiled || cargo !== undefined || /seeds|["' ]in[/"']/.test(code);
  return [takesList ? "{seeds}" : "{seed}"];
}
