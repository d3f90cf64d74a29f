import { once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { causeOf, UsageError } from "../errors.ts";
import type { Workspace } from "../runs/workspace.ts";
import { JOURNAL_FILE } from "../store/journal.ts";
import { sha256 } from "../store/objects.ts";
import { wholeFile } from "../store/payload.ts";
import { collect } from "./collect.ts";
import type { PageData } from "./data.ts";
import { detailOf } from "./detail.ts";
import { renderPage } from "./html.ts";
import { selectAll } from "./select.ts";

const LOOPBACK = "127.0.0.1";
const MAX_RUNS = 200;
const TYPES = { html: "text/html", json: "application/json", text: "text/plain" };

type Answer = [status: number, type: keyof typeof TYPES, body: string];

/** Another site's page can point its own name at this address, but cannot change the name that it sends. */
function isLocal({ headers, url }: IncomingMessage): boolean {
  const foreign = headers["sec-fetch-site"] === "cross-site" && url !== "/";
  return !foreign && /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i.test(headers.host ?? "");
}

/** Three routes, none of which takes a path: the page, its data, and one case. */
async function answer(workspace: Workspace, request: IncomingMessage): Promise<Answer> {
  if (!isLocal(request)) return [403, "text", "seedbed serves this machine alone"];
  if (request.method !== "GET") return [405, "text", "only GET is served"];
  const { store, options } = workspace;
  const { pathname, searchParams: query } = new URL(`http://localhost${request.url}`);
  const headers = store.headers();
  if (pathname === "/case") {
    const header = headers.find(({ id }) => id === query.get("run"));
    const record =
      header && store.read(header).cases.find(({ seed }) => seed === query.get("seed"));
    if (header && record)
      return [200, "json", JSON.stringify(await detailOf(workspace, header, record, true))];
  }
  if (pathname !== "/" && pathname !== "/data") return [404, "text", "not found"];
  const stamp = sha256(
    JSON.stringify(
      headers.map((header) => [
        header,
        wholeFile(join(store.runFolder(header.id), JOURNAL_FILE)).length,
      ]),
    ),
  );
  if (query.get("since") === stamp) return [204, "text", ""];
  const { runs, studies, ...rest } = selectAll(
    store,
    query.get("problem") ?? options.problem,
    MAX_RUNS,
  );
  const data: PageData = collect(store, runs, studies, { ...rest, stamp });
  return pathname === "/"
    ? [200, "html", await renderPage(data)]
    : [200, "json", JSON.stringify(data)];
}

/** Serves the page on the loopback address. Port 0 is any free one. */
export async function serve(
  workspace: Workspace,
  port: number,
): Promise<{ server: Server; url: string }> {
  // Requests take turns, since they share one job slot for visualisers.
  let turn = Promise.resolve();
  const server = createServer((request, response) => {
    turn = turn.then(async () => {
      const [status, type, body] = await answer(workspace, request).catch(
        (error: unknown): Answer => [500, "text", causeOf(error)],
      );
      response.writeHead(status, {
        "content-type": `${TYPES[type]}; charset=utf-8`,
        "cache-control": "no-store",
        "x-content-type-options": "nosniff",
        "x-frame-options": "DENY",
      });
      response.end(body);
    });
  });
  await once(server.listen(port, LOOPBACK), "listening").catch((error: unknown) => {
    throw new UsageError(
      `cannot serve on port ${port}: ${causeOf(error)}. Choose another with --port`,
    );
  });
  return { server, url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/` };
}
