import { stripVTControlCharacters } from "node:util";
import type { Judgement, Metrics } from "../../contracts/index.ts";
import { exactMetrics } from "../model/counted-cases.ts";
import type { ScoreRules } from "../model/invalid-score.ts";
import { meansWrongAnswer, whyWrongAnswer } from "../model/invalid-score.ts";
import { compilePattern, USUAL_PATTERNS, WITH_COMMAS } from "../model/score-pattern.ts";
import type { Stream } from "../model/task.ts";
import { toNumber } from "../model/units.ts";
import { chunksOf, type Payload } from "../system/files/payload.ts";
import { lastLines } from "../system/processes/ending.ts";
import type { PrintedScore, Streams } from "./attempt.ts";

const DATA_LINE = /^[ \t]*\[DATA\][ \t]+([^\s=]{1,200})[ \t]*=[ \t]*(.{0,200})/gm;
const MAX_METRICS = 100;
/** If a line continues in the next chunk, at most this much of it is kept. */
const MAX_CARRY = 1 << 16;

const BLANK_END = 16;
const IS_SCORE = /^\s*[-+]?((\d[\d_]*\.?\d*|\.\d+)(e[-+]?\d+)?|nan|inf(inity)?)\s*$/i;
const REST_OF_NUMBER = /^(\.\d*[1-9]\d*(e[-+]?\d+)?|(\.\d*)?e[-+]?\d+|([, ']\d{3}(?!\d))+)/i;

function scoreIn(match: RegExpExecArray): string {
  const text = match.groups?.score ?? match[1] ?? "";
  return WITH_COMMAS.test(text) ? text.replaceAll(",", "") : text;
}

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
    for (const piece of payload.length === 0 ? [] : piecesOf(payload)) {
      for (const [, name, value] of piece.matchAll(DATA_LINE)) {
        if (metrics.size < MAX_METRICS || metrics.has(name)) metrics.set(name, toMetric(value));
      }
    }
  }
  return Object.fromEntries(metrics);
}

/** The same text for a pattern to search, without colours, traces, and long blank stretches, on which `\s*` is slow. */
function searchable(text: string): string {
  const plain = text.includes("\x1b") ? stripVTControlCharacters(text) : text;
  return plain
    .replace(/\[TRACE\][^=\n]{1,220}=.*/g, "")
    .replace(
      /\s{64,}/g,
      (blank) =>
        `${blank.slice(0, BLANK_END)}${blank.includes("\n") ? "\n" : ""}${blank.slice(-BLANK_END)}`,
    );
}

/** The last score in the first stream that has one. */
export type ScoreFinder = (streams: Streams) => PrintedScore | undefined;

/** `order` says which streams to look at. `warn` is told if the user's pattern reads only a part of a number. */
export function scoreFinder(
  source: string | undefined,
  order: readonly Stream[],
  warn: (text: string) => void,
): ScoreFinder {
  const patterns = source === undefined ? USUAL_PATTERNS : [source];
  const searches = patterns
    .map(compilePattern)
    .flatMap((pattern) => order.map((name) => ({ pattern, name })));
  let warned = source === undefined;
  const checkWhole = (match: RegExpExecArray, text: string): void => {
    const [, end] = match.indices?.groups?.score ?? match.indices?.[1] ?? [];
    const rest = REST_OF_NUMBER.exec(match.input.slice(end, (end ?? 0) + 40))?.[0];
    if (rest === undefined) return;
    warned = true;
    warn(
      `the score pattern reads ${text} where ${text}${rest} was printed. Make it match the whole number.`,
    );
  };
  return (streams) => {
    for (const { pattern, name } of searches) {
      const stream = streams[name];
      let last: RegExpExecArray | undefined;
      for (const piece of piecesOf(stream))
        for (const match of searchable(piece).matchAll(pattern))
          if (match.groups?.unreadable !== undefined || IS_SCORE.test(scoreIn(match))) last = match;
      if (last === undefined) continue;
      if (last.groups?.unreadable !== undefined) return undefined;
      const text = scoreIn(last);
      if (!warned) checkWhole(last, text);
      return { text, lines: lastLines(stream) };
    }
    return undefined;
  };
}

export function isRefusal({ text }: Pick<PrintedScore, "text">, rules: ScoreRules): boolean {
  return meansWrongAnswer(toNumber(text), rules);
}

/** What a printed score means. `said` is anything else that its program wrote. */
export function judgePrintedScore(
  printed: PrintedScore,
  pattern: RegExp,
  rules: ScoreRules,
  said = "",
): Judgement {
  const score = toNumber(printed.text);
  if (meansWrongAnswer(score, rules)) {
    const lines = new Set(`${printed.lines}\n${said}`.split("\n").map((line) => line.trim()));
    const words = [...lines].filter(
      (line) => line !== "" && line.search(pattern) < 0 && !line.startsWith("[DATA]"),
    );
    const why = whyWrongAnswer(printed.text, score, rules);
    const isExplained = words.length > 0 && score === rules.invalidScore;
    return { ok: false, reason: (isExplained ? words : [...words, why]).join("\n") };
  }
  return { ok: true, score, metrics: exactMetrics(printed.text) };
}
