import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { causeOf, UsageError } from "../model/errors.ts";
import type { OptionsOf } from "../options/commands.ts";
import { COMMANDS } from "../options/commands.ts";
import { LiveResults } from "../report/live-results.ts";
import type { Reply } from "../report/routes.ts";
import { replyTo, textReply } from "../report/routes.ts";
import { sha256 } from "../system/files/hash.ts";
import { openWorkspace } from "../workspace/open.ts";
import type { Workspace } from "../workspace/workspace.ts";

const LOOPBACK = "127.0.0.1";
/** Above the ports that browsers refuse, and below those that the system gives out by itself. */
const PORTS = { first: 20_000, count: 10_000, tries: 5 };

export type ViewOptions = OptionsOf<"view">;

export interface ViewServer {
  url: string;
  close(): Promise<void>;
}

/** The same folder gets the same port, so that an open page finds a server that was started again. */
function portsFor(folder: string): number[] {
  const first = PORTS.first + (Number.parseInt(sha256(folder).slice(0, 8), 16) % PORTS.count);
  return [...Array.from({ length: PORTS.tries }, (_, at) => first + at), 0];
}

async function listen(server: Server, [port, ...others]: readonly number[]): Promise<void> {
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    if (others.length > 0) return listen(server, others);
    throw new UsageError(
      `cannot serve on port ${port}: ${causeOf(error)}. Choose another with --port`,
    );
  }
}

function send(response: ServerResponse, { status, type, body, headers }: Reply): void {
  response.writeHead(status, {
    "content-type": /^text|json$/.test(type) ? `${type}; charset=utf-8` : type,
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
    ...(headers ?? { "x-frame-options": "DENY" }),
  });
  response.end(body);
}

/** `seedbed view`: serves the page on the loopback address, until it is closed. */
export async function view(options: ViewOptions = {}): Promise<ViewServer> {
  const first = await openWorkspace(COMMANDS.view, options);
  const live = new LiveResults(first);
  const visualiserPath = `/visualiser/${randomUUID()}/`;
  const working = new Set<Workspace>();
  const server = createServer(async (request, response) => {
    const workspace = live.ownWorkspace();
    working.add(workspace);
    // If the page no longer waits for the answer, the tools that were started for it are ended.
    response.on("close", () => void workspace.close());
    const reply = await replyTo(request, { live, workspace, visualiserPath }).catch(
      (error: unknown) => textReply(error instanceof UsageError ? 404 : 500, causeOf(error)),
    );
    await workspace.close();
    working.delete(workspace);
    send(response, reply);
  });
  const close = async (): Promise<void> => {
    server.close().closeAllConnections();
    await Promise.all([live, ...working].map((each) => each.close()));
  };
  const { port } = first.options;
  try {
    await listen(server, port === undefined ? portsFor(live.folder) : [port]);
    await live.refresh();
  } catch (error) {
    await close();
    throw error;
  }
  return { url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`, close };
}
