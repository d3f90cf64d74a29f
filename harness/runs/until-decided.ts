import { formatSeeds } from "../config/seeds.ts";
import type { Executor } from "../execution/executor.ts";
import type { Finding } from "../statistics/compare.ts";
import { mean } from "../statistics/scores.ts";
import { boundedDifference, type Decision, SequentialTest } from "../statistics/sequential.ts";
import type { CaseRecord, Run, RunHeader } from "../store/format.ts";
import type { Store } from "../store/store.ts";
import { type DriveOptions, drive } from "./drive.ts";

/** The second run against the first, as it stood when the test stopped. */
export interface DuelResult extends Omit<Finding, "moreSeeds"> {
  run: string;
  baseline: string;
  scale: "relative";
  /** Null if the seeds ran out first. */
  decision: Decision | null;
  tolerance: number;
}

/** Feeds a test in the order of the seeds: the order of completion would favour quick cases. */
class Referee {
  readonly test: SequentialTest;
  private readonly headers: RunHeader[];
  private readonly seeds: readonly string[];
  private readonly records: Map<string, CaseRecord>[];
  private next = 0;

  constructor(store: Store, runs: readonly Run[]) {
    this.headers = runs.map(({ header }) => header);
    this.test = new SequentialTest(this.headers[0].untilDecided?.tolerance);
    this.seeds = store.seedsOf(this.headers[0]);
    this.records = runs.map(({ cases }) => new Map(cases.map((record) => [record.seed, record])));
    this.read();
  }

  add({ index }: RunHeader, record: CaseRecord): void {
    this.records[index].set(record.seed, record);
    this.read();
  }

  private read(): void {
    for (; this.test.decision === null; this.next++) {
      const [baseline, run] = this.records.map((records) => records.get(this.seeds[this.next]));
      if (baseline === undefined || run === undefined) return;
      if (baseline.verdict === "JE" || run.verdict === "JE") continue;
      this.test.add(
        boundedDifference(this.headers[0].problem.objective, baseline.score, run.score),
      );
    }
  }
}

/** Whether these are the two runs of one `run --until-decided`, in their order. */
export function isDuel(headers: readonly RunHeader[]): boolean {
  const [first] = headers;
  return (
    headers.length === 2 &&
    headers.every(
      ({ untilDecided, batch, index }, at) => untilDecided && batch === first.batch && index === at,
    )
  );
}

export function duelResult(store: Store, runs: readonly Run[]): DuelResult {
  const { test } = new Referee(store, runs);
  const { differences, decision, p } = test;
  const count = (sign: number): number =>
    differences.filter((value) => Math.sign(value) === sign).length;
  return {
    run: runs[1].header.id,
    baseline: runs[0].header.id,
    scale: "relative",
    pairs: differences.length,
    meanDiff: differences.length === 0 ? 0 : mean(differences),
    ci: test.interval(),
    p,
    wins: count(1),
    ties: count(0),
    losses: count(-1),
    conclusion: decision === "better" || decision === "worse" ? decision : "undecided",
    decision,
    tolerance: runs[0].header.untilDecided?.tolerance ?? 0,
  };
}

/** Runs a duel until it is decided. The seeds that it did not need are then struck from its runs. */
export async function driveDuel(
  store: Store,
  executor: Executor,
  ids: readonly string[],
  options: DriveOptions,
): Promise<Run[]> {
  const before = ids.map((id) => store.read(store.header(id)));
  const referee = new Referee(store, before);
  const onCase: DriveOptions["onCase"] = (header, record) => {
    referee.add(header, record);
    return (
      options.onCase?.(header, record) ?? (referee.test.decision === null ? undefined : "stop")
    );
  };
  const runs =
    referee.test.decision === null
      ? await drive(store, executor, ids, { ...options, onCase })
      : before;
  if (referee.test.decision === null) return runs;
  return runs.map(({ header, cases }) => {
    const trimmed = { ...header, seeds: formatSeeds(cases.map(({ seed }) => seed)) };
    store.save(trimmed);
    return { header: trimmed, cases, pending: [] };
  });
}
