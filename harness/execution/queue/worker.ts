import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Store } from "../../store/store.ts";
import type { LocalExecutor } from "../local.ts";
import { findWaiter } from "../processes/waiter.ts";
import { calibrate } from "./calibrate.ts";
import { isLive, purge, purgeDead, type Server } from "./connection.ts";
import { Installer } from "./install.ts";
import { LanePool } from "./lane-pool.ts";
import { type Call, callChannel, DIALECT, type Hello, sessionChannel } from "./protocol.ts";
import { Shift, type Workplace } from "./shift.ts";

const CHECK_EVERY_MS = 250;
/** How long leaving may wait for a server that is down. */
const LEAVING_MS = 1000;

export interface Duty {
  server: Server;
  name: string;
  store: Store;
  local: LocalExecutor;
  signal: AbortSignal;
  say(text: string): void;
}

/** Works for every submitter that calls, until the signal aborts. It outlasts restarts of Redis. */
export async function work({ server, name, store, local, signal, say }: Duty): Promise<void> {
  const redis = await server.connect(true);
  const listener = await server.connect(true);
  const speed = calibrate();
  const { lanes } = local;
  findWaiter(lanes[0].scratch.binFolder);
  const installer = (): Installer => new Installer(store, lanes[0].scratch);
  const place: Omit<Workplace, "installer"> = {
    name,
    speed,
    redis,
    store,
    local,
    lanes: new LanePool(lanes),
  };
  const id = randomUUID();
  const shifts = new Map<string, Shift>();
  const refused = new Set<string>();

  const answer = ({ session, dialect }: Call): void => {
    const mismatch =
      dialect === DIALECT
        ? undefined
        : `it has seedbed ${DIALECT}, and the submitter ${dialect}; install the same on both`;
    if (mismatch === undefined && !shifts.has(session))
      shifts.set(session, new Shift({ ...place, installer: installer() }, session));
    const hello: Hello = {
      id,
      name,
      slots: lanes.length,
      refusal: mismatch ?? shifts.get(session)?.fault,
    };
    if (hello.refusal !== undefined && !refused.has(session))
      say(`This worker takes no cases of one submitter: ${hello.refusal}`);
    if (hello.refusal !== undefined) refused.add(session);
    redis.publish(sessionChannel(session), JSON.stringify(hello)).catch(() => {});
  };
  const endDeadShifts = async (): Promise<void> => {
    for (const [session, shift] of shifts) {
      if (await isLive(redis, session)) continue;
      shifts.delete(session);
      await shift.end();
      await purge(redis, session).catch(() => {});
      say(`A submitter has gone; ${shift.cases} of its cases ran here.`);
    }
  };

  listener.on("message", (_channel, text) => answer(JSON.parse(text)));
  redis.on("ready", () => say(`Connected again to ${server.name}.`));
  await listener.subscribe(callChannel(server.database));
  await purgeDead(redis);
  say(`Worker ${name} is ready at ${server.name}: ${lanes.length} at once, speed ${speed}.`);
  let checking: Promise<void> | null = null;
  while (!signal.aborted) {
    // While Redis is down a check waits for it, and Ctrl-C must not.
    checking ??= endDeadShifts()
      .catch(() => {})
      .finally(() => {
        checking = null;
      });
    await sleep(CHECK_EVERY_MS);
  }
  listener.disconnect();
  await Promise.race([
    Promise.all([checking, ...[...shifts.values()].map((shift) => shift.end())]),
    sleep(LEAVING_MS),
  ]);
  redis.disconnect();
}
