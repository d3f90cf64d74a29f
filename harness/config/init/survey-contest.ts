/** Works out the `[problem]` of a folder from its tools and inputs. */

import { posix } from "node:path";
import type { OnQuestion } from "../../model/contest-rules.ts";
import type { FolderFinding } from "../../model/folder-finding.ts";
import { patternAfter } from "../../model/score-pattern.ts";
import type { Command } from "../../model/task.ts";
import type { SourceFolder } from "../../programs/languages/source-folder.ts";
import { stemOf } from "../../programs/languages/source-folder.ts";
import { groupBy } from "../../statistics/scores.ts";
import { contestsLinked } from "../rules/contest-ids.ts";
import type { RuleSource } from "../rules/rules.ts";
import { findInputs } from "./find-inputs.ts";
import { findTools, isHomeMade } from "./find-tools.ts";
import {
  constantScores,
  generatorArguments,
  groupsThousands,
  isUsualLabel,
  scoreLabelIn,
  scoreLabelOf,
  scorerArguments,
  takesInputPath,
} from "./read-tools.ts";
import { tomlLine } from "./toml-line.ts";
import type { Role, Tool } from "./tool.ts";

export interface Contest {
  build: Command[];
  inputs?: string;
  generate?: Command;
  tester?: Command;
  score?: Command;
  vis?: Command;
  scorePattern?: string;
  /** Whether the tools call the score a cost. */
  printsCost?: boolean;
  /** The score of a wrong answer, if it is known. */
  invalidScore?: number;
  /** The files of the tools' README. */
  readmes?: string[];
  /** What Topcoder's tester has answered. */
  testerRules?: RuleSource;
  /** For Topcoder: the problem's name, which its solvers usually have too. */
  topcoder?: string;
  /** The files that have a tool's name, and so are no solvers. */
  toolFiles: string[];
  findings: FolderFinding[];
}

const KEYS: Record<Role, string> = { generator: "generate", tester: "tester", scorer: "score" };

function readmesIn(folder: SourceFolder, home: string | undefined): string[] {
  return folder
    .matching(/(^|\/)readme[^/]*\.(md|html|txt)$/i)
    .filter((file) => posix.dirname(file) === home);
}

function readmeText(folder: SourceFolder, files: readonly string[]): string {
  const text = files.map((file) => folder.text(file)).join("\n");
  return text.replaceAll("\r", "").replaceAll("&lt;", "<").replaceAll("&gt;", ">");
}

/** What the judge prints as a constant; else 0 if it is AtCoder's, whose tools all give that to a wrong answer. */
function invalidScoreOf(judge: Tool, readme: string): number | undefined {
  const constants = constantScores(judge);
  if (constants.length > 0) return constants.length === 1 ? constants[0] : undefined;
  const hasOfficialName = ["vis", "tester"].includes(judge.cargo?.name ?? stemOf(judge.file));
  const isAtCoders = contestsLinked(readme).length > 0 || (hasOfficialName && !isHomeMade(judge));
  return isAtCoders ? 0 : undefined;
}

function commandOf(tool: Tool, readme: string): Command {
  if (tool.role === "generator") return [...tool.command, ...generatorArguments(tool, readme)];
  if (tool.role === "scorer") return [...tool.command, ...(tool.words ?? [])];
  return [...tool.command, ...(takesInputPath(tool, readme) ? ["{input}"] : [])];
}

/**
 * One tool for each role. Official tools come as a set. A file from the top folder may fill a gap in
 * it, but never adds a tester to a set that has a scorer.
 */
function chooseTools(all: readonly Tool[]): Partial<Record<Role, Tool>> {
  // Sources that only lack cargo are still the right ones. The run then says what to install.
  const usable = [
    ...all.filter(({ obstacle }) => obstacle === null),
    ...all.filter(({ lacksCargo }) => lacksCargo),
  ];

  const first = usable.find((tool) => !isHomeMade(tool)) ?? usable[0];
  const isOfSet = (tool: Tool): boolean =>
    tool.home === first.home && isHomeMade(tool) === isHomeMade(first);
  const hasScorer = usable.some((tool) => tool.role === "scorer" && isOfSet(tool));
  const pick = (role: Role): Tool | undefined => {
    const own = usable.filter((tool) => tool.role === role);
    const nearby = own.filter(
      (tool) =>
        !isOfSet(tool) && [".", "tools"].includes(tool.home) && !(role === "tester" && hasScorer),
    );
    const ordered = [...own.filter(isOfSet), ...nearby];
    const scoring =
      role === "scorer"
        ? ordered.filter(isOfSet).find((tool) => scoreLabelOf(tool) !== null)
        : undefined;
    return scoring ?? ordered[0];
  };
  return { generator: pick("generator"), tester: pick("tester"), scorer: pick("scorer") };
}

function toolFindings(
  all: readonly Tool[],
  chosen: readonly Tool[],
  readme: string,
): FolderFinding[] {
  return all.flatMap((tool): FolderFinding[] => {
    const { file, role, obstacle } = tool;
    if (chosen.includes(tool)) {
      const found: FolderFinding = { kind: "found", text: `the ${role}: ${file}` };
      const checks = obstacle === null ? [] : [`The tools cannot be built yet: ${obstacle}.`];
      return [found, ...checks.map((text): FolderFinding => ({ kind: "check", text }))];
    }

    const line = tomlLine(KEYS[role], commandOf(tool, readme));
    const why = obstacle === null ? `another ${role}` : `as a ${role}: ${obstacle}`;
    return [{ kind: "passed over", text: `${file}, ${why}. To use it: ${line}` }];
  });
}

