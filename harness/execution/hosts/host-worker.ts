/** The worker on one host of `--hosts`. It works until its link to the command ends. */

import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect } from "node:http2";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join as joinPath } from "node:path";
import { json } from "node:stream/consumers";
import { causeOf } from "../../model/errors.ts";
import { Store } from "../../store/store.ts";
import { physicalCores } from "../../system/machine.ts";
import { LocalExecutor } from "../local.ts";
import { calibrate } from "../queue/calibrate.ts";
import { Server } from "../queue/connection.ts";
import { work } from "../queue/worker.ts";
import { openCacheFolder } from "./cache-folder.ts";
import type { HostSettings } from "./tunnel.ts";
import { join, LINK_LINE, LINK_OPTIONS, PATHS, watchLink, wireOf } from "./tunnel.ts";

/** After its link has ended, the worker has this long to end its cases. */
const LEAVING_MS = 3000;

async function serve(): Promise<void> {
  process.stdout.write(LINK_LINE);
  const wire = wireOf(process.stdin, process.stdout);
  const link = connect("http://seedbed", { ...LINK_OPTIONS, createConnection: () => wire });
  const stop = new AbortController();
  const leave = (): void => {
    stop.abort();
    setTimeout(() => process.exit(), LEAVING_MS);
  };
  link
    .on("connect", () => watchLink(link))
    .on("error", leave)
    .on("close", leave);
  process.on("SIGTERM", leave).on("SIGHUP", leave).on("SIGINT", leave);
  const {
    name,
    password,
    jobs = physicalCores(),
    speed,
  } = (await json(link.request({ ":path": PATHS.settings }))) as HostSettings;

  // Only this user can enter the folder.
  const folder = mkdtempSync(joinPath(tmpdir(), "seedbed-link-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  const socket = joinPath(folder, "redis");
  const entrance = createServer((client) => {
    if (link.destroyed || link.closed) client.destroy();
    else join(client, link.request({ ":method": "POST", ":path": PATHS.redis }));
  });
  await once(entrance.listen(socket), "listening");

  const store = new Store(openCacheFolder());
  store.prepare();
  const local = new LocalExecutor(store, jobs, { cores: jobs, insists: true, onShare: () => {} });
  try {
    await work({
      server: new Server("redis://localhost", password, socket),
      ...{ name, store, local, signal: stop.signal, say: () => {} },
      speed: speed === undefined ? calibrate(jobs) : Promise.resolve(speed),
      onReady: () =>
        void link
          .request({ ":path": PATHS.ready })
          .on("error", () => {})
          .resume(),
    });
  } finally {
    await local.close();
    store.objects.release();
  }
}

await serve().catch((error: unknown) => {
  process.stderr.write(`${causeOf(error)}\n`);
  process.exitCode = 1;
});
process.exit();
