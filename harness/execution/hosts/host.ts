/** The command's side of one host: starts its worker, and leads that to Redis. */

import { readFileSync } from "node:fs";
import { createServer, type Http2Session, type ServerHttp2Stream } from "node:http2";
import { connect } from "node:net";
import { join as joinPath } from "node:path";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "../../model/task.ts";
import { LOOPBACK } from "../../system/loopback.ts";
import { compiledFile, PACKAGE_ROOT } from "../../system/package.ts";
import type { Guarded } from "../../system/processes/guarded.ts";
import { startGuarded } from "../../system/processes/guarded.ts";
import type { OwnPackage } from "./own-package.ts";
import type { HostSettings } from "./tunnel.ts";
import { join, LINK_LINE, LINK_OPTIONS, PATHS, SEND_LINE, watchLink, wireOf } from "./tunnel.ts";

/** A shell that is not interactive does not read the lines with which rustup, nvm and Homebrew add themselves. */
const FURTHER_PATH = "$HOME/.cargo/bin:$HOME/.local/bin:/opt/homebrew/bin:/usr/local/bin:/snap/bin";
const NO_NODE = 127;
const LEAVING_MS = 4000;

/** The user's ssh, with the user's config. Every login shell reads the one pair of single quotes alike. */
export function sshCommand(destination: string, own: OwnPackage): Command {
  const boot = readFileSync(joinPath(PACKAGE_ROOT, "harness/execution/hosts/boot.cjs"), "base64");
  const script =
    `for d in "$HOME"/.nvm/versions/node/v[2-9]?.*/bin; do PATH=$d:$PATH; done; PATH=$PATH:${FURTHER_PATH}; ` +
    `exec node -e "eval(String(Buffer.from(process.argv[1], process.argv[2])))" ${boot} base64 ${own.id}`;
  return ["ssh", "-T", "--", destination, `sh -c '${script}'`];
}

export const localCommand = (): Command => [
  process.execPath,
  compiledFile("execution/hosts/host-worker.js"),
];

/** Reads up to one of some lines, and leaves what follows it. It never settles if none comes. */
function firstOf(stream: Readable, lines: readonly string[]): Promise<string> {
  return new Promise((done) => {
    let text = "";
    stream.on("readable", function look() {
      text += stream.read()?.toString("latin1") ?? "";
      const line = lines.find((each) => text.includes(each));
      if (line === undefined) return;
      stream.off("readable", look);
      stream.unshift(Buffer.from(text.slice(text.indexOf(line) + line.length), "latin1"));
      done(line);
    });
  });
}

export class Host {
  /** It settles when the worker takes cases. */
  readonly ready: Promise<void>;
  /** Why the worker has ended. */
  readonly ended: Promise<string>;
  private readonly process: Guarded;
  private link: Http2Session | undefined;
  private words = "";

  constructor(command: Command, own: OwnPackage, port: number, settings: Promise<HostSettings>) {
    // ssh may have to ask for a passphrase, or about a host key.
    this.process = startGuarded(command, command[0] !== "ssh");
    this.process.stderr.on("data", (chunk: Buffer) => {
      this.words = (this.words + chunk).slice(-2000);
    });
    this.ready = new Promise((onReady) => {
      void this.start(own, (stream, path) => {
        stream.on("error", () => {}).respond();
        if (path === PATHS.redis) join(stream, connect({ port, host: LOOPBACK, noDelay: true }));
        else if (path === PATHS.settings)
          void settings.then((each) => stream.end(JSON.stringify(each)));
        else stream.end(onReady);
      });
    });
    this.ended = this.process.ended.then(async (code) => {
      // Its last words may come a moment after its end.
      await sleep(50);
      return this.causeOf(code);
    });
  }

  /** A worker that has started is given time to end its cases. */
  async close(): Promise<void> {
    const { link, process } = this;
    link?.destroy();
    if (link !== undefined)
      await Promise.race([process.ended, sleep(LEAVING_MS, null, { ref: false })]);
    await process.stop();
  }

  private async start(
    own: OwnPackage,
    serve: (stream: ServerHttp2Stream, path?: string) => void,
  ): Promise<void> {
    const { stdin, stdout, stop } = this.process;
    if ((await firstOf(stdout, [SEND_LINE, LINK_LINE])) === SEND_LINE) {
      const [archive, length] = [await own.archive(), Buffer.alloc(4)];
      length.writeUInt32BE(archive.length);
      stdin.write(Buffer.concat([length, archive]));
      await firstOf(stdout, [LINK_LINE]);
    }
    createServer(LINK_OPTIONS)
      .on("stream", (stream, headers) => serve(stream, headers[":path"]))
      .on("session", (session) => {
        this.link = session.on("close", () => setTimeout(stop, LEAVING_MS).unref());
        watchLink(session);
      })
      .emit("connection", wireOf(stdout, stdin));
  }

  private causeOf(code: number | null): string {
    const last = this.words.trim().split(/\r?\n/).slice(-3).join(" ");
    if (code !== NO_NODE) return last || "the connection has ended";
    return (
      `${/it has Node \S+/.exec(last)?.[0] ?? "it has no Node"}, and seedbed needs Node 20 or later. ` +
      "To install it there: sudo snap install node --classic (Ubuntu), or sudo apt-get install nodejs (Debian 13)"
    );
  }
}
