import { randomUUID } from "node:crypto";
import { type Job, Worker } from "bullmq";
import type { Redis } from "ioredis";
import { mapParts } from "../../model/case.ts";
import { causeOf } from "../../model/errors.ts";
import { keepInput, unseenInput } from "../../problems/input-files.ts";
import type { Input } from "../../programs/attempt.ts";
import type { Store } from "../../store/store.ts";
import { bytesOf } from "../../system/files/payload.ts";
import type { JobSlot } from "../../system/job-slot.ts";
import type { LocalExecutor } from "../local.ts";
import { Blobs, PIECE_BYTES } from "./blobs.ts";
import type { Installer } from "./install.ts";
import { hashesIn } from "./pack.ts";
import {
  type Assignment,
  type CallForWorkers,
  type Delivery,
  type PackedTask,
  PREFIX,
  resultsKey,
} from "./protocol.ts";
import { clockFactor, ScaledTask } from "./scaled-clock.ts";
import { variablesUsedBy } from "./shell-variables.ts";
import type { SlotPool } from "./slot-pool.ts";

/** If a worker is silent for this long, its jobs go to the other workers. */
const LOCK_MS = 5000;
const RENEW_MS = LOCK_MS / 4;

export interface WorkerContext {
  name: string;
  speed: number;
  /** Files and outcomes have a connection of their own, so that they never hold up the renewal of a lock. */
  redis: Redis;
  transfers: Redis;
  store: Store;
  local: LocalExecutor;
  slots: SlotPool;
  installer: Installer;
  /** Rejects unless the server is known to ask for a password. */
  isProtected(): Promise<void>;
}

interface Installed {
  task: ScaledTask;
  variables: NodeJS.ProcessEnv;
  ownVariables: string[];
}

/** One worker's work for one session. */
export class SessionWorker {
  /** Why this machine cannot do the session's cases, such as a failed build. */
  fault: string | undefined;
  /** Set if BullMQ's own connection could not be made. Then it takes no jobs, and must be replaced. */
  isCutOff = false;
  cases = 0;
  private readonly place: WorkerContext;
  private readonly session: string;
  private readonly clockFactor: number;
  private readonly blobs: Blobs;
  private readonly worker: Worker<Assignment>;
  private readonly tasks = new Map<string, Promise<Installed>>();
  private readonly busy = new Set<JobSlot>();
  private ended = false;

  constructor(place: WorkerContext, { session, speed = place.speed }: CallForWorkers) {
    this.place = place;
    this.session = session;
    this.clockFactor = clockFactor(place.speed, speed);
    this.blobs = new Blobs(place.transfers, session);
    this.worker = new Worker<Assignment>(session, (job, token) => this.process(job, token ?? ""), {
      connection: place.redis,
      prefix: PREFIX,
      concurrency: place.local.slots.length,
      lockDuration: LOCK_MS,
      // BullMQ renews by a job's id, so an old attempt that ends would stop the renewals of a new one.
      skipLockRenewal: true,
      stalledInterval: LOCK_MS / 2,
      maxStalledCount: Number.MAX_SAFE_INTEGER,
    }).on("error", () => {});
    this.worker.waitUntilReady().catch(() => {
      this.isCutOff = true;
    });
  }

  /** Ends the running cases. Their locks expire, and other workers take them. */
  async end(): Promise<void> {
    this.ended = true;
    await Promise.all([this.worker.close(true), ...[...this.busy].map((slot) => slot.stop())]);
  }

  /** It never throws, since nobody would take a failed job. While it has the job's lock, it returns only after delivering. */
  private async process(job: Job<Assignment>, token: string): Promise<void> {
    const { slots } = this.place;
    const isOurs = async (): Promise<boolean> =>
      !this.ended && Number(await job.extendLock(token, LOCK_MS)) === 1;
    const renewing = setInterval(() => isOurs().catch(() => {}), RENEW_MS).unref();
    const slot = await slots.take();
    try {
      await this.place.isProtected();
      this.busy.add(slot);
      const outcomes = this.ended ? [] : await this.solve(job.data, slot);
      // If this worker has stalled, its times may be wrong, and another attempt has the job now.
      if (await isOurs()) await this.deliver({ job: job.id ?? "", outcomes });
    } catch (error) {
      if (await isOurs().catch(() => true)) {
        this.fault = causeOf(error);
        await this.end().catch(() => {});
      }
    } finally {
      this.busy.delete(slot);
      slots.give(slot);
      clearInterval(renewing);
    }
    if (this.ended) await new Promise(() => {});
  }

  private async deliver(delivery: Delivery): Promise<void> {
    let text = JSON.stringify(delivery);
    if (text.length > PIECE_BYTES) {
      const file = randomUUID();
      await this.blobs.put(file, Buffer.from(text));
      text = JSON.stringify({ file });
    }
    await this.place.transfers.rpush(resultsKey(this.session), text);
    this.cases += delivery.outcomes.length;
  }

  private async solve(
    { seed, input: hash, metrics, cases }: Assignment,
    slot: JobSlot,
  ): Promise<Delivery["outcomes"]> {
    const { local, store, name, speed } = this.place;
    const input: Input =
      hash === null
        ? unseenInput(seed)
        : keepInput(store, { seed, data: await this.fetch(hash), hash, metrics });
    const outcomes: Delivery["outcomes"] = [];
    for (const { packed, profile, keepsRecording } of cases) {
      const installed = this.tasks.get(packed) ?? this.install(packed);
      this.tasks.set(packed, installed);
      const { task, variables, ownVariables } = await installed;
      await slot.setVariables(variables);
      const { result, output, log, parts, ...rest } = await task.solve((own) =>
        local.solve({ task: own, seed, profile, keepsRecording }, input, slot),
      );
      const bytes = {
        output: output && bytesOf(output).toString("base64"),
        log: bytesOf(log).toString("base64"),
        parts: mapParts(parts, (part) => part.toString("base64")),
      };
      outcomes.push({
        ...rest,
        ...bytes,
        ownVariables,
        result: { ...result, worker: name, workerSpeed: speed },
      });
    }
    return outcomes;
  }

  private async install(hash: string): Promise<Installed> {
    const { store, installer } = this.place;
    const packed: PackedTask = JSON.parse(String(await this.fetch(hash)));
    for (const each of hashesIn(packed)) store.objects.put(await this.fetch(each));
    const { shellVariables = {} } = packed;
    const variables = { ...variablesUsedBy(packed, store), ...shellVariables };
    const ownVariables = Object.keys(variables).filter((name) => !(name in shellVariables));
    const task = new ScaledTask(await installer.install(packed, variables), this.clockFactor);
    return { task, variables, ownVariables };
  }

  private async fetch(hash: string): Promise<Buffer> {
    return this.place.store.objects.find(hash) ?? this.blobs.get(hash);
  }
}
