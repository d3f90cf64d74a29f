import type { Judgement, Metrics } from "../../contracts/index.ts";
import { toNumber } from "../config/units.ts";
import type { Claim } from "../execution/outcome.ts";
import { lastWords } from "../execution/processes/ending.ts";
import { chunksOf, type Payload } from "../store/payload.ts";

const DATA_LINE = /^[ \t]*\[DATA\][ \t]+([^\s=]{1,200})[ \t]*=[ \t]*(.{0,200})/gm;
const MAX_METRICS = 100;
/** Of a line that has no end in sight, this much is carried into the next chunk. */
const MAX_CARRY = 1 << 16;

/** A payload as text, in pieces that end with whole lines. */
function* piecesOf(payload: Payload): Generator<string> {
  const decoder = new TextDecoder();
  let carried = "";
  let read = 0;
  for (const chunk of chunksOf(payload)) {
    read += chunk.length;
    const text = carried + decoder.decode(chunk, { stream: true });
    const end = read === payload.length ? text.length : text.lastIndexOf("\n") + 1;
    carried = text.slice(end).slice(-MAX_CARRY);
    yield text.slice(0, end);
  }
}

/** Text as a metric: a number if it is one. */
export function toMetric(text: string): number | string {
  const value = toNumber(text);
  return Number.isFinite(value) ? value : text.trim();
}

/** The figures of `[DATA] name = value` lines. The last of a name wins. */
export function dataLines(...payloads: Payload[]): Metrics {
  const metrics = new Map<string, number | string>();
  for (const payload of payloads) {
    if (payload.length === 0) continue;
    for (const piece of piecesOf(payload)) {
      for (const [, name, value] of piece.matchAll(DATA_LINE)) {
        if (metrics.size < MAX_METRICS || metrics.has(name)) metrics.set(name, toMetric(value));
      }
    }
  }
  return Object.fromEntries(metrics);
}

/** The last score in the first of the streams that has one. */
export function findClaim(pattern: RegExp, streams: readonly Payload[]): Claim | undefined {
  for (const stream of streams) {
    let text: string | undefined;
    for (const piece of piecesOf(stream)) {
      for (const match of piece.matchAll(pattern)) {
        const found = match.groups?.score ?? match[1] ?? "";
        if (!Number.isNaN(toNumber(found))) text = found;
      }
    }
    if (text !== undefined) return { text, remark: lastWords(stream) };
  }
  return undefined;
}

/** What a printed score means. `said` is anything else that its program wrote. */
export function judgeClaim(
  claim: Claim,
  pattern: RegExp,
  invalidScore: number | undefined,
  said = "",
): Judgement {
  const score = toNumber(claim.text);
  if (score === invalidScore || !Number.isFinite(score)) {
    const lines = new Set(`${claim.remark}\n${said}`.split("\n").map((line) => line.trim()));
    const words = [...lines].filter(
      (line) => line !== "" && line.search(pattern) < 0 && !line.startsWith("[DATA]"),
    );
    return {
      ok: false,
      reason: words.join("\n") || `the score is ${claim.text}, which means a wrong answer`,
    };
  }
  // A double has 53 bits; the digits beyond them are kept as text.
  const rounded = /^[-+]?\d+$/.test(claim.text) && !Number.isSafeInteger(score);
  return { ok: true, score, metrics: rounded ? { exactScore: claim.text } : {} };
}
