import type { Contest, Input } from "../problems/contest.ts";
import { openContest } from "../problems/open.ts";
import type { ProblemDefinition, Task } from "../store/format.ts";
import type { Store } from "../store/store.ts";
import { type Contestant, openContestant } from "./contestant.ts";
import type { Case, Executor } from "./executor.ts";
import { Lane } from "./lane.ts";
import { Memo } from "./memo.ts";
import type { Outcome } from "./outcome.ts";
import { runCase, withoutInput } from "./run-case.ts";
import { Scratch } from "./scratch.ts";

/** The inputs of one seed, made once for all the cases of its group. */
type Inputs = Map<Contest, Promise<Input>>;

function* flatten<Item>(groups: Iterable<Item[]>): Generator<[Item, Inputs]> {
  for (const group of groups) {
    const inputs: Inputs = new Map();
    for (const item of group) yield [item, inputs];
  }
}

/** Runs cases on this machine, one at a time in each of `jobs` lanes. */
export class LocalExecutor implements Executor {
  readonly lanes: Lane[];
  private readonly scratch: Scratch;
  readonly contests: Memo<ProblemDefinition, Promise<Contest>>;
  private readonly contestants: Memo<Pick<Task, "problem" | "program">, Promise<Contestant>>;
  private readonly byTask = new WeakMap<Task, Promise<Contestant>>();

  constructor(store: Store, jobs: number) {
    this.scratch = new Scratch(store);
    this.lanes = Array.from({ length: jobs }, () => new Lane(this.scratch));
    this.contests = new Memo((definition) => openContest(definition, store));
    this.contestants = new Memo((task) => openContestant(task, store, this.scratch));
  }

  async run<Item extends Case>(
    groups: Iterable<Item[]>,
    done: (item: Item, outcome: Outcome) => void,
    signal: AbortSignal,
  ): Promise<void> {
    const queue = flatten(groups);
    const faults: unknown[] = [];
    const halted = (): boolean => signal.aborted || faults.length > 0;
    const stop = (): Promise<unknown> => this.stopLanes();
    const serve = async (lane: Lane): Promise<void> => {
      try {
        while (!halted()) {
          const next = queue.next();
          if (next.done) return;
          const [item, inputs] = next.value;
          const outcome = await this.execute(item, inputs, lane);
          if (!halted()) done(item, outcome);
        }
      } catch (error) {
        if (halted()) return;
        faults.push(error);
        await stop();
      }
    };
    signal.addEventListener("abort", stop);
    await Promise.all(this.lanes.map(serve));
    signal.removeEventListener("abort", stop);
    if (halted()) for (const lane of this.lanes) lane.reopen();
    if (faults.length > 0) throw faults[0];
  }

  /** Solves and judges an input that is made already. */
  async solve(item: Case, input: Input, lane: Lane): Promise<Outcome> {
    const contest = await this.contests.get(item.task.problem);
    return runCase(item, input, { contest, contestant: await this.contestantOf(item.task) }, lane);
  }

  async close(): Promise<void> {
    await this.stopLanes();
    this.scratch.remove();
  }

  private stopLanes(): Promise<unknown> {
    return Promise.all(this.lanes.map((lane) => lane.stop()));
  }

  /** Tasks that differ only in parameters or limits share one unpacked program. */
  private contestantOf(task: Task): Promise<Contestant> {
    const contestant =
      this.byTask.get(task) ??
      this.contestants.get({ problem: task.problem, program: task.program });
    this.byTask.set(task, contestant);
    return contestant;
  }

  private async execute(item: Case, inputs: Inputs, lane: Lane): Promise<Outcome> {
    const contest = await this.contests.get(item.task.problem);
    const pending = inputs.get(contest) ?? contest.input(item.seed, lane);
    inputs.set(contest, pending);
    return pending.then(
      (input) => this.solve(item, input, lane),
      (error: unknown) => withoutInput(item.seed, error),
    );
  }
}
