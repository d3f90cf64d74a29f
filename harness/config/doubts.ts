/** Finds what a config allows but its writer probably did not mean. Each doubt becomes a warning. */

import { namesMentioned, readsSeedsOnStdin } from "../model/placeholders.ts";
import type { Command } from "../model/task.ts";
import type { ProblemEntry, SolverEntry } from "./schema.ts";

const SHELLS = /(^|[\\/])((ba|z|da|fi)?sh|cmd|pwsh|powershell|wsl)(\.exe)?$/;
const SHELL_SIGN = /^(\|\|?|&&?|;|[12&]?>>?(&[12]|[\w{./].*)?|<([\w{./].*)?)$/;
const FOR_A_SHELL = /^~\/|^[\w./-]*\*[\w./*-]*$|^\$(\w+|\{\w+\})(\/|$)/;
const CASE_NAMES = ["seed", "input", "output", "time_limit_ms"];

function commandDoubts(key: string, command: Command, names: readonly string[]): string[] {
  // The words after `sh -c` or `python -c` are a script, in which any sign may stand.
  const scriptAt = command.findIndex((word) => /^(-l?c|-e|\/c|-command)$/i.test(word));
  const isScript =
    scriptAt > 0 && (SHELLS.test(command[0]) || /\s/.test(command[scriptAt + 1] ?? ""));
  const words = isScript ? command.slice(0, scriptAt) : command;
  const signs = words.filter((word) => SHELL_SIGN.test(word));
  const unexpanded = words.filter((word) => FOR_A_SHELL.test(word));
  const unknown = namesMentioned(words).find((name) => !names.includes(name));
  const literal = [...signs, ...unexpanded].map((word) => `"${word}"`).join(" and ");
  const isRedirected = key.endsWith(".command") && signs.some((sign) => /^1?[<>]/.test(sign));
  const advice = isRedirected
    ? "Remove it: seedbed connects stdin and stdout."
    : 'For a shell, write ["sh", "-c", "…"].';
  const filled =
    names.length === 0 ? "Nothing is" : `Only ${names.map((name) => `{${name}}`).join(", ")} are`;
  return [
    literal !== "" &&
      `${key}: no shell is used, so the program gets ${literal} as plain text. ${advice}`,
    unknown !== undefined && `${key}: {${unknown}} is passed as it is. ${filled} filled in here.`,
  ].filter((doubt) => doubt !== false);
}

export function solverDoubts(
  name: string,
  { command, build = [], params = {} }: SolverEntry,
): string[] {
  const names = [...CASE_NAMES, ...Object.keys(params)];
  return [
    ...build.flatMap((step) => commandDoubts(`solvers.${name}.build`, step, [])),
    ...commandDoubts(`solvers.${name}.command`, command ?? [], names),
  ];
}

/** `params` are those of any solver: a tester's command may name them. */
export function problemDoubts(entry: ProblemEntry, params: readonly string[]): string[] {
  const { build = [], generate = [], tester = [], score = [], vis = [], inputs } = entry;
  const hasNoInput =
    score.length + tester.length > 0 &&
    inputs === undefined &&
    generate.length === 0 &&
    !namesMentioned(tester).includes("seed");
  const ignoresSeed =
    generate.length > 0 && !namesMentioned(generate).some((name) => /^seeds?$/.test(name));
  return [
    ...build.flatMap((step) => commandDoubts("problem.build", step, [])),
    ...commandDoubts(
      "problem.generate",
      readsSeedsOnStdin(generate) ? generate.slice(0, -2) : generate,
      ["seed", "seeds"],
    ),
    ...commandDoubts("problem.tester", tester, [...CASE_NAMES, "command", ...params]),
    ...commandDoubts("problem.score", score, CASE_NAMES),
    ...commandDoubts("problem.vis", vis, CASE_NAMES),
    ...(hasNoInput
      ? ["problem: there is no `inputs` and no `generate`, so every input is empty."]
      : []),
    ...(ignoresSeed
      ? [
          "problem.generate: it has no {seed} and no {seeds}, so the seed does not decide the input.",
        ]
      : []),
  ];
}
