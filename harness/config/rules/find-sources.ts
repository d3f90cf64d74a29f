/** Finds what tells the contest's rules in a folder. */

import { basename, posix, resolve } from "node:path";
import type { Rules } from "../../model/contest-rules.ts";
import { at, UsageError } from "../../model/errors.ts";
import type { SourceFolder } from "../../programs/languages/source-folder.ts";
import { groupBy } from "../../statistics/scores.ts";
import { readTextFile } from "../../system/files/read-file.ts";
import { contestsLinked, contestsNamed } from "./contest-ids.ts";
import { PAST_CONTESTS } from "./past-contests.ts";
import type { RuleSource } from "./rules.ts";
import { RULE_NAMES } from "./rules.ts";
import { readStatement } from "./statement.ts";

const DOCUMENT = /(^|\/)[^./]+$|\.(x?html?|md|markdown|te?xt)$/i;
const OLD_FOLDER = /^(old|past|prev|archive|backup|bak|trash)/i;
/** A subfolder with more documents than this holds inputs, answers or logs. */
const MAX_DOCUMENTS = 30;
const MAX_STATEMENT_MB = 16;

const hasRules = (rules: Rules): boolean => RULE_NAMES.some((name) => rules[name] !== undefined);

function sourceOf(name: string, text: string, rules: Rules): RuleSource {
  const linked = contestsLinked(text);
  return { name, rules, contests: linked.length > 0 ? linked : contestsNamed(`${name}\n${text}`) };
}

/** The file of `--statement`. */
export function givenStatement(path: string): RuleSource {
  const text = at("--statement", () => {
    if (/\.pdf$/i.test(path))
      throw new UsageError(`${path} is a PDF; save the statement as HTML or as text`);
    return readTextFile(path, MAX_STATEMENT_MB);
  });
  return sourceOf(path, text, readStatement(text).rules);
}

/** The statements in the top folder, and in those directly below it. */
export function savedStatements(folder: SourceFolder): RuleSource[] {
  const files = [...groupBy(folder.matching(DOCUMENT), (file) => posix.dirname(file))].flatMap(
    ([home, own]) => {
      const isOtherWork = OLD_FOLDER.test(home) || contestsNamed(home).length > 0;
      const isAside = home.includes("/") || isOtherWork || own.length > MAX_DOCUMENTS;
      return home === "." || !isAside ? own : [];
    },
  );
  return files.flatMap((file) => {
    const text = folder.text(file);
    if (text.includes("\0")) return [];
    const { rules, isStatement } = readStatement(text);
    return isStatement ? sourceOf(file, text, rules) : [];
  });
}

/** What the tools' READMEs state themselves. One in the top folder may be the user's notes, and is not read. */
export function readmeSources(folder: SourceFolder, readmes: readonly string[]): RuleSource[] {
  return readmes
    .filter((file) => posix.dirname(file) !== ".")
    .map((file) => ({ name: file, rules: readStatement(folder.text(file)).rules }))
    .filter(({ rules }) => hasRules(rules));
}

/** The contest that the tools' READMEs link to. Its rules are known if it is one past contest. */
export function toolsContest(folder: SourceFolder, readmes: readonly string[]): RuleSource | null {
  const readme = readmes.findLast((file) => contestsLinked(folder.text(file)).length > 0);
  if (readme === undefined) return null;
  const text = readmes.map((file) => folder.text(file)).join("\n");
  const contests = [...new Set([...contestsLinked(text), ...contestsNamed(text)])];
  const rules = contests.length === 1 ? PAST_CONTESTS[contests[0]] : undefined;
  return rules === undefined
    ? { name: readme, rules: {}, contests }
    : { name: `the table of past contests (${readme} links to ${contests[0]})`, rules, contests };
}

/** A folder's name tells no rule, but it can show that a source is about another contest. */
export function folderContest({ root }: SourceFolder): RuleSource {
  return { name: "the folder's name", rules: {}, contests: contestsNamed(basename(resolve(root))) };
}
