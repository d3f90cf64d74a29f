/** Gives a module what `clock.c` gives a program, by replacing the clocks and `Math.random` of its thread. */

import type { ReplayEnd } from "./program-clock.ts";
import { Track } from "./track.ts";
import { GAP_MS } from "./waiting.ts";

/** All that a module's case took from outside. */
export interface ModuleReadings {
  /** What `performance.now` and `Date.now` gave at its start. */
  start: number;
  calendarStart: number;
  seed: number;
  track: number[];
}

const realNow = performance.now.bind(performance);
const [RealDate, realRandom] = [Date, Math.random];

export class ModuleClock {
  private readonly waitedMs: () => number;
  private job:
    | (Omit<ModuleReadings, "track"> & { track: Track; realStart: number; factor: number })
    | null = null;
  private readAt = 0;
  private waited = 0;
  private lastMs = 0;
  private randomState = Math.floor(realRandom() * 2 ** 32);

  /** `waitedMs` says how long the present job has waited for a core. Replaces this thread's globals. */
  constructor(waitedMs: () => number) {
    this.waitedMs = waitedMs;
    const now = (): number =>
      this.job === null ? realNow() : this.job.start + this.elapsedMs(this.job);
    const calendar = (): number =>
      this.job === null
        ? RealDate.now()
        : Math.floor(this.job.calendarStart + this.elapsedMs(this.job));
    const bigint = (): bigint => BigInt(Math.round(now() * 1e6));
    const hrtime = ([seconds, nanoseconds] = [0, 0]): [number, number] => {
      const since = Math.round(now() * 1e6) - seconds * 1e9 - nanoseconds;
      return [Math.floor(since / 1e9), since % 1e9];
    };
    performance.now = now;
    process.hrtime = Object.assign(hrtime, { bigint });
    const { cpuUsage } = process;
    process.cpuUsage = (before) =>
      this.job === null
        ? cpuUsage(before)
        : { user: Math.round(now() * 1000) - (before?.user ?? 0), system: 0 };
    process.uptime = () => now() / 1000;
    globalThis.Date = new Proxy(RealDate, {
      construct: (target, args, own) =>
        Reflect.construct(target, args.length > 0 ? args : [calendar()], own),
      get: (target, key) => (key === "now" ? calendar : Reflect.get(target, key)),
    });
    Math.random = () => this.random();
  }

  /** With `readings`, they are replayed. */
  start(factor: number, readings?: ModuleReadings): void {
    const realStart = realNow();
    const {
      start = realStart,
      calendarStart = RealDate.now(),
      seed = Math.floor(realRandom() * 2 ** 32),
    } = readings ?? {};
    this.job = { start, calendarStart, seed, track: new Track(readings?.track), realStart, factor };
    [this.readAt, this.waited, this.lastMs, this.randomState] = [realStart, 0, 0, seed];
  }

  /** The time at the present job's last reading. Short waits are still in it, which a later count leaves out. */
  get lastReadMs(): number {
    return this.job === null ? 0 : this.lastMs;
  }

  finish(): { readings?: ModuleReadings; replayEnd?: ReplayEnd } {
    if (this.job === null) return {};
    const { start, calendarStart, seed, track } = this.job;
    this.job = null;
    return {
      readings: { start, calendarStart, seed, track: track.stored() },
      replayEnd: track.replayEnd(),
    };
  }

  private elapsedMs({ track, realStart, factor }: NonNullable<ModuleClock["job"]>): number {
    const now = realNow();
    if (now - this.readAt >= GAP_MS) this.waited = this.waitedMs();
    this.readAt = now;
    this.lastMs = Math.max(this.lastMs, (now - realStart - this.waited) * factor);
    return track.reading(this.lastMs * 1e6) / 1e6;
  }

  /** SplitMix32. */
  private random(): number {
    this.randomState = (this.randomState + 0x9e3779b9) | 0;
    let mixed = Math.imul(this.randomState ^ (this.randomState >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
  }
}
