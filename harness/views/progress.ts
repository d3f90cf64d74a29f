import { Writable } from "node:stream";
import { Presets, SingleBar } from "cli-progress";
import type { CaseRecord } from "../model/case.ts";
import type { Run, RunHeader } from "../model/run.ts";
import { formatLimit } from "../model/units.ts";
import { formatNumber, plain } from "./format.ts";

/** Where nothing can be redrawn, a line is printed after this long; with `--verbose`, again and again. */
const PLAIN_EVERY_MS = 10_000;
/** With more runs than this, only the leader's mean is shown. */
const MAX_MEANS = 6;
const BAR_WIDTH = 20;
/** The time left is estimated from this many of the latest cases. */
const ETA_CASES = 200;

interface Tally {
  readonly header: RunHeader;
  total: number;
  counted: number;
}

/** Shows the cases done, the time left and the means so far: as a bar, or as a line now and then. */
export class Progress {
  private readonly tallies = new Map<string, Tally>();
  private readonly bar: SingleBar;
  private readonly hasSeveralLimits: boolean;
  private failed = 0;
  /** Whether plain lines are passed on. Those for the start and the end are not worth printing. */
  private printing = false;

  constructor(
    runs: readonly Run[],
    planned: number,
    stream: NodeJS.WriteStream,
    { redraw, verbose }: { redraw: boolean; verbose: boolean },
  ) {
    this.hasSeveralLimits = new Set(runs.map(({ header }) => header.limits.timeMs)).size > 1;
    for (const { header, cases } of runs) for (const record of cases) this.count(header, record);
    const lines = new Writable({
      write: (chunk, _encoding, done) => {
        if (this.printing) stream.write(chunk);
        if (!verbose && String(chunk).endsWith("\n")) this.printing = false;
        done();
      },
    });
    const options = {
      format: `${redraw ? "{bar} " : ""}{value}/{total} · {eta_formatted} left{details}`,
      stream: redraw ? stream : lines,
      noTTYOutput: true,
      notTTYSchedule: PLAIN_EVERY_MS,
      barsize: BAR_WIDTH,
      etaBuffer: ETA_CASES,
      clearOnComplete: true,
      linewrap: true,
    };
    this.bar = new SingleBar(options, Presets.shades_classic);
    this.bar.start(planned, 0, { details: { toString: () => this.details() } });
    this.printing = true;
  }

  add(header: RunHeader, record: CaseRecord): void {
    this.count(header, record);
    this.bar.increment();
  }

  stop(): void {
    this.printing = false;
    this.bar.stop();
  }

  private count(header: RunHeader, { verdict, score, toolFailed }: CaseRecord): void {
    const tally = this.tallies.get(header.id) ?? { header, total: 0, counted: 0 };
    this.tallies.set(header.id, tally);
    if (verdict !== "OK") this.failed++;
    if (verdict === "JE" && !toolFailed) return;
    // When minimising, no score can stand for a failure, so the run has no mean from then on.
    tally.total += score ?? (header.problem.objective === "max" ? 0 : Number.NaN);
    tally.counted++;
  }

  /** The cells of a sweep all have one solver, so they are named by what differs. */
  private nameOf({ label, solver, study, limits }: RunHeader): string {
    const setting = study === undefined ? label : label.slice(solver.length + 1) || label;
    return this.hasSeveralLimits ? `${setting} at ${formatLimit(limits.timeMs)}:` : `${setting}:`;
  }

  private details(): string {
    const tallies = [...this.tallies.values()].filter(
      ({ total, counted }) => counted > 0 && !Number.isNaN(total),
    );
    const sign = tallies[0]?.header.problem.objective === "min" ? -1 : 1;
    const leaders = tallies.toSorted((a, b) => sign * (b.total / b.counted - a.total / a.counted));
    // The rounds of a tuning have different seeds, so their means cannot be compared.
    const hasRounds = tallies.some(
      ({ header }) => header.study !== undefined && header.seeds !== tallies[0].header.seeds,
    );
    const means = (hasRounds ? [] : tallies.length > MAX_MEANS ? leaders.slice(0, 1) : tallies)
      .sort((a, b) => a.header.index - b.header.index)
      .map(
        ({ header, total, counted }) => `${this.nameOf(header)} ${formatNumber(total / counted)}`,
      );
    const failed = this.failed === 0 ? "" : ` · ${this.failed} failed`;
    return plain(`${failed}${means.length === 0 ? "" : ` · mean of ${means.join(", ")}`}`);
  }
}
