import { NO_MEMORY_LIMIT_MB } from "../config/defaults.ts";
import type { Change } from "../statistics/change.ts";
import { groupBy } from "../statistics/scores.ts";
import { type Standing, standings, summarise } from "../statistics/summary.ts";
import type { CaseRecord, CaseResult, Run } from "../store/format.ts";
import { timeLimitOf } from "./format.ts";

export function caseJson({ output: _output, log: _log, ...result }: CaseRecord): CaseResult {
  return result;
}

/** A run as `list --json` prints it. */
export function runJson(run: Run): Record<string, unknown> {
  const { header } = run;
  return {
    id: header.id,
    problem: header.problem.name,
    objective: header.problem.objective,
    solver: header.solver,
    label: header.label,
    params: header.params,
    timeLimitMs: timeLimitOf(header),
    memoryLimitMb: header.limits.memoryMb < NO_MEMORY_LIMIT_MB ? header.limits.memoryMb : null,
    steps: header.limits.steps,
    complete: run.pending.length === 0,
    seeds: header.seeds,
    createdAt: header.createdAt,
    note: header.note,
    git: header.git,
    machine: header.machine,
    jobs: header.jobs,
    excluded: header.excluded ?? false,
    format: header.format,
    summary: summarise(run),
  };
}

/** The JSON document of some runs, in pieces, so that no string has to hold all the cases. */
export function* runsJson(
  runs: readonly Run[],
  changes: ReadonlyMap<string, Change> = new Map(),
  extra: Record<string, unknown> = {},
): Generator<string> {
  const places = new Map<Run, Standing>();
  for (const group of groupBy(runs, ({ header }) => header.problem.name).values()) {
    for (const [at, place] of standings(group).standings.entries()) places.set(group[at], place);
  }
  yield '{"runs":[';
  for (const [place, run] of runs.entries()) {
    const fields = {
      ...runJson(run),
      standing: places.get(run),
      previous: changes.get(run.header.id),
    };
    yield `${place > 0 ? "," : ""}\n${JSON.stringify(fields).slice(0, -1)},"cases":[`;
    for (const [at, record] of run.cases.entries()) {
      yield `${at > 0 ? "," : ""}\n${JSON.stringify(caseJson(record))}`;
    }
    yield "]}";
  }
  const rest = JSON.stringify(extra).slice(1);
  yield `]${rest === "}" ? "" : ",\n"}${rest}\n`;
}
