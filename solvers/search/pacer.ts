import type { Deadline } from "../../contracts/index.ts";

const FIRST_WIDTH = 16;
/** The weight of the past in the running cost of a state. */
const MEMORY = 0.9;
const MAX_GROWTH = 1.5;

/** Chooses a beam's width, layer by layer, so that its last layer ends at the deadline. */
export class Pacer {
  private readonly deadline: Deadline;
  private readonly maxWidth: number;
  private readonly minWidth: number;
  private width = FIRST_WIDTH;
  private lastProgress: number;
  private spent = 0;
  private built = 0;

  constructor(deadline: Deadline, maxWidth: number, minWidth = 1) {
    this.minWidth = minWidth;
    this.deadline = deadline;
    this.maxWidth = maxWidth;
    this.lastProgress = deadline.progress();
  }

  /** The next layer's width, given the states in the layer before and the layers still to come. */
  next(lastLayerSize: number, layersLeft: number): number {
    const progress = this.deadline.progress();
    this.spent = this.spent * MEMORY + (progress - this.lastProgress);
    this.built = this.built * MEMORY + lastLayerSize;
    this.lastProgress = progress;
    if (this.spent > 0 && this.built > 0) {
      const affordable = ((1 - progress) * this.built) / this.spent / Math.max(1, layersLeft);
      this.width = Math.min(affordable, this.width * MAX_GROWTH + 1);
    }
    return Math.max(this.minWidth, Math.min(this.maxWidth, Math.floor(this.width)));
  }
}
