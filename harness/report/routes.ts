/** What `seedbed view` answers to each request. */

import { readFileSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { unescape as unescapeUrl } from "node:querystring";
import { UsageError } from "../model/errors.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Answers } from "./answers.ts";
import { answersFrom } from "./answers.ts";
import { ANSWERS_PATH } from "./data.ts";
import { frameScript, renderPage, withScript } from "./html.ts";
import type { LiveResults } from "./live-results.ts";
import { findSavedVisualiser } from "./saved-visualiser.ts";

export interface Reply {
  status: number;
  type: string;
  body: string | Buffer;
  /** By default, no page may put the reply in a frame. */
  headers?: Record<string, string>;
}

export interface RouteContext {
  live: LiveResults;
  /** This request's own. */
  workspace: Workspace;
  /** Where the web visualiser's files are. It cannot be guessed, because any origin may read them. */
  visualiserPath: string;
}

export const textReply = (status: number, body: string): Reply => ({
  status,
  type: "text/plain",
  body,
});
const jsonReply = (value: unknown): Reply => ({
  status: 200,
  type: "application/json",
  body: JSON.stringify(value),
});

/** The sandbox gives the page an origin of its own, from which it can load its own files and nothing else. */
function visualiserReply(
  { workspace, visualiserPath }: RouteContext,
  host: string,
  name: string,
): Reply {
  const { page, html, files } = findSavedVisualiser(workspace.config);
  const file = files.get(name);
  const sources = `http://${host}${visualiserPath} 'unsafe-inline' 'unsafe-eval' data: blob:`;
  const headers = {
    "access-control-allow-origin": "*",
    "content-security-policy": `sandbox allow-scripts; default-src ${sources}; form-action 'none'`,
  };
  if (file === undefined) return { ...textReply(404, "not a file of the visualiser"), headers };
  const body =
    name === page ? withScript(html, frameScript("web-visualiser")) : readFileSync(file.path);
  return { status: 200, type: file.type, body, headers };
}

async function answer(
  { live, workspace, visualiserPath }: RouteContext,
  topic: string,
  search: URLSearchParams,
): Promise<unknown> {
  if (topic === "stamp") return live.refresh();
  if (topic === "webVisualiser")
    return visualiserPath + encodeURIComponent(findSavedVisualiser(workspace.config).page);
  const answers = answersFrom(await live.results(), workspace);
  if (!Object.hasOwn(answers, topic)) throw new UsageError("not found");
  const empty = { problem: "", block: "", run: "", seed: "", hash: "", study: "" };
  return answers[topic as keyof Answers]({ ...empty, ...Object.fromEntries(search) });
}

export async function replyTo(
  { headers, method, url: target }: IncomingMessage,
  context: RouteContext,
): Promise<Reply> {
  const { host = "" } = headers;
  const url = new URL(`http://localhost${target}`);
  const { pathname } = url;
  const isVisualiser = pathname.startsWith(context.visualiserPath);
  // Another site's page can point its own name at this address, but cannot change the name that it sends.
  const isLocal = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i.test(host);
  const isForeign = headers["sec-fetch-site"] === "cross-site" && pathname !== "/" && !isVisualiser;
  if (!isLocal || isForeign) return textReply(403, "seedbed serves this machine alone");
  if (method !== "GET") return textReply(405, "only GET is served");
  if (pathname === "/") return { status: 200, type: "text/html", body: renderPage() };
  if (isVisualiser)
    return visualiserReply(
      context,
      host,
      unescapeUrl(pathname.slice(context.visualiserPath.length)),
    );
  if (pathname.startsWith(ANSWERS_PATH))
    return jsonReply(await answer(context, pathname.slice(ANSWERS_PATH.length), url.searchParams));
  return textReply(404, "not found");
}
