import { mapParts } from "../../model/case.ts";
import { openedBy } from "../../model/opened-files.ts";
import type { Task } from "../../model/task.ts";
import type { CaseRequest, Input } from "../../programs/attempt.ts";
import type { Store } from "../../store/store.ts";
import { sha256 } from "../../system/files/hash.ts";
import { bytesOf } from "../../system/files/payload.ts";
import type { Executor, Outcome } from "../executor.ts";
import type { LocalExecutor } from "../local.ts";
import { withoutInput } from "../run-case.ts";
import type { Server } from "./connection.ts";
import { MissingFiles } from "./missing-files.ts";
import { hashesIn, pack } from "./pack.ts";
import type { Assignment } from "./protocol.ts";
import { Session } from "./session.ts";

/** How many jobs wait in Redis, in addition to two for each slot. More would only make stopping slower. */
const SPARE_JOBS = 48;
/** A slow generator must not hold back the jobs that are ready, or the outcomes. */
const MAX_FILLING_MS = 500;

type SentInput = [hash: string, length: number];

/** Runs cases on workers. Inputs are made here, and outcomes come back to be journalled here. */
export class QueueExecutor implements Executor {
  private readonly session: Session;
  private readonly store: Store;
  private readonly local: LocalExecutor;
  private readonly packedTasks = new WeakMap<Task, Promise<string>>();
  private readonly sent = new Set<string>();
  private readonly missing: MissingFiles;
  private jobs = 0;

  private constructor(session: Session, store: Store, local: LocalExecutor) {
    this.session = session;
    this.store = store;
    this.local = local;
    this.missing = new MissingFiles(local, store);
  }

  static async open(
    server: Server,
    store: Store,
    local: LocalExecutor,
    speed: Promise<number>,
  ): Promise<QueueExecutor> {
    return new QueueExecutor(await Session.open(server, speed, store.warn), store, local);
  }

  async run<Item extends CaseRequest>(
    groups: Iterable<Item[]>,
    done: (item: Item, outcome: Outcome) => void,
    signal: AbortSignal,
  ): Promise<void> {
    const { session } = this;
    const source = groups[Symbol.iterator]();
    /** The jobs whose outcomes are still wanted. A second delivery finds its job gone from here. */
    const open = new Map<string, { group: Item[]; input: SentInput | null; sent: Task[] }>();
    /** Cases that must be sent again, with more files. */
    const again: Item[][] = [];
    const finish = (item: Item, outcome: Outcome): void =>
      signal.aborted ? undefined : done(item, outcome);
    let exhausted = false;
    while (!signal.aborted && !(exhausted && open.size + again.length === 0)) {
      const jobs: [string, Assignment][] = [];
      const inputs: Input[] = [];
      const pauseAt = performance.now() + MAX_FILLING_MS;
      const wanted = (): boolean =>
        open.size < SPARE_JOBS + 2 * session.workers.slots() && performance.now() < pauseAt;
      while (!signal.aborted && wanted()) {
        const group: Item[] | undefined = again.shift() ?? source.next().value;
        exhausted ||= group === undefined;
        if (group === undefined) break;
        const input = await this.inputOf(group[0]).catch((error: unknown) => {
          for (const item of group) finish(item, withoutInput(item.seed, error));
        });
        if (input === undefined) continue;
        const id = `j${this.jobs++}`;
        open.set(id, {
          group,
          input: input.hash === null ? null : [input.hash, input.data.length],
          sent: group.map(({ task }) => this.missing.whole(task)),
        });
        jobs.push([id, await this.assignmentOf(group, input)]);
        inputs.push(input);
      }
      await Promise.all(inputs.map(({ hash, data }) => hash && session.put(hash, bytesOf(data))));
      await session.submit(jobs);

      const used: SentInput[] = [];
      for (const { job, outcomes } of open.size === 0 ? [] : await session.collect()) {
        const { group = [], input = null, sent = [] } = open.get(job) ?? {};
        open.delete(job);
        if (input !== null) used.push(input);
        for (const [at, item] of group.entries()) {
          const { output, log, parts, ownVariables, ...rest } = outcomes[at];
          if (ownVariables.length > 0)
            this.store.warn(
              `worker ${rest.result.worker} has ${ownVariables.join(", ")} set, and your shell does not, so its results may differ. Unset it there, or set it here.`,
            );
          const outcome = {
            ...rest,
            output: output === null ? null : Buffer.from(output, "base64"),
            log: Buffer.from(log, "base64"),
            parts: mapParts(parts, (text) => Buffer.from(text, "base64")),
          };
          if (await this.missing.wereMissing(item, sent[at], () => this.inputOf(item), outcome)) {
            again.push([item]);
            continue;
          }
          item.onLog?.(outcome.log);
          finish(item, { ...outcome, opened: openedBy(sent[at]) });
        }
      }
      const needed = new Set([...open.values()].map(({ input }) => input?.[0]));
      await session.drop(used.filter(([hash]) => !needed.has(hash) && !this.sent.has(hash)));
      if (open.size > 0) session.workers.check();
    }
  }

  close(): Promise<void> {
    return this.session.close();
  }

  private async inputOf({ task, seed }: CaseRequest): Promise<Input> {
    return (await this.local.problems.get(task.problem)).input(seed, this.local.slots[0]);
  }

  private async assignmentOf(
    group: readonly CaseRequest[],
    { seed, hash, metrics }: Input,
  ): Promise<Assignment> {
    const cases: Assignment["cases"] = [];
    for (const { task: given, profile, keepsRecording } of group) {
      const task = this.missing.whole(given);
      const packed = this.packedTasks.get(task) ?? this.send(task);
      this.packedTasks.set(task, packed);
      cases.push({ packed: await packed, profile, keepsRecording });
    }
    return { seed, input: hash, metrics, cases };
  }

  /** Puts a task and its files in Redis, and returns its hash. */
  private async send(task: Task): Promise<string> {
    const packed = await pack(task, this.store);
    const text = Buffer.from(JSON.stringify(packed));
    const own = sha256(text);
    for (const hash of [...hashesIn(packed), own].filter((each) => !this.sent.has(each))) {
      await this.session.put(hash, hash === own ? text : this.store.objects.get(hash));
      this.sent.add(hash);
    }
    return own;
  }
}
