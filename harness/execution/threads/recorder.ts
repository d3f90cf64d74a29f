import type { Metrics, Trace } from "../../../contracts/index.ts";

const MAX_METRICS = 100;
const MAX_TEXT = 200;
const MAX_POINTS = 64;

/** Keeps what a solver reports, in bounded memory. */
export class Recorder {
  private readonly elapsedMs: () => number;
  private readonly values = new Map<string, number | string>();
  private points: Trace = [];
  /** Points closer together than this are merged into the later one. */
  private gapMs = 0;

  constructor(elapsedMs: () => number) {
    this.elapsedMs = elapsedMs;
  }

  readonly metric = (name: string, value: number | string | boolean): void => {
    const key = String(name).slice(0, MAX_TEXT);
    if (this.values.size >= MAX_METRICS && !this.values.has(key)) return;
    const figure = typeof value === "boolean" ? Number(value) : value;
    this.values.set(key, Number.isFinite(figure) ? figure : String(figure).slice(0, MAX_TEXT));
  };

  readonly best = (score: number): void => {
    if (!Number.isFinite(score)) return;
    const { points } = this;
    const count = points.length;
    if (count >= 2 && points[count - 1][0] - points[count - 2][0] < this.gapMs) points.pop();
    const now = Math.round(this.elapsedMs() * 10) / 10;
    points.push([now, score]);
    if (points.length <= MAX_POINTS) return;
    this.gapMs = now / MAX_POINTS;
    this.points = points.filter((_, place) => place % 2 === 0);
  };

  metrics(): Metrics {
    return Object.fromEntries(this.values);
  }

  trace(): Trace | undefined {
    return this.points.length === 0 ? undefined : this.points;
  }
}
