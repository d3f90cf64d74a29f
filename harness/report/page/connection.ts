/** Gets the answers that the screen needs, from the server or from the file itself, and keeps them up to date. */

import { pathOf } from "../data.ts";

const POLL_MS = { least: 1000, most: 10_000 };
/** The server shares its machine with timed cases, so it gets this many times as much rest as work. */
const REST = 8;
const STAMP_TIMEOUT_MS = 15_000;
/** This many answers that the screen no longer needs are kept, for Back. */
const KEPT = 30;
const NO_ANSWER = "The server does not answer.";

/** With neither, it is still loading. While an answer is loaded again, the old one stays. */
export interface Loaded<Value> {
  value?: Value;
  fault?: string;
  /** Set while it is being loaded. */
  request?: AbortController;
}

interface Entry extends Loaded<unknown> {
  json?: string;
  /** It is loaded whenever `wanted` is not the version that it has. */
  version: string | null;
  wanted: string;
  users: number;
  /** Whether the fault is the server's, so that asking again may help. */
  isBroken?: boolean;
}

type Reply = { json: string } | { fault: string; isBroken: boolean };

async function ask(path: string, signal: AbortSignal): Promise<Reply> {
  try {
    const response = await fetch(path, { signal });
    const text = await response.text();
    if (response.ok) return { json: text };
    const isBroken = response.status !== 404;
    return { fault: isBroken ? `The server failed: ${text}` : text, isBroken };
  } catch {
    return { fault: NO_ANSWER, isBroken: true };
  }
}

function readSaved(path: string): Entry {
  const json = document.getElementById(path)?.textContent;
  const found =
    json == null
      ? { fault: "this file does not have it. `seedbed view` has everything" }
      : { value: JSON.parse(json) };
  return { ...found, version: "", wanted: "", users: 0 };
}

const isPicture = (path: string): boolean => path.includes("/picture?");

class Connection {
  /** When the file was written. Undefined if the page is served. */
  readonly savedAt = document.body.dataset.saved;
  /** It changes whenever the results do. Null until the server has answered. */
  stamp: string | null = this.savedAt ?? null;
  onChange = (): void => {};
  private readonly entries = new Map<string, Entry>();
  private pollFault: string | undefined;
  private longestMs = 0;

  /** Why the page may be out of date, if it may. */
  get fault(): string | undefined {
    return (
      this.pollFault ??
      [...this.entries.values()].find(({ users, isBroken }) => users > 0 && isBroken)?.fault
    );
  }

  get isLoading(): boolean {
    return [...this.entries].some(
      ([path, { request, json }]) => request && json === undefined && !isPicture(path),
    );
  }

  peek(path: string): Loaded<unknown> {
    if (this.savedAt !== undefined && !this.entries.has(path))
      this.entries.set(path, readSaved(path));
    return this.entries.get(path) ?? {};
  }

  /** Keeps an answer at some version, until the returned function is called. */
  want(path: string, version: string): () => void {
    if (this.savedAt !== undefined) return () => {};
    const entry = this.entries.get(path) ?? { version: null, wanted: version, users: 0 };
    this.entries.delete(path);
    this.entries.set(path, entry);
    entry.wanted = version;
    entry.users++;
    void this.load(path, entry);
    return () => {
      entry.users--;
      // A newer version is usually wanted at once.
      setTimeout(() => this.dropUnused());
    };
  }

  async follow(): Promise<void> {
    while (this.savedAt === undefined) {
      if (!document.hidden || this.stamp === null) await this.poll();
      await new Promise((wake) => setTimeout(wake, POLL_MS.least));
      const rest = Math.min(POLL_MS.most, REST * this.longestMs) - POLL_MS.least;
      this.longestMs = 0;
      if (rest > 0 && this.pollFault === undefined)
        await new Promise((wake) => setTimeout(wake, rest));
    }
  }

  private async timed(path: string, signal: AbortSignal): Promise<Reply> {
    const start = performance.now();
    const reply = await ask(path, signal);
    if (!isPicture(path)) this.longestMs = Math.max(this.longestMs, performance.now() - start);
    return reply;
  }

  private async poll(): Promise<void> {
    const reply = await this.timed(pathOf("stamp", {}), AbortSignal.timeout(STAMP_TIMEOUT_MS));
    const [stamp, fault] = "json" in reply ? [reply.json, undefined] : [this.stamp, reply.fault];
    const isNews = stamp !== this.stamp || fault !== this.pollFault;
    [this.stamp, this.pollFault] = [stamp, fault];
    for (const [path, entry] of this.entries) {
      if (!entry.isBroken || fault !== undefined) continue;
      entry.version = null;
      void this.load(path, entry);
    }
    if (isNews) this.onChange();
  }

  private async load(path: string, entry: Entry): Promise<void> {
    while (entry.users > 0 && entry.request === undefined && entry.version !== entry.wanted) {
      const [request, version] = [new AbortController(), entry.wanted];
      entry.request = request;
      if (entry.json === undefined || isPicture(path)) this.onChange();
      const reply = await this.timed(path, request.signal);
      entry.request = undefined;
      if (request.signal.aborted) continue;
      const isSame = "json" in reply && reply.json === entry.json && entry.fault === undefined;
      entry.version = version;
      if (isSame && !isPicture(path)) continue;
      if ("json" in reply)
        Object.assign(entry, {
          ...reply,
          value: JSON.parse(reply.json),
          fault: undefined,
          isBroken: false,
        });
      else Object.assign(entry, reply, reply.isBroken ? {} : { value: undefined, json: undefined });
      this.onChange();
    }
  }

  private dropUnused(): void {
    const unused = [...this.entries].filter(([, { users }]) => users === 0);
    for (const [, { request }] of unused) request?.abort();
    for (const [path] of unused.slice(0, -KEPT)) this.entries.delete(path);
  }
}

export const connection = new Connection();
