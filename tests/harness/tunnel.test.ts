import { once } from "node:events";
import { connect, createServer } from "node:http2";
import { PassThrough, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { watchLink, wireOf } from "../../harness/execution/hosts/tunnel.ts";

it("closes a link whose other side has gone, though there is more to send", async () => {
  const [up, down] = [new PassThrough(), new PassThrough()];
  // Like the pipe to a process that is dying, it takes bytes but never finishes.
  const dying = new Writable({ write: (chunk, _, done) => down.write(chunk, done), final() {} });
  const server = createServer().on("session", watchLink);
  server.emit("connection", wireOf(up, dying));
  const client = connect("http://seedbed", { createConnection: () => wireOf(down, up) });
  client.on("error", () => {});
  client.request({ ":method": "POST", ":path": "/" }).on("error", () => {});
  const [stream] = await once(server, "stream");
  const closed = new Promise((done) => stream.session.on("close", done));
  stream.on("error", () => {}).respond();
  await sleep(20);
  up.push(null);
  await sleep(20);
  stream.write("more");
  await closed;
  expect(stream.destroyed).toBe(true);
  client.destroy();
});
