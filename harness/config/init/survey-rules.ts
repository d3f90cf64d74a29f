/** Collects a contest's rules for `init`, and tells the user where each came from. */

import type { RuleName } from "../../model/contest-rules.ts";
import type { FolderFinding } from "../../model/folder-finding.ts";
import type { SourceFolder } from "../../programs/languages/source-folder.ts";
import {
  folderContest,
  readmeSources,
  savedStatements,
  toolsContest,
} from "../rules/find-sources.ts";
import type { KnownRules, RuleSource } from "../rules/rules.ts";
import { RULE_FORMS, RULE_NAMES } from "../rules/rules.ts";
import { settle, shareContest } from "../rules/settle.ts";
import type { Contest } from "./survey-contest.ts";

const MAX_CONFLICTS = 5;

export interface SurveyedRules {
  known: KnownRules;
  /** Whether there is a statement, and so a contest, even if there are no tools. */
  hasStatement: boolean;
  findings: FolderFinding[];
}

/** Without the rules that the statements tell: the table is only a copy of those. */
function besideStatements(table: RuleSource, statements: readonly RuleSource[]): RuleSource {
  const rules = { ...table.rules };
  for (const name of RULE_NAMES)
    if (statements.some((statement) => statement.rules[name] !== undefined)) delete rules[name];
  return { ...table, rules };
}

/** `given` are the user's own sources, the most trusted first. `statement` is the one from `--statement`. */
export function surveyRules(
  folder: SourceFolder,
  contest: Contest,
  given: readonly RuleSource[],
  statement: RuleSource | undefined,
): SurveyedRules {
  const { readmes = [], testerRules, printsCost } = contest;
  const saved = statement === undefined ? savedStatements(folder) : [];
  const tools = toolsContest(folder, readmes);
  // If a statement is of the tools' contest, those of other contests are left from earlier work.
  const ofTools = saved.filter((each) => tools !== null && shareContest(each, tools));
  const foreign = saved.filter(
    (each) => ofTools.length > 0 && !ofTools.includes(each) && each.contests?.length,
  );
  const found = [
    ...saved.filter((each) => !foreign.includes(each)),
    ...readmeSources(folder, readmes),
    ...(testerRules === undefined ? [] : [testerRules]),
    ...(tools === null ? [] : [besideStatements(tools, ofTools)]),
    folderContest(folder),
  ];
  const { known, conflicts } = settle(given, found, statement);
  const { objective } = known;
  if (printsCost && objective?.rules.objective === "max" && !given.includes(objective)) {
    conflicts.push(`The objective is max by ${objective.name}, but the tools print a cost.`);
    known.objective = undefined;
  }
  const isSilent =
    statement !== undefined && RULE_NAMES.every((name) => statement.rules[name] === undefined);
  const findings: FolderFinding[] = [
    ...foreign.map(({ name }) => `${name}, the statement of another contest`),
    ...(isSilent ? [`${statement.name}: it has no phrase that init knows for a rule`] : []),
  ].map((text) => ({ kind: "passed over", text }));
  findings.push(
    ...conflicts.slice(0, MAX_CONFLICTS).map((text): FolderFinding => ({ kind: "check", text })),
  );
  return { known, hasStatement: statement !== undefined || saved.length > 0, findings };
}

/** A line for each rule that is known, and for each of `wanted` that is not. */
export function ruleFindings(known: KnownRules, wanted: readonly RuleName[]): FolderFinding[] {
  return RULE_NAMES.flatMap((name): FolderFinding[] => {
    const { title, flag, hint, format } = RULE_FORMS[name];
    const source = known[name];
    if (source !== undefined)
      return [
        { kind: "found", text: `the ${title}: ${format(source.rules)}, from ${source.name}` },
      ];
    const text = `the ${title}. Give it with ${flag} (${hint})`;
    return wanted.includes(name) ? [{ kind: "missed", text }] : [];
  });
}
