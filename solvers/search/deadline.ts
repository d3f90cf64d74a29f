import type { Deadline } from "../../contracts/index.ts";

/** Milliseconds since any fixed moment. */
export type Clock = () => number;

class TimeDeadline implements Deadline {
  private readonly clock: Clock;
  private readonly start: number;
  private readonly end: number;

  constructor(ms: number, clock: Clock) {
    this.clock = clock;
    this.start = clock();
    this.end = this.start + ms;
  }

  expired(): boolean {
    return this.clock() >= this.end;
  }

  progress(): number {
    const now = this.clock();
    return now >= this.end ? 1 : (now - this.start) / (this.end - this.start);
  }

  remainingMs(): number {
    return Math.max(0, this.end - this.clock());
  }

  slice(share: number): Deadline {
    return new TimeDeadline(this.remainingMs() * share, this.clock);
  }
}

class StepDeadline implements Deadline {
  private readonly budget: number;
  private readonly parent: Deadline | null;
  private used = 0;

  constructor(budget: number, parent: Deadline | null) {
    this.budget = budget;
    this.parent = parent;
  }

  expired(steps = 1): boolean {
    this.used += steps;
    const parentExpired = this.parent?.expired(steps) ?? false;
    return parentExpired || this.used > this.budget;
  }

  progress(): number {
    return this.used >= this.budget ? 1 : this.used / this.budget;
  }

  remainingMs(): number {
    return Number.POSITIVE_INFINITY;
  }

  slice(share: number): Deadline {
    return new StepDeadline(Math.max(0, this.budget - this.used) * share, this);
  }
}

/** A deadline `ms` milliseconds from now. */
export function timeDeadline(ms: number, clock: Clock = () => performance.now()): Deadline {
  return new TimeDeadline(ms, clock);
}

/** A deadline that allows `steps` steps and never reads a clock. */
export function stepDeadline(steps: number): Deadline {
  return new StepDeadline(steps, null);
}

const USABLE_SHARE = 0.94;
const RESERVE_MS = 12;

/**
 * How much of a time limit a search may use. The rest is for building the answer, and for a pause
 * of the garbage collector or of the machine just before the end.
 */
export function usableMs(timeLimitMs: number): number {
  return Math.max(timeLimitMs * USABLE_SHARE - RESERVE_MS, timeLimitMs / 4);
}
