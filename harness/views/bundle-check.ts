import type { CaseResult, Verdict } from "../model/case.ts";
import { SITES } from "../model/sites/index.ts";
import type { SiteName } from "../model/sites/site.ts";
import { formatLimit } from "../model/units.ts";
import type { Comparison } from "../statistics/compare.ts";
import { groupBy, largest } from "../statistics/scores.ts";
import { describeFigures } from "./conclusion.ts";
import { formatMs, formatPercent, plain, plural, someOf } from "./format.ts";
import { reasonOf } from "./reason.ts";
import { paragraph } from "./table.ts";

const MAX_FAILURES = 5;
/** Fewer seeds than this cannot show that two different programs are as good. */
export const MIN_PAIRS = 10;

/** Why the file's answers are not the solver's. */
const CAUSES = {
  flags:
    "the judge will not have %. Build without that, or write it into the source, and run again",
  shell: "the judge will not have a variable of your shell (%). Unset it, and run again",
  folder:
    "the solver needs a file of your folder, or something in its command, which the judge will not have",
  bundling:
    "the bundling has changed it, even with your own compiler and flags. That can come from __LINE__, a static variable in a header or a build script; or else from a fault of seedbed",
  "time-limit":
    "the judge does not set SEEDBED_TIME_LIMIT_MS or SEEDBED_STEPS, so the limit in your source counts",
  macros:
    "your code does something else on the judge, as under ONLINE_JUDGE, ATCODER or cfg(atcoder)",
  rounding: "the judge's flags round real numbers in another way",
  tools: "the judge has another compiler, other flags or other libraries",
  "plain-clock":
    "the solver does not repeat its own answers, and its clock cannot be recorded on this machine",
  unrepeatable:
    "the solver does not repeat its own answers, as with threads, rdtsc or a variable that is never set",
};
export type DifferenceCause = keyof typeof CAUSES;
/** These fail the check. The others are not the file's fault, so statistics decide. */
export const USERS_CAUSES: readonly DifferenceCause[] = ["flags", "shell", "folder", "bundling"];

/** What the replays of recorded cases have shown. */
export interface Sameness {
  seeds: string[];
  differing: string[];
  /** Null if every answer and score was the same. */
  cause: DifferenceCause | null;
  /** For the causes `flags` and `shell`: those that make the difference. */
  lost?: string[];
}

/** The version's stored cases at the contest's limits, with those of the check. */
export interface Survival {
  passedSeeds: number;
  failures: { run: string; seed: string; verdict: Verdict }[];
  /** The upper 95% limit of its failure rate, and the chance of a failure in a contest's cases at that rate. */
  possibleFailureRate: number;
  contestCases: number;
  possibleChanceOfFailure: number;
}

const FAULTS = {
  build: "it does not build",
  case: "it fails a case",
  file: "it opens a file of yours",
  program: "it is not the program that ran",
  early: "it uses far less of its time than the solver",
  worse: "it scores worse than the solver",
  "few-seeds": "it is another program, with too few scores to compare",
  "stored-failure": "this version has failed a seed",
};
export type CheckFault = keyof typeof FAULTS;

export interface BundleCheck {
  passed: boolean;
  fault: CheckFault | null;
  /** How it was compared with the solver. Null if it has failed before that. With `copies`, it is `conditional` in place of `exact`. */
  kind: "exact" | "conditional" | "statistical" | null;
  /** The user's copies of the site's libraries that could not go into the file. The check has used them, and the judge will not. */
  copies: string[];
  /** The site that was imitated, and those of its conditions that this machine could not give. */
  site: SiteName | null;
  unmet: string[];
  /** What the solver's build has, and the judge's will not. */
  lost: string[];
  /** In what else the site's build differs from the user's. */
  hint?: string;
  /** The compiler's words, if it could not be built. Nothing else was tried then. */
  buildError: string | null;
  timeLimitMs: number | null;
  /** On the wall clock: its cases, the seeds that it has failed, and the user's files that it has opened. */
  cases: CaseResult[];
  failed: string[];
  opened: string[];
  /** The means of its times and of the solver's. */
  times: { fileMs: number; solverMs: number; isEarly: boolean } | null;
  sameness: Sameness | null;
  /** Set if the stored run had no recording, so that only new cases could be replayed. */
  wasUnrecorded?: boolean;
  /** The stored run that it was compared with. Null if the solver was run for this. */
  baseline: string | null;
  comparison: Comparison | null;
  survival: Survival;
}

const otherOf = ({ baseline }: BundleCheck): string =>
  baseline === null ? "the solver" : `run ${baseline}`;

const listSeeds = (seeds: readonly string[]): string =>
  `${seeds.length === 1 ? "seed" : "seeds"} ${someOf(seeds)}`;

function verdictOf(check: BundleCheck): string {
  if (check.fault !== null)
    return `The check FAILED: ${FAULTS[check.fault]}. Do not submit this file.`;
  if (check.copies.length > 0)
    return `The check passed only with your copy of ${check.copies.join(", ")}, which is not in the file.\n  If you have changed that copy, do not submit this file.`;
  return check.kind === "exact"
    ? `The check passed. It was exact: the file is the same program as ${otherOf(check)}.`
    : "The check passed. It was statistical: no loss of score was found.";
}

