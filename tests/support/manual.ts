/** Reads the code blocks of a page as steps that a test can take. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./places.ts";

export const readPage = (page) => readFileSync(join(ROOT, page), "utf8");

const BLOCK = /^```(\w*)\n(.*?)^```$/gms;
const linesOf = (text) => text.split("\n").slice(0, -1);
const withoutComment = (line) => line.replace(/ +# .*/, "");

export const proseOf = (page) => readPage(page).replace(BLOCK, "");

const sourceLines = (language) => (text) => [{ kind: "source", language, lines: linesOf(text) }];

const READERS = {
  sh: (text) => linesOf(text).map((line) => ({ kind: "command", command: withoutComment(line) })),
  /** Each `$ command` is followed by what it prints. */
  console: (text) =>
    text.split(/^(?=\$ )/m).map((part) => {
      const [first, ...shown] = linesOf(part);
      if (!first.startsWith("$ ")) throw new Error(`no command prints this: ${first}`);
      return { kind: "command", command: withoutComment(first.slice(2)), shown };
    }),
  toml: (text) => [{ kind: "config", lines: linesOf(text) }],
  /** One line of a file, before and after. */
  diff(text) {
    const [, before, after] = /^-(.*)\n\+(.*)\n$/.exec(text);
    return [{ kind: "edit", before, after }];
  },
  cpp: sourceLines("cpp"),
  rust: sourceLines("rust"),
  python: sourceLines("python"),
};

/** It throws at a block that no step could test. */
export function stepsOf(page) {
  const [other] = /^ *(```|~~~).*|^ {4}.*|<pre>/m.exec(proseOf(page)) ?? [];
  if (other !== undefined) throw new Error(`${page}: no test reads this block: ${other}`);
  return [...readPage(page).matchAll(BLOCK)].flatMap(([, kind, text]) => {
    if (!(kind in READERS)) throw new Error(`${page}: no test reads a block of "${kind}"`);
    return READERS[kind](text);
  });
}

/** A line without what differs from run to run: ids, numbers, their units, and the widths of columns. */
const masked = (line) =>
  line
    .replace(/\b[bcdfghjkmnp-tv-xz][bcdfghjkmnp-tv-xz2-9]{5}\b/g, "ID")
    .replace(/\d[\d,.]*(m?s\b|[KMG]i?B\b)?/g, "N")
    .replace(/\(N [TM]LE[^)]*\)/g, "(over a limit)")
    .replace(/([ ─])\1+/g, "$1")
    .trim();

/** A pattern for `maskedOutput`. `...` stands for any lines, or at the end of a line, for its rest. */
export function patternOf(shown) {
  const parts = shown.map(masked).map((line) => {
    if (line === "...") return "(?:.*\n)*";
    const literal = line.replace(/\.\.\.$/, "").replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
    return `${literal}${line.endsWith("...") ? ".*" : ""}\n`;
  });
  return new RegExp(`^${parts.join("")}$`);
}

/** Progress lines and warnings are left out, since they depend on the machine. */
export const maskedOutput = (text) =>
  linesOf(text)
    .filter((line) => !/^(\d[\d,]*\/\d.* · |warning: )/.test(line))
    .map((line) => `${masked(line)}\n`)
    .join("");
