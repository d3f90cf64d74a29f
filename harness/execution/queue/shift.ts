import { type Job, Worker } from "bullmq";
import type { Redis } from "ioredis";
import { causeOf } from "../../errors.ts";
import type { Input } from "../../problems/contest.ts";
import { storeInput, unseenInput } from "../../problems/input-files.ts";
import type { Task } from "../../store/format.ts";
import { bytesOf } from "../../store/payload.ts";
import type { Store } from "../../store/store.ts";
import type { Lane } from "../lane.ts";
import type { LocalExecutor } from "../local.ts";
import type { Installer } from "./install.ts";
import type { LanePool } from "./lane-pool.ts";
import { hashesIn } from "./pack.ts";
import {
  type Assignment,
  blobsKey,
  type Delivery,
  type Parcel,
  PREFIX,
  resultsKey,
} from "./protocol.ts";

/** A worker that says nothing for this long loses its jobs to the others. */
const LOCK_MS = 5000;

export interface Workplace {
  name: string;
  speed: number;
  redis: Redis;
  store: Store;
  local: LocalExecutor;
  lanes: LanePool;
  installer: Installer;
}

/** One worker's work for one session. */
export class Shift {
  /** Why this machine cannot do the session's cases, such as a failed build. */
  fault: string | undefined;
  cases = 0;
  private readonly place: Workplace;
  private readonly session: string;
  private readonly worker: Worker<Assignment>;
  private readonly tasks = new Map<string, Promise<Task>>();
  private readonly busy = new Set<Lane>();
  private ended = false;

  constructor(place: Workplace, session: string) {
    this.place = place;
    this.session = session;
    this.worker = new Worker<Assignment>(session, (job, token) => this.process(job, token ?? ""), {
      connection: place.redis,
      prefix: PREFIX,
      concurrency: place.local.lanes.length,
      lockDuration: LOCK_MS,
      stalledInterval: LOCK_MS / 2,
      maxStalledCount: Number.MAX_SAFE_INTEGER,
    }).on("error", () => {});
  }

  /** Ends the cases under way. Their locks run out, and other workers take them. */
  async end(): Promise<void> {
    this.ended = true;
    await Promise.all([this.worker.close(true), ...[...this.busy].map((lane) => lane.stop())]);
  }

  /** A job that is not delivered must stay open for another worker, so this then never settles. */
  private async process(job: Job<Assignment>, token: string): Promise<void> {
    const { redis, lanes } = this.place;
    const lane = await lanes.take();
    const isOurs = async (): Promise<boolean> =>
      !this.ended && Number(await job.extendLock(token, LOCK_MS)) === 1;
    try {
      this.busy.add(lane);
      const outcomes = this.ended ? [] : await this.solve(job.data, lane);
      // After a stall, the times may be wrong and the job is another's.
      if (await isOurs()) {
        const delivery: Delivery = { job: job.id ?? "", outcomes };
        await redis.rpush(resultsKey(this.session), JSON.stringify(delivery));
        this.cases += outcomes.length;
      }
    } catch (error) {
      if (await isOurs()) {
        this.fault = causeOf(error);
        await this.end();
      }
    } finally {
      this.busy.delete(lane);
      lanes.give(lane);
    }
    if (this.ended) await new Promise(() => {});
  }

  private async solve(
    { seed, input: hash, metrics, cases }: Assignment,
    lane: Lane,
  ): Promise<Delivery["outcomes"]> {
    const { local, store, name, speed } = this.place;
    const input: Input =
      hash === null
        ? unseenInput(seed)
        : { ...storeInput(store.objects, seed, await this.fetch(hash)), metrics };
    const outcomes: Delivery["outcomes"] = [];
    for (const { parcel, profile } of cases) {
      const task = this.tasks.get(parcel) ?? this.install(parcel);
      this.tasks.set(parcel, task);
      const { result, output, log, ...rest } = await local.solve(
        { task: await task, seed, profile },
        input,
        lane,
      );
      const bytes = {
        output: output && bytesOf(output).toString("base64"),
        log: bytesOf(log).toString("base64"),
      };
      outcomes.push({ ...rest, ...bytes, result: { ...result, worker: name, workerSpeed: speed } });
    }
    return outcomes;
  }

  private async install(hash: string): Promise<Task> {
    const { store, installer } = this.place;
    const parcel: Parcel = JSON.parse(String(await this.fetch(hash)));
    for (const each of hashesIn(parcel))
      if (!store.objects.has(each)) store.objects.put(await this.fetch(each));
    return installer.install(parcel);
  }

  private async fetch(hash: string): Promise<Buffer> {
    const { store, redis } = this.place;
    try {
      if (store.objects.has(hash)) return store.objects.get(hash);
    } catch {
      // A damaged copy is fetched again.
    }
    const data = await redis.hgetBuffer(blobsKey(this.session), hash);
    if (data === null)
      throw new Error("a file is missing from Redis; is the server short of memory?");
    return data;
  }
}
