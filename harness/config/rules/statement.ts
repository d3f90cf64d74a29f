/** Reads a contest's rules from the fixed phrases of AtCoder's and Topcoder's statements. */

import type { Objective } from "../../../contracts/index.ts";
import type { Rules } from "../../model/contest-rules.ts";
import { UsageError } from "../../model/errors.ts";
import { pageText, squeezed } from "./page-text.ts";
import { RULE_FORMS } from "./rules.ts";

export interface Reading {
  rules: Rules;
  /** Whether the text has the form of a heuristic contest's statement. Notes and ordinary tasks do not. */
  isStatement: boolean;
}

/** Phrases are looked for in squeezed text, so the spaces in them are only for the reader. */
function phrases(texts: readonly string[], flags = "i"): RegExp {
  return new RegExp(texts.join("|").replaceAll(" ", ""), flags);
}

/** A rendered fraction may have its two parts in either order. A difference is another formula. */
const fractionWith = (best: string): RegExp =>
  phrases([`(?<![-−+]) (YOUR /? ${best}|${best} /? YOUR) (?![-−+])`], "");

/** A case's score is divided by the best of all entrants. That best is the lowest or the highest. */
const RELATIVE_TO: Record<Objective, RegExp[]> = {
  min: [
    fractionWith("MIN"),
    phrases([
      "minimum absolute score among all",
      "全参加者中の最[小低] (絶対スコア|.{0,200}相対評価)",
    ]),
  ],
  max: [
    fractionWith("MAX"),
    phrases([
      "maximum absolute score among all",
      "全参加者中の最[大高] (絶対スコア|.{0,200}相対評価)",
    ]),
  ],
};

function betterIf(english: string, japanese: string): RegExp {
  return phrases([
    `the (${english}) (the|your) (absolute|raw)? score (is)? ,? the better`,
    `(${english}) (absolute|raw)? scores? (is|are) better`,
    `(?<!順位|相対|評価) (スコア|得点) [はが] ((${japanese}) ければ)? (${japanese}) いほど [良よ]い`,
  ]);
}

const BETTER_IF: Record<Objective, RegExp> = {
  min: betterIf("lower|smaller", "小さ|低"),
  max: betterIf("higher|larger", "大き|高"),
};
const RAW = phrases([
  "is the total scores? for each test case",
  "各テストケースの得点の合計が (その問題に対する)? 提出の得点",
]);
const RELATIVE = phrases(["relative (evaluation)? score", "相対評価 (スコア|得点)"]);
const RANK = phrases(["rank score", "順位スコア"]);
const RANK_SUM = phrases(["total rank score for each test case", "順位スコアが得られ"]);
const ABSOLUTE = phrases(["absolute score", "絶対スコア"]);

const TIME = String.raw`(?<value>\d+(\.\d+)? ?(ms|s|sec|seconds?|秒))(?![a-z])`;
const MEMORY = String.raw`(?<value>\d+ ?([mg]i?b|(mega|giga)bytes?))(?![a-z])`;
const TIME_LIMITS = [
  String.raw`(?<![a-z][- ]?)(execution )?time limit( per test)? ?:\s*${TIME}`,
  String.raw`(time limit|実行時間制限) ?:\s*${TIME}\s*/`,
  String.raw`実行時間制限 ?:\s*${TIME}`,
  `time limit is ${TIME} per test case`,
];
const MEMORY_LIMITS = [
  String.raw`(memory limit( per test)?|メモリ制限) ?:\s*${MEMORY}`,
  `the memory limit is ${MEMORY}`,
];
const LIMITS_LINE =
  /^(time limit|実行時間制限) ?:\s*[\d.]+ ?sec\s*\/\s*(memory limit|メモリ制限)|^the time limit is [\d.]+ seconds per test case/im;
const POINTS_LINE = /^(score|配点) ?:\s*\d+\s*(points|点)/im;
const SCORING_TITLE = /^(scoring|得点|得点計算|採点方法)$/im;
const TASK_TITLE = /^(problem statement|story|overview|問題文|ストーリー)$/im;
const FORMAT_TITLE = /^(input|input and output|input\/output|入力|入出力)$/im;

/** The value, if all are the same. */
function onlyOne<Value>(values: readonly Value[]): Value | undefined {
  return new Set(values).size === 1 ? values[0] : undefined;
}

function limitIn(
  text: string,
  name: "timeLimitMs" | "memoryLimitMb",
  patterns: readonly string[],
): number | undefined {
  const found = patterns.flatMap((pattern) => [...text.matchAll(new RegExp(pattern, "gi"))]);
  try {
    return onlyOne(found.map(({ groups }) => RULE_FORMS[name].parse(groups?.value ?? "")[name]));
  } catch (error) {
    // Some judges write "no limit" as 0.
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

const OBJECTIVES = ["min", "max"] as const;

const relativeTo = (words: string): Objective[] =>
  OBJECTIVES.filter((each) => RELATIVE_TO[each].some((pattern) => pattern.test(words)));

const statedBetter = (words: string): Objective[] =>
  OBJECTIVES.filter((each) => BETTER_IF[each].test(words));

/** Nothing, if the phrases contradict each other: the text may be about several contests. */
function scoringIn(words: string): Rules {
  const objectives = new Set([...relativeTo(words), ...statedBetter(words)]);
  const scales = [
    ...(RAW.test(words) ? ["raw" as const] : []),
    ...(RANK.test(words) ? ["rank" as const] : []),
    // A statement with rank scores calls them relative too, but has no fraction.
    ...(relativeTo(words).length > 0 || (RELATIVE.test(words) && !RANK.test(words))
      ? ["relative" as const]
      : []),
  ];
  if (objectives.size > 1 || scales.length > 1) return {};
  // AtCoder's standings put the highest sum first.
  const [objective = scales[0] === "raw" ? "max" : undefined] = objectives;
  return { objective, scale: scales.at(0) };
}

export function readStatement(source: string): Reading {
  const text = pageText(source);
  const words = squeezed(text);
  const limits = {
    timeLimitMs: limitIn(text, "timeLimitMs", TIME_LIMITS),
    memoryLimitMb: limitIn(text, "memoryLimitMb", MEMORY_LIMITS),
  };
  const tellsSum = RAW.test(words) || RANK_SUM.test(words) || relativeTo(words).length > 0;
  const isOrdinaryTask = POINTS_LINE.test(text) && !tellsSum;
  if (isOrdinaryTask) return { rules: limits, isStatement: false };

  const isAboutScores =
    tellsSum ||
    SCORING_TITLE.test(text) ||
    [ABSOLUTE, RELATIVE, RANK].some((term) => term.test(words));
  // Without the line of limits, one sentence or some titles could as well be in a user's notes.
  const sentences =
    Number(tellsSum) + Number(ABSOLUTE.test(words) && statedBetter(words).length > 0);
  const titles = [SCORING_TITLE, TASK_TITLE, FORMAT_TITLE].filter((title) => title.test(text));
  return {
    rules: { ...scoringIn(words), ...limits },
    isStatement: LIMITS_LINE.test(text)
      ? isAboutScores
      : sentences > 0 && sentences + titles.length >= 3,
  };
}