function buildSteps(tools: readonly Tool[]): Command[] {
  const bins = tools.flatMap(({ cargo, home }) => (cargo ? { ...cargo, home } : []));
  const packages = [...groupBy(bins, ({ home }) => home).values()];
  return [
    ...packages.map((own) => own[0].buildOf(own.map(({ name }) => name))),
    ...tools.flatMap(({ build }) => (build ? [build] : [])),
  ];
}

function missedFindings({ inputs, generate, tester, score }: Partial<Contest>): FolderFinding[] {
  const texts = [
    !inputs &&
      !generate &&
      `inputs. Unpack the contest's tools here and run \`seedbed init\` again, or write: ${tomlLine("inputs", "FOLDER/*.txt")}`,
    inputs &&
      !generate &&
      `a generator, so only the ready inputs can run. If there is one: ${tomlLine("generate", ["tools/gen", "{seeds}"])}`,
    !tester &&
      !score &&
      `a scorer, so the solver must print "Score = N" on stderr. If there is one: ${tomlLine("score", ["tools/vis", "{input}", "{output}"])}`,
  ];
  return texts.flatMap((text) => (text ? { kind: "missed", text } : []));
}

/** A scorer is not called with a made-up argument, which could change the score. The user is asked for it. */
async function withArguments(tool: Tool, ask: OnQuestion | undefined): Promise<Tool> {
  if (tool.role !== "scorer") return tool;
  const words = scorerArguments(tool);
  for (const [at, word] of words.entries()) {
    if (!word.startsWith("<")) continue;
    const text = `The scorer ${tool.file} is called with ${words.join(" ")}. What is ${word}?`;
    const typed = await ask?.({ rule: "argument", text, faultOf: () => null });
    const answer = String(typed ?? "").trim();
    if (answer === "") {
      const obstacle = `it takes an argument ${word}, whose value init does not know`;
      return { ...tool, words, obstacle, lacksCargo: false };
    }
    words[at] = answer;
  }
  return { ...tool, words };
}

export async function surveyContest(folder: SourceFolder, ask?: OnQuestion): Promise<Contest> {
  const all: Tool[] = [];
  for (const tool of findTools(folder))
    all.push(
      await withArguments(tool, tool.obstacle === null || tool.lacksCargo ? ask : undefined),
    );
  const { generator, tester, scorer } = chooseTools(all);
  const chosen = [generator, tester, scorer].filter((tool) => tool !== undefined);
  const homes = [...chosen, ...all].map(({ home }) => home);
  const allInputs = findInputs(folder, homes);
  // Numbered files in some other folder may be anything, so a generator is trusted more.
  const ready = allInputs.find(({ isUsual }) => isUsual || generator === undefined);
  const home = homes[0] ?? (ready ? posix.dirname(posix.dirname(ready.template)) : "tools");
  const readmes = readmesIn(folder, home);
  const readme = readmeText(folder, readmes);
  // Without official tools beside it, a README in the top folder is the user's own.
  const hasOwnReadme = home === "." && chosen.every(isHomeMade);

  const testerLabel = tester ? scoreLabelOf(tester) : null;
  const scorerLabel = scorer ? scoreLabelOf(scorer) : null;
  const label = testerLabel ?? scorerLabel ?? (tester || scorer ? scoreLabelIn(readme) : null);
  const scorerCommand = scorer && commandOf(scorer, readme);
  // A tester that prints the score needs no second opinion on every case.
  const onlyDraws = tester !== undefined && testerLabel !== null;
  const judge = onlyDraws ? tester : (scorer ?? tester);
  const hasCommas = judge !== undefined && groupsThousands(judge);
  const contest = {
    build: buildSteps(chosen),
    inputs: ready?.template,
    generate: generator && commandOf(generator, readme),
    tester: tester && commandOf(tester, readme),
    ...(onlyDraws ? { vis: scorerCommand } : { score: scorerCommand }),
    scorePattern:
      label === null || (isUsualLabel(label) && !hasCommas)
        ? undefined
        : patternAfter(label, hasCommas),
    printsCost: /cost/i.test(label ?? ""),
    invalidScore: judge && invalidScoreOf(judge, hasOwnReadme ? "" : readme),
    readmes: hasOwnReadme ? [] : readmes,
  };
  const findings: FolderFinding[] = allInputs.map(({ template, files }) =>
    template === ready?.template
      ? { kind: "found", text: `ready inputs: ${posix.dirname(template)} (${files.length})` }
      : {
          kind: "passed over",
          text: `${posix.dirname(template)}, which may hold inputs. To use it: ${tomlLine("inputs", template)}`,
        },
  );
  if (ready?.isDoubtful)
    findings.push({
      kind: "check",
      text: `Nothing shows that ${ready.template} are inputs, and not answers. If they are not, change \`inputs\`.`,
    });
  findings.push(...toolFindings(all, chosen, readme), ...missedFindings(contest));
  const source = folder.matching(/(^|\/)src\/bin\/(gen|vis|tester)\.rs$/).at(0);
  if (source !== undefined && all.every(({ file }) => file !== source))
    findings.push({
      kind: "check",
      text: `${source} has no Cargo.toml, so it cannot be built. Unpack the contest's tools again.`,
    });
  if ((tester ?? scorer) !== undefined && label === null) {
    const line = tomlLine("score_pattern", patternAfter("Total = "));
    findings.push({
      kind: "check",
      text: `The tools are not seen to print "Score = N". For another form, write a line such as: ${line}`,
    });
  }
  return { ...contest, toolFiles: all.map(({ file }) => file), findings };
}
