import type { Lane } from "../lane.ts";

/** A worker's job slots, shared by all the sessions that it works for. */
export class LanePool {
  private readonly free: Lane[];
  private readonly waiting: ((lane: Lane) => void)[] = [];

  constructor(lanes: readonly Lane[]) {
    this.free = [...lanes];
  }

  take(): Promise<Lane> {
    const lane = this.free.pop();
    return lane === undefined
      ? new Promise((resolve) => this.waiting.push(resolve))
      : Promise.resolve(lane);
  }

  give(lane: Lane): void {
    lane.reopen();
    const next = this.waiting.shift();
    if (next === undefined) this.free.push(lane);
    else next(lane);
  }
}
