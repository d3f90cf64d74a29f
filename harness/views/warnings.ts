import type { CaseRecord } from "../model/case.ts";
import { meansWrongAnswer } from "../model/invalid-score.ts";
import type { Run, RunHeader } from "../model/run.ts";
import { toNumber } from "../model/units.ts";
import { judgeChange } from "../statistics/change.ts";
import { isTruncated } from "../statistics/scores.ts";
import { busyWarning, conditionWarnings, jobsWarning, plainClockWarning } from "./conditions.ts";
import { formatMb, formatMs, plural, someOf } from "./format.ts";

/** A solver that keeps to its deadline stays below this share of the time limit. */
const CLOSE_TIME = 0.95;
const CLOSE_MEMORY = 0.85;

/** One warning for all runs, about the cases that pass a test. It names the first, or the one with the highest `figure`. */
function aboutCases(
  runs: readonly Run[],
  test: (record: CaseRecord, header: RunHeader) => boolean,
  describe: (record: CaseRecord, count: string) => string,
  figure?: "timeMs" | "memoryMb",
): string | null {
  const found = runs.flatMap(({ header, cases }) =>
    cases.filter((record) => test(record, header)).map((record) => ({ header, record })),
  );
  if (found.length === 0) return null;
  const sizeOf = (record: CaseRecord): number => (figure && record[figure]) ?? 0;
  const first = found.reduce((a, b) => (sizeOf(b.record) > sizeOf(a.record) ? b : a));
  const labels = [...new Set(found.map(({ header }) => header.label))];
  return `${runs.length > 1 ? `${someOf(labels)}: ` : ""}${describe(first.record, plural(found.length, "case"))}`;
}

function limitWarnings(runs: readonly Run[]): (string | null)[] {
  return [
    busyWarning(runs) ??
      aboutCases(
        runs,
        ({ verdict, timeMs }, { limits }) =>
          verdict === "OK" && (timeMs ?? 0) > CLOSE_TIME * limits.timeMs,
        (record, count) =>
          `${count} came close to the time limit (seed ${record.seed}: ${formatMs(record.timeMs)}). To avoid TLE, stop the search earlier.`,
        "timeMs",
      ),
    aboutCases(
      runs,
      ({ verdict, memoryMb }, { limits }) =>
        verdict === "OK" && (memoryMb ?? 0) > CLOSE_MEMORY * limits.memoryMb,
      (record, count) =>
        `${count} came close to the memory limit (seed ${record.seed}: ${formatMb(record.memoryMb)}). To avoid MLE, keep fewer states.`,
      "memoryMb",
    ),
    aboutCases(
      runs,
      ({ firstLaunchMs }) => firstLaunchMs !== undefined,
      (record) =>
        `the first launch was slow (seed ${record.seed}: ${formatMs(record.firstLaunchMs)}), and was run again. A judge may give TLE.`,
    ),
    aboutCases(
      runs,
      isTruncated,
      (_, count) =>
        `the search was cut short to be in time in ${count}. Narrow it, or raise the limit.`,
    ),
  ];
}

function setupWarnings(runs: readonly Run[]): (string | null)[] {
  const isAllRefused = ({ cases }: Run): boolean =>
    cases.length > 1 && cases.every(({ tester }) => tester?.refused && tester.score === null);
  const isUnmeasured = ({ header: { program, problem }, cases }: Run): boolean => {
    const passed = cases.filter(({ verdict }) => verdict === "OK");
    const hasTester = problem.kind === "external" && problem.tester !== undefined;
    const isMeasured = passed.length === 0 || passed.some(({ memoryMb }) => memoryMb !== null);
    return "files" in program && !hasTester && !isMeasured;
  };
  return [
    runs.map(jobsWarning).find(Boolean) ?? null,
    runs.map(plainClockWarning).find(Boolean) ?? null,
    aboutCases(
      runs,
      ({ score }, { problem }) =>
        problem.kind === "external" && score !== null && meansWrongAnswer(score, problem),
      (record) =>
        `seed ${record.seed} scored ${record.score}, which counts as a wrong answer when minimising. ` +
        'If it is legal, write invalid_score = "none" under [problem], and run `seedbed rescore`.',
    ),
    aboutCases(
      runs,
      ({ verdict, tester, score }, { rescoredAt }) =>
        verdict === "OK" &&
        rescoredAt === undefined &&
        tester?.score != null &&
        toNumber(tester.score) !== score,
      (record) =>
        `on seed ${record.seed} the tester gave ${record.tester?.score}, but the scorer ${record.score}, which counts. ` +
        "To count the tester's, write `vis` in place of `score` under [problem].",
    ),
    runs.some(isAllRefused)
      ? "in every case the tester printed words but no score, which counts as a wrong answer. " +
        "If it did print one, set `score_pattern` under [problem]. If it leaves the judging to `score`, it must print nothing on stderr."
      : null,
    runs.some(isUnmeasured)
      ? "CPU time and peak memory were not measured. Install a C compiler, such as gcc."
      : null,
  ];
}

/** A sweep or a tuning goes near the limits on purpose, so it gets no warnings about them. */
export function studyWarnings(runs: readonly Run[]): string[] {
  if (runs.length === 0) return [];
  const { header } = runs[0];
  const isMixed = runs.some((run) => judgeChange(header, run.header) !== null);
  const mixed = `its runs were judged by different scorers, so this result is wrong. To judge them all again: seedbed rescore ${header.study}`;
  return [...setupWarnings([runs[0]]), isMixed ? mixed : null].filter((text) => text !== null);
}

/** What might make the figures of some runs misleading. Each kind is said once for all the runs. */
export function warningsOf(runs: readonly Run[]): string[] {
  const warnings = [...setupWarnings(runs), ...limitWarnings(runs)];
  return [...warnings.filter((text) => text !== null), ...conditionWarnings(runs)];
}
