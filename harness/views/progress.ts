import { SingleBar } from "cli-progress";
import type { CaseRecord, Run, RunHeader } from "../store/format.ts";
import { formatNumber, plain } from "./format.ts";

const PLAIN_EVERY_MS = 10_000;
/** With more runs than this, only the leader's mean is shown. */
const MAX_MEANS = 6;
const BAR_WIDTH = 20;

interface Tally {
  readonly header: RunHeader;
  total: number;
  counted: number;
}

function formatSeconds(seconds: number): string {
  const whole = Math.ceil(seconds);
  if (whole < 60) return `${whole}s`;
  return `${Math.floor(whole / 60)}m${String(whole % 60).padStart(2, "0")}s`;
}

/** Shows the cases done, the time left and the running means: as a bar, or a line now and then. */
export class Progress {
  private readonly stream: NodeJS.WriteStream;
  private readonly planned: number;
  private readonly tallies = new Map<string, Tally>();
  private readonly start = performance.now();
  private readonly bar: SingleBar | null = null;
  private lastLine = this.start;
  private done = 0;
  private failed = 0;

  constructor(runs: readonly Run[], planned: number, stream: NodeJS.WriteStream, redraw: boolean) {
    this.stream = stream;
    this.planned = planned;
    for (const { header, cases } of runs) for (const record of cases) this.count(header, record);
    if (!redraw) return;
    const format = (): string => {
      const filled = Math.min(BAR_WIDTH, Math.round((BAR_WIDTH * this.done) / planned));
      return `${"█".repeat(filled).padEnd(BAR_WIDTH, "░")} ${this.line()}`;
    };
    this.bar = new SingleBar({ format, stream, clearOnComplete: true, linewrap: true, fps: 8 });
    this.bar.start(planned, 0);
  }

  add(header: RunHeader, record: CaseRecord): void {
    this.count(header, record);
    this.done++;
    if (this.bar === null && performance.now() - this.lastLine >= PLAIN_EVERY_MS) {
      this.lastLine = performance.now();
      this.stream.write(`${this.line()}\n`);
    }
  }

  stop(): void {
    this.bar?.stop();
  }

  private count(header: RunHeader, { verdict, score }: CaseRecord): void {
    const tally = this.tallies.get(header.id) ?? { header, total: 0, counted: 0 };
    this.tallies.set(header.id, tally);
    if (verdict !== "OK") this.failed++;
    if (verdict === "JE" || (score === null && header.problem.objective === "min")) return;
    tally.total += score ?? 0;
    tally.counted++;
  }

  private line(): string {
    const { done, planned, failed } = this;
    const secondsEach = (performance.now() - this.start) / 1000 / done;
    const tallies = [...this.tallies.values()].filter(({ counted }) => counted > 0);
    const sign = tallies[0]?.header.problem.objective === "min" ? -1 : 1;
    const leaders = tallies.toSorted((a, b) => sign * (b.total / b.counted - a.total / a.counted));
    const means = (tallies.length > MAX_MEANS ? leaders.slice(0, 1) : tallies)
      .sort((a, b) => a.header.index - b.header.index)
      .map(({ header, total, counted }) => `${header.label} ${formatNumber(total / counted)}`);
    const parts = [
      `${done}/${planned}`,
      done === 0 ? "" : `${formatSeconds(secondsEach * Math.max(0, planned - done))} left`,
      failed === 0 ? "" : `${failed} failed`,
      means.length === 0 ? "" : `mean: ${means.join(", ")}`,
    ];
    return plain(parts.filter((part) => part !== "").join(" · "));
  }
}
