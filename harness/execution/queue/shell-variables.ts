/** Tells which variables of a shell a task uses. A worker is sent those, and no others. */

import { basename } from "node:path";
import type { Files, Step } from "../../model/task.ts";
import { looksLikeSource } from "../../programs/find-files.ts";
import { LANGUAGES } from "../../programs/languages/index.ts";
import type { Store } from "../../store/store.ts";
import { childEnvironment } from "../../system/processes/environment.ts";
import type { PackedTask } from "./protocol.ts";

/** Each machine has its own value of these. */
const OF_THE_MACHINE =
  /^((\w*(LIBRARY|INCLUDE|PREFIX|CONFIG)_|C|CLASS|GO|NODE_|PYTHON)?PATH|\w*HOME|TE?MP(DIR)?|USER|LOGNAME|SHELL|(OLD)?PWD|HOSTNAME|OS|TERM|LANG|VIRTUAL_ENV|CARGO_\w*DIR|(CONDA|LC|LD|SEEDBED|SSH|XDG)_\w+|_)$/;
/** A name in quotes, after a `$`, or in a condition of a Makefile. */
const NAMED = /(?<=["'])\w+(?=["'])|(?<=\$(ENV)?[{(]{0,2}|^ifn?def )\w+/gm;
/** JavaScript reads variables as properties, so any of its words may be one. */
const READS_PROPERTIES =
  /\bprocess\.env\b|(from |require\()["'](node:)?process["']|\benv\b.{0,80}\} = process\b/;
const PROJECT_FILES = LANGUAGES.flatMap(({ projectFiles = [] }) => projectFiles);

/** Those of `variables` that some files and steps name, or that their compilers and interpreters read. */
export function usedOf(
  variables: NodeJS.ProcessEnv,
  files: Files,
  steps: readonly Step[],
  store: Store,
): NodeJS.ProcessEnv {
  const words = steps.flatMap(({ command }) => command);
  const sources = Object.entries(files).flatMap(([name, hash]) => {
    const isSource = looksLikeSource(name) || PROJECT_FILES.includes(basename(name));
    const mayBeScript = !basename(name).includes(".");
    const text = isSource || mayBeScript ? store.objects.get(hash).toString("latin1") : "";
    return isSource || text.startsWith("#!") ? text : [];
  });
  const named = new Set(
    [...words, ...sources].flatMap(
      (text) => text.match(READS_PROPERTIES.test(text) ? /\w+/g : NAMED) ?? [],
    ),
  );
  const signs = [...Object.keys(files), ...words];
  const ofTools = LANGUAGES.flatMap(({ toolVariables = [] }) => toolVariables).filter(({ sign }) =>
    signs.some((word) => sign.test(word)),
  );
  const isUsed = (name: string): boolean =>
    !OF_THE_MACHINE.test(name) &&
    (named.has(name) || ofTools.some(({ names }) => names.test(name)));
  return Object.fromEntries(Object.entries(variables).filter(([name]) => isUsed(name)));
}

/** This machine's variables that the solver, its tools or their builds use. */
export function variablesUsedBy(
  { problem, program, tools, solver }: PackedTask,
  store: Store,
): NodeJS.ProcessEnv {
  const steps = [
    ...(program.kind === "command" ? [...program.buildSteps, ...program.steps] : []),
    ...(problem.kind === "external"
      ? [
          ...problem.judgeSteps,
          ...[...problem.build, problem.tester ?? []].map((command) => ({ command })),
        ]
      : []),
  ];
  const modules = [problem, program].flatMap((part) =>
    part.kind === "module" ? { "module.js": part.code } : [],
  );
  const parts = [tools?.files ?? {}, solver?.files ?? {}, ...modules];
  return Object.assign(
    {},
    ...parts.map((files) => usedOf(childEnvironment(), files, steps, store)),
  );
}
