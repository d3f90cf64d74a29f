import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";
import { UsageError } from "../../model/errors.ts";
import type { Store } from "../../store/store.ts";
import { findCHelper } from "../../system/processes/c-helper.ts";
import type { LocalExecutor } from "../local.ts";
import { calibrate } from "./calibrate.ts";
import { isLive, purge, purgeDead, type Server } from "./connection.ts";
import { Installer } from "./install.ts";
import {
  type CallForWorkers,
  callChannel,
  PROTOCOL_VERSION,
  sessionChannel,
  type WorkerReply,
} from "./protocol.ts";
import { SessionWorker, type WorkerContext } from "./session-worker.ts";
import { SlotPool } from "./slot-pool.ts";

const CHECK_EVERY_MS = 250;
/** How long leaving may wait for a server that is down. */
const LEAVING_MS = 1000;

export interface WorkerSetup {
  server: Server;
  name: string;
  store: Store;
  local: LocalExecutor;
  signal: AbortSignal;
  say(text: string): void;
}

/** Works for every submitter that calls, until the signal aborts. It goes on after Redis restarts, if that still has a password. */
export async function work(setup: WorkerSetup): Promise<void> {
  const connections = await setup.server.connectAll(2, true);
  try {
    await serveCalls(setup, connections);
  } finally {
    for (const connection of connections) connection.disconnect();
  }
}

async function serveCalls(
  { server, name, store, local, signal, say }: WorkerSetup,
  [redis, listener]: Redis[],
): Promise<void> {
  const speed = calibrate();
  const { slots } = local;
  findCHelper("waiter", slots[0].scratch.places.binFolder);
  const installer = (): Installer => new Installer(store, slots[0].scratch);
  let protection = Promise.resolve();
  let refusal: UsageError | undefined;
  const checkPassword = (): void => {
    protection = server.requirePassword();
    protection.catch((error: unknown) => {
      if (error instanceof UsageError) refusal = error;
    });
  };
  const place: Omit<WorkerContext, "installer"> = {
    name,
    speed,
    redis,
    store,
    local,
    slots: new SlotPool(slots),
    isProtected: () => protection,
  };
  const id = randomUUID();
  const sessions = new Map<string, SessionWorker>();
  const refused = new Set<string>();

  const answer = ({ session, dialect }: CallForWorkers): void => {
    const mismatch =
      dialect === PROTOCOL_VERSION
        ? undefined
        : `it has seedbed ${PROTOCOL_VERSION}, and the submitter ${dialect}; install the same on both`;
    if (mismatch === undefined && !sessions.has(session)) {
      checkPassword();
      sessions.set(session, new SessionWorker({ ...place, installer: installer() }, session));
    }
    const reply: WorkerReply = {
      id,
      name,
      slots: slots.length,
      refusal: mismatch ?? sessions.get(session)?.fault,
    };
    if (reply.refusal !== undefined && !refused.has(session))
      say(`This worker takes no cases of one submitter: ${reply.refusal}`);
    if (reply.refusal !== undefined) refused.add(session);
    redis.publish(sessionChannel(session), JSON.stringify(reply)).catch(() => {});
  };
  const leaveDeadSessions = async (): Promise<void> => {
    for (const [session, worker] of sessions) {
      if (await isLive(redis, session)) continue;
      sessions.delete(session);
      await worker.end();
      await purge(redis, session).catch(() => {});
      say(`A submitter has gone; ${worker.cases} of its cases ran here.`);
    }
  };

  listener.on("message", (_channel, text) => answer(JSON.parse(text)));
  redis.on("ready", () => {
    checkPassword();
    say(`Connected again to ${server.name}.`);
  });
  await listener.subscribe(callChannel(server.database));
  await purgeDead(redis);
  say(`Worker ${name} is ready at ${server.name}: ${slots.length} at once, speed ${speed}.`);
  let checking: Promise<void> | null = null;
  while (!signal.aborted && refusal === undefined) {
    // While Redis is down a check waits for it. It is not awaited here, so that Ctrl-C still works.
    checking ??= leaveDeadSessions()
      .catch(() => {})
      .finally(() => {
        checking = null;
      });
    await sleep(CHECK_EVERY_MS);
  }
  listener.disconnect();
  await Promise.race([
    Promise.all([checking, ...[...sessions.values()].map((worker) => worker.end())]),
    sleep(LEAVING_MS),
  ]);
  if (refusal !== undefined) throw refusal;
}
