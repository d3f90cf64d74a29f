/** Changes a solver's `params` in a config, and leaves every other byte as it is. The texts may have one character for each byte. */

import { isDeepStrictEqual } from "node:util";
import { parse } from "smol-toml";

const VALUE = String.raw`"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[\w.+-]+`;

interface Solvers {
  solvers?: Record<string, { params?: Record<string, unknown> }>;
}

function parsedOrNull(text: string): Solvers | null {
  try {
    // The parser's tables have no prototype, which a comparison would notice.
    return structuredClone(
      parse(text.replace(/^(\uFEFF|\xEF\xBB\xBF)/, ""), { integersAsBigInt: "asNeeded" }),
    );
  } catch {
    return null;
  }
}

/**
 * `value` is written as TOML. A table can be written in many ways, so each place that looks right is tried, and
 * the one is taken that changes only this value. Null if there is none.
 */
export function withParam(
  text: string,
  solver: string,
  name: string,
  value: string,
): string | null {
  const wanted = parsedOrNull(text);
  if (wanted === null) return null;
  wanted.solvers ??= {};
  wanted.solvers[solver] ??= {};
  const entry = wanted.solvers[solver];
  entry.params = { ...entry.params, [name]: parse(`value = ${value}`).value };
  const keyOf = (word: string): string => (/^[\w-]+$/.test(word) ? word : JSON.stringify(word));
  const end = text.includes("\r\n") ? "\r\n" : "\n";
  const pair = `${keyOf(name)} = ${value}`;
  const edits = (pattern: RegExp, replace: (match: RegExpExecArray) => string): string[] =>
    [...text.matchAll(pattern)].map(
      (match) =>
        text.slice(0, match.index) + replace(match) + text.slice(match.index + match[0].length),
    );
  const tries = [
    ...edits(
      new RegExp(String.raw`(${name.replace(/\W/g, "\\$&")}["']?[ \t]*=[ \t]*)(?:${VALUE})`, "g"),
      (match) => match[1] + value,
    ),
    ...edits(/params[ \t]*=[ \t]*\{(\s*\})?/g, (match) =>
      match[1] === undefined ? `${match[0]} ${pair},` : `params = { ${pair} }`,
    ),
    ...[`params = { ${pair} }`, `params.${pair}`, pair].flatMap((line) =>
      edits(/^[ \t]*\[solvers\..*/gm, ([head]) => `${head}${end}${line}`),
    ),
    `${text}${end}[solvers.${keyOf(solver)}]${end}params = { ${pair} }${end}`,
  ];
  return tries.find((each) => isDeepStrictEqual(parsedOrNull(each), wanted)) ?? null;
}
