import type { ProblemDefinition, Task } from "../model/task.ts";
import { sharesFiles } from "../model/task.ts";
import { openProblem } from "../problems/open.ts";
import type { OpenProblem } from "../problems/problem.ts";
import type { CaseRequest, Input, OpenProgram } from "../programs/attempt.ts";
import { openProgram } from "../programs/open.ts";
import type { Store } from "../store/store.ts";
import type { Turn, TurnRule } from "../system/core-turns.ts";
import { CoreTurns } from "../system/core-turns.ts";
import { JobSlot } from "../system/job-slot.ts";
import { Scratch } from "../system/scratch.ts";
import type { Executor, Outcome } from "./executor.ts";
import { Memo } from "./memo.ts";
import { runCase, withoutInput } from "./run-case.ts";

/** The inputs of one seed. Each is made once for all the cases of its group. */
type Inputs = Map<OpenProblem, Promise<Input>>;

/** What one slot takes at a time: one case, or all the cases of a seed if they share files. */
function* portions<Item extends CaseRequest>(
  groups: Iterable<Item[]>,
): Generator<[Item[], Inputs]> {
  for (const group of groups) {
    const inputs: Inputs = new Map();
    if (group.some(({ task }) => sharesFiles(task))) yield [group, inputs];
    else for (const item of group) yield [[item], inputs];
  }
}

/** Runs cases on this machine, one at a time in each of `jobs` slots. */
export class LocalExecutor implements Executor {
  readonly slots: JobSlot[];
  readonly problems: Memo<ProblemDefinition, Promise<OpenProblem>>;
  private readonly scratch: Scratch;
  private readonly store: Store;
  private readonly programs = new Map<string, Promise<OpenProgram>>();
  private readonly programByTask = new WeakMap<Task, Promise<OpenProgram>>();

  private readonly turns: CoreTurns;

  constructor(store: Store, jobs: number, rule: TurnRule) {
    this.turns = new CoreTurns(rule);
    this.scratch = new Scratch(store);
    this.slots = Array.from({ length: jobs }, () => new JobSlot(this.scratch));
    this.problems = new Memo((definition) => openProblem(definition, store));
    this.store = store;
  }

  async run<Item extends CaseRequest>(
    groups: Iterable<Item[]>,
    done: (item: Item, outcome: Outcome) => void,
    signal: AbortSignal,
  ): Promise<void> {
    const queue = portions(groups);
    const faults: unknown[] = [];
    const halted = (): boolean => signal.aborted || faults.length > 0;
    const stop = (): Promise<unknown> => this.stopSlots();
    let exhausted = false;
    const isWanted = (): boolean => !exhausted && !halted();
    const serve = async (slot: JobSlot): Promise<void> => {
      const turn: Turn = {};
      try {
        while (isWanted()) {
          // The turn comes first, so that a slot which has to wait does not hold back a seed.
          await this.turns.take(turn, isWanted);
          const next = queue.next();
          exhausted = next.done === true;
          if (next.done || halted()) return;
          const [items, inputs] = next.value;
          for (const item of items) {
            const outcome = await this.execute(item, inputs, slot);
            if (halted()) return;
            done(item, outcome);
          }
        }
      } catch (error) {
        // A case that was being ended has failed only because of that.
        if (halted()) return;
        faults.push(error);
        await stop();
      } finally {
        this.turns.giveBack(turn);
      }
    };
    signal.addEventListener("abort", stop);
    await Promise.all(this.slots.map(serve));
    signal.removeEventListener("abort", stop);
    if (halted()) for (const slot of this.slots) slot.reopen();
    if (faults.length > 0) throw faults[0];
  }

  /** Solves and judges an input that is made already. */
  async solve(request: CaseRequest, input: Input, slot: JobSlot): Promise<Outcome> {
    const problem = await this.problems.get(request.task.problem);
    return runCase(request, input, { problem, program: await this.programOf(request.task) }, slot);
  }

  /** Does some work for each item, in all the slots at once. After a failure, no more is started. */
  async forEach<Item>(
    items: readonly Item[],
    work: (item: Item, slot: JobSlot) => Promise<void>,
  ): Promise<void> {
    const faults: unknown[] = [];
    let next = 0;
    const serve = async (slot: JobSlot): Promise<void> => {
      while (next < items.length && faults.length === 0)
        await work(items[next++], slot).catch((error: unknown) => faults.push(error));
    };
    await Promise.all(this.slots.map(serve));
    if (faults.length > 0) throw faults[0];
  }

  async close(): Promise<void> {
    await this.stopSlots();
    this.scratch.remove();
  }

  private stopSlots(): Promise<unknown> {
    return Promise.all(this.slots.map((slot) => slot.stop()));
  }

  /** Tasks that differ only in parameters or limits share one copy of the program. */
  private programOf(task: Task): Promise<OpenProgram> {
    let program = this.programByTask.get(task);
    if (program === undefined) {
      const key = JSON.stringify([task.problem, task.program]);
      program = this.programs.get(key) ?? openProgram(task, task.params, this.store);
      this.programs.set(key, program);
      this.programByTask.set(task, program);
    }
    return program;
  }

  private async execute(request: CaseRequest, inputs: Inputs, slot: JobSlot): Promise<Outcome> {
    const problem = await this.problems.get(request.task.problem);
    const pending = inputs.get(problem) ?? problem.input(request.seed, slot);
    inputs.set(problem, pending);
    return pending.then(
      (input) => this.solve(request, input, slot),
      (error: unknown) => withoutInput(request.seed, error),
    );
  }
}
