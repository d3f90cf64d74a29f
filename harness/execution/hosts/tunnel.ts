/**
 * The link between a command and a host's worker. It is HTTP/2 on ssh's own stdin and stdout, with one stream for each of
 * the worker's connections to Redis. So it needs no forwarded port, and nothing of it outlives ssh.
 */

import type { Http2Session } from "node:http2";
import type { Duplex } from "node:stream";
import { pipeline } from "node:stream";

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
