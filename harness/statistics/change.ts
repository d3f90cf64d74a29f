import { exactScore } from "../model/counted-cases.ts";
import { judgeOf, judgesDiffer, testersDiffer } from "../model/judge.ts";
import type { Run, RunHeader } from "../model/run.ts";
import { changedFiles } from "../model/run.ts";
import type { Scale } from "../model/scale.ts";
import { codeKeyOf } from "../model/version.ts";
import type { Doubt, ScorePair } from "./doubts.ts";
import { doubtOf } from "./doubts.ts";
import { direction } from "./scales.ts";
import { orderCases, passedWhereUnjudged, sharedCases } from "./scores.ts";
import type { Scoring } from "./scoring.ts";
import { meansOnScale } from "./scoring.ts";
import { meanScore } from "./summary.ts";

/** How a run differs from an earlier one. */
export interface Change {
  /** The earlier run's id. */
  run: string;
  /** What was set or written differently, in words. */
  edits: string[];
  /** Seeds that both have, and how the later run does on them. */
  shared: number;
  better: number;
  worse: number;
  meanBefore: number | null;
  meanAfter: number | null;
  /** The two runs' means on the contest's scale. Null if they share no input. */
  scale: Scale;
  before: number | null;
  after: number | null;
  /** Set if those means do not show which run is ahead. */
  doubt?: Doubt;
}

export function differing<Value>(
  before: Record<string, Value>,
  after: Record<string, Value>,
): string[] {
  const names = new Set([...Object.keys(before), ...Object.keys(after)]);
  return [...names].filter((name) => before[name] !== after[name]);
}

function settings({ params, limits }: RunHeader): Record<string, unknown> {
  return {
    ...params,
    // Under a step budget, the time limit only stops an endless loop.
    "time limit": limits.steps === null ? `${limits.timeMs}ms` : `${limits.steps} steps`,
    "memory limit": `${limits.memoryMb}MB`,
    slowdown: limits.slowdown,
    clock: limits.steps === null ? (limits.clock ?? "wall") : undefined,
  };
}

/** Which part of the judge differs between two runs, if any. */
export function judgeChange(a: RunHeader, b: RunHeader): "tester" | "scorer" | null {
  const [first, second] = [a, b].map(({ problem }) => judgeOf(problem));
  if (testersDiffer(first, second)) return "tester";
  return judgesDiffer(first, second) ? "scorer" : null;
}

/** Snapshots whose files were chosen in different ways differ, even if the program does not. */
function haveLikeSnapshots(...runs: RunHeader[]): boolean {
  const [a, b] = runs.map(
    ({ program }) => program.kind === "command" && program.built === undefined,
  );
  return a === b;
}

/** Whether a file's only edits are to marked values, and the two runs' parameters show them all. */
function isShownByParams(file: string, ...runs: RunHeader[]): boolean {
  const [a, b] = runs.map(({ program, params }) => {
    const constants = program.kind === "command" ? program.constants : undefined;
    const marked = constants?.marked.filter((each) => each.file === file) ?? [];
    const values = Object.fromEntries(marked.map(({ name, value }) => [name, value]));
    return { rest: constants?.withoutValues?.[file], values, params };
  });
  const names = differing(a.values, b.values);
  return (
    a.rest !== undefined &&
    a.rest === b.rest &&
    names.length > 0 &&
    names.every((name) => [a, b].every(({ values, params }) => values[name] === params[name]))
  );
}

export function editsBetween(before: RunHeader, after: RunHeader): string[] {
  const sameSolver = before.solver === after.solver;
  const [old, now] = [before, after].map((run) =>
    settings(sameSolver ? run : { ...run, params: {} }),
  );
  const edits = differing(old, now).map(
    (name) => `${name} ${old[name] ?? "none"} → ${now[name] ?? "none"}`,
  );
  const judge = judgeChange(before, after);
  if (judge !== null) edits.push(`the ${judge} changed`);
  if (!sameSolver) return [`solver ${before.label} → ${after.label}`, ...edits];
  const files = changedFiles(before, after);
  const named = files.filter((file) => !isShownByParams(file, before, after));
  if (named.length > 0) edits.push(`edited ${named.join(", ")}`);
  if (
    files.length === 0 &&
    codeKeyOf(before) !== codeKeyOf(after) &&
    haveLikeSnapshots(before, after)
  )
    edits.push("the built program changed");
  return edits;
}

export function changeBetween(before: Run, after: Run, scoring: Scoring): Change {
  const { scale, means } = meansOnScale([before, after], scoring.scale, scoring.bests);
  const { objective } = after.header.problem;
  const rows = sharedCases([before, after]);
  const orders = rows.map(([old, now]) => orderCases(objective, now, old));
  const [meanBefore, meanAfter] = [0, 1].map((side) =>
    meanScore(
      objective,
      rows.map((row) => row[side]),
    ),
  );
  const lead = direction(scale, objective) * ((means[1] ?? 0) - (means[0] ?? 0));
  const unjudged =
    lead > 0 ? passedWhereUnjudged(after, before) : passedWhereUnjudged(before, after);
  const pairs = rows.map(([old, now]): ScorePair => [exactScore(old), exactScore(now)]);
  return {
    run: before.header.id,
    edits: editsBetween(before.header, after.header),
    shared: rows.length,
    better: orders.filter((sign) => sign > 0).length,
    worse: orders.filter((sign) => sign < 0).length,
    meanBefore,
    meanAfter,
    scale,
    before: means[0],
    after: means[1],
    doubt:
      judgeChange(before.header, after.header) ??
      (unjudged.length > 0 ? "unjudged" : doubtOf(lead, pairs, scoring.scale, objective)),
  };
}