function buildLines({ site, unmet, lost, fault, hint, sameness }: BundleCheck): string[] {
  const title = SITES[site ?? "none"]?.title;
  return [
    title === undefined
      ? "It was built with your compiler. To build as a judge does, set `site` under [problem]."
      : `Built as on ${title}${unmet.length === 0 ? "" : `, but this machine lacks: ${unmet.join("; ")}`}.`,
    ...(hint !== undefined && (fault === "case" || sameness?.cause === "tools") ? [hint] : []),
    ...(lost.length > 0 && fault !== "program"
      ? [
          `Your runs have ${lost.join(", ")}, and the judge will not${fault === "build" ? ". `leave_out` under [bundle] chooses among macros and features" : ""}.`,
        ]
      : []),
  ];
}

function clockLines(check: BundleCheck): string[] {
  const { cases, timeLimitMs, times, opened } = check;
  const failed = cases.filter(({ seed }) => check.failed.includes(seed));
  const limit = timeLimitMs === null ? "" : ` of ${formatLimit(timeLimitMs)}`;
  const lines = [
    `${check.kind === "statistical" && failed.length > 0 ? "For statistics" : "On the wall clock"}, ${cases.length - failed.length} of ${plural(cases.length, "case")} passed. ` +
      `The slowest took ${formatMs(largest(cases.map(({ timeMs }) => timeMs)))}${limit}.`,
    ...[...groupBy(failed, ({ verdict, message }) => `${verdict}: ${reasonOf(message)}`)]
      .slice(0, MAX_FAILURES)
      .map(([cause, alike]) => `  ${listSeeds(alike.map(({ seed }) => seed))}: ${cause}`),
    times?.isEarly &&
      `On average it stops after ${formatMs(times.fileMs)}, where ${otherOf(check)} took ${formatMs(times.solverMs)}.`,
    (times?.isEarly || failed.some((each) => each.verdict === "TLE" && !each.waitedForInput)) &&
      "Look at the time limit in your source. On the judge, only that one counts.",
    failed.some((each) => each.waitedForInput) &&
      "Does the solver flush its output before it reads?",
    opened.length > 0 && `It opens ${opened.join(", ")}, which the judge does not have.`,
  ];
  return lines.filter((line) => typeof line === "string");
}

function samenessLines(check: BundleCheck): string[] {
  const { sameness, kind, baseline } = check;
  if (sameness === null) return [];
  const { seeds, differing, cause, lost = [] } = sameness;
  if (seeds.length === 0) return ["The solver has passed no case that could be replayed."];
  const same = `Replayed ${plural(seeds.length, "case")}: the answers and scores are the same, byte for byte.`;
  if (cause === null)
    return kind === "statistical" && check.wasUnrecorded
      ? [`Run ${baseline} has no recorded clock, so new cases were recorded. ${same}`]
      : [same];
  return [
    `In a replay it differs on ${listSeeds(differing)}, because ${CAUSES[cause].replace("%", () => lost.join(", "))}.`,
  ];
}

function scoreLines(check: BundleCheck): string[] {
  if (check.kind !== "statistical" || check.comparison === null) return [];
  if (check.comparison.pairs === 0)
    return ["It prints no score on the judge. To compare it, set `score` under [problem]."];
  return [
    `The file against the solver: ${describeFigures(check.comparison)[0]}.`,
    ...(check.fault === "few-seeds"
      ? [`At least ${MIN_PAIRS} are needed. Add inputs, or set \`generate\` under [problem].`]
      : []),
  ];
}

function survivalLine(survival: Survival, verbose: boolean): string {
  const { passedSeeds, failures, possibleFailureRate, contestCases } = survival;
  const start = `This version has passed ${plural(passedSeeds, "seed")}`;
  const chance = ` That is a chance of up to ${formatPercent(survival.possibleChanceOfFailure, 0)} to fail one of ${contestCases} cases.`;
  if (failures.length === 0)
    return `${start}. It may still fail on up to ${formatPercent(possibleFailureRate)} of seeds.${verbose ? chance : ""}`;
  const listed = [...groupBy(failures, ({ run, verdict }) => `${verdict} in run ${run}`)]
    .slice(0, MAX_FAILURES)
    .map(([where, alike]) => `${listSeeds(alike.map(({ seed }) => seed))} (${where})`);
  const [{ run, seed }] = failures;
  return `${start}, and failed ${failures.length}: ${listed.join(", ")}. In a short contest, one failure makes the score 0. To see why: seedbed debug ${run} ${seed}`;
}

/** The verdict, then its reasons. A file that is exactly the program needs few of those. */
export function renderBundleCheck(check: BundleCheck, verbose = false): string {
  const { buildError, fault, kind, site, unmet, lost, survival } = check;
  const indented = (lines: string[]): string =>
    paragraph(verdictOf(check), ...lines.map((line) => `  ${line}`));
  if (buildError !== null) return `${indented(buildLines(check))}\n${plain(buildError)}\n`;
  const isBrief = !verbose && kind === "exact" && (fault ?? "stored-failure") === "stored-failure";
  const isLikeJudge = site !== null && unmet.length + lost.length === 0;
  const isAboutFile =
    fault !== null && fault !== "stored-failure" && survival.failures.length === 0;
  return indented([
    ...(isBrief && isLikeJudge ? [] : buildLines(check)),
    ...(isBrief ? [] : [clockLines(check), samenessLines(check), scoreLines(check)]).flat(),
    ...(isAboutFile ? [] : [survivalLine(survival, verbose)]),
  ]);
}
