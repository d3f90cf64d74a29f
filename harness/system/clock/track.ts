/** The readings of a module's clock, in a form that is short to store. `track.h` has the method. */

/** In nanoseconds, and in stored numbers. */
const [UNIT, EXACT_NUMBERS, WIDER_BY, MOST_NUMBERS] = [997, 24_000, 20, 500_000];

export class Track {
  /** For each jump, the count of steps before it, and its units. */
  private readonly numbers: number[];
  private readonly replays: boolean;
  private at = 0;
  private count = 0;
  private value = 0;
  private step = 0;
  private jumpedTo = 0;
  /** Set once a replay has gone past its record. */
  private offset: number | null = null;

  /** With `stored`, it replays that. */
  constructor(stored?: number[]) {
    this.numbers = stored ?? [];
    this.replays = stored !== undefined;
  }

  reading(truth: number): number {
    if (this.replays) return this.replayed(truth);
    const { numbers } = this;
    const gap = Math.max(0, truth - this.value);
    const tolerance = UNIT + Math.max(0, numbers.length - EXACT_NUMBERS) * WIDER_BY;
    const behind = truth - this.value - this.step;
    if (behind <= tolerance && (behind >= -tolerance || this.step === 0)) return this.takeStep();
    if (numbers.length < MOST_NUMBERS) numbers.push(this.count, Math.floor(gap / UNIT));
    return this.takeJump(Math.floor(gap / UNIT));
  }

  stored(): number[] {
    return [...this.numbers, this.count];
  }

  replayEnd(): { tookAll: boolean; wentBeyond: boolean } {
    const { at, numbers, count, offset } = this;
    return {
      tookAll: at === numbers.length - 1 && count >= numbers[at],
      wentBeyond: offset !== null,
    };
  }

  private replayed(truth: number): number {
    const { numbers, at } = this;
    if (this.count < numbers[at]) return this.takeStep();
    if (at + 1 < numbers.length) {
      this.at += 2;
      return this.takeJump(numbers[at + 1]);
    }
    this.offset ??= this.value - truth;
    this.value = Math.max(this.value, Math.round(truth + this.offset));
    return this.value;
  }

  private takeStep(): number {
    this.count++;
    this.value += this.step + 1;
    return this.value;
  }

  private takeJump(units: number): number {
    this.value += 1 + units * UNIT;
    this.step = Math.floor((((this.value - this.jumpedTo) / (this.count + 1)) * 15) / 16);
    this.count = 0;
    this.jumpedTo = this.value;
    return this.value;
  }
}
