import { Thread } from "./threads/thread.ts";

/** One job slot: the processes that serve one case at a time. Each starts when it is first used. */
export class Lane {
  private readonly solver = new Thread();
  private stopped = false;

  get solverThread(): Thread {
    return this.ifOpen(this.solver);
  }

  /** Ends whatever is under way. Nothing more can start until `reopen`. */
  async stop(): Promise<void> {
    this.stopped = true;
    await this.solver.stop();
  }

  reopen(): void {
    this.stopped = false;
  }

  private ifOpen<Part>(part: Part): Part {
    if (this.stopped) throw new Error("the job slot was stopped");
    return part;
  }
}
