/**
 * The link between a command and a host's worker. It is HTTP/2 on ssh's own stdin and stdout, with one stream for each of
 * the worker's connections to Redis. So it needs no forwarded port, and nothing of it outlives ssh.
 */

import type { Http2Session } from "node:http2";
import { Duplex, finished, PassThrough, pipeline, type Readable, type Writable } from "node:stream";

/** The lines with which a host asks for seedbed's files, and says that the link starts. A login script may print others first. */
export const [SEND_LINE, LINK_LINE] = ["\nseedbed: send\n", "\nseedbed: link\n"];
export const PATHS = { settings: "/settings", ready: "/ready", redis: "/redis" };
/** With the usual 64 KB, a far host would get less than 1 MB a second. */
const WINDOW_BYTES = 1 << 22;
export const LINK_OPTIONS = {
  settings: { initialWindowSize: WINDOW_BYTES },
  maxSessionMemory: 1024,
};

const [PING_MS, SILENT_PINGS] = [3000, 10];

export interface HostSettings {
  name: string;
  password: string;
  /** Unset, one for each of its physical cores. */
  jobs?: number;
  /** Set for the user's own machine, which is measured already. */
  speed?: number;
}

/**
 * What HTTP/2 runs on. When its input ends, it is destroyed whole. Node would otherwise start to shut the other half
 * down, and an assertion of its own would end the process at the next write.
 */
export function wireOf(input: Readable, output: Writable): Duplex {
  const readable = input.pipe(new PassThrough(), { end: false });
  const wire = Duplex.from({ readable, writable: output }).on("error", () => {});
  finished(input, { writable: false }, () => wire.destroy());
  return wire;
}

/** Passes bytes both ways, until either side ends. */
export function join(a: Duplex, b: Duplex): void {
  pipeline(a, b, a, () => {});
}

/** Ends a link whose other side has gone without a word, as when a rented machine is taken back. */
export function watchLink(session: Http2Session): void {
  let silent = 0;
  const timer = setInterval(() => {
    if (silent++ >= SILENT_PINGS) session.destroy();
    else if (!session.destroyed)
      session.ping((error) => {
        if (error === null) silent = 0;
      });
  }, PING_MS);
  session.setLocalWindowSize(4 * WINDOW_BYTES);
  session.on("error", () => {}).on("close", () => clearInterval(timer));
}
