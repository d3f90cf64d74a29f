/** The command line that runs a solver under a tester. */

import { relative } from "node:path";
import { pathToFileURL } from "node:url";
import { UsageError } from "../../model/errors.ts";
import type { Values } from "../../model/placeholders.ts";
import { fillAll } from "../../model/placeholders.ts";
import type { Command } from "../../model/task.ts";
import type { JobSlot } from "../../system/job-slot.ts";
import { compiledFile } from "../../system/package.ts";
import { findCHelper } from "../../system/processes/c-helper.ts";
import { isTopcoderStyle } from "./topcoder.ts";

/** A word that stays the same whether a tester splits its text at spaces or gives it to a shell. */
const isPlain = (word: string): boolean => /^[\p{L}\p{N}_@%+=:,./\\-]+$/u.test(word);

/** This Node, as a word that every tester can take. */
export const NODE_WORD = isPlain(process.execPath) ? process.execPath : "node";

/** The solver's command replaces `{command}` as one text, or else follows the tester's own. */
export function underTester(tester: Command, solver: Command, values: Values): string[] {
  if (!isTopcoderStyle(tester)) return [...fillAll(tester, values), ...solver];
  const unsafe = solver.find((argument) => !isPlain(argument));
  if (unsafe !== undefined) {
    throw new UsageError(
      `a tester splits {command} itself, so it cannot hold the argument "${unsafe}"`,
    );
  }
  return fillAll(tester, { ...values, command: solver.join(" ") });
}

export interface Wrapping {
  report: string;
  log: string;
  /** Gets a copy of the solver's stdout. */
  answer: string | null;
  /** Gets a copy of its stdin. */
  received: string;
  stackMb: number;
}

/**
 * The words that put a wrapper in front of a solver. If the user's folder has a space in its path,
 * they name our files from the working folder, which is beside them.
 */
export function wrapperWords(wrapping: Wrapping, folder: string, slot: JobSlot): string[] {
  const name = (path: string): string => (isPlain(path) ? path : relative(folder, path));
  const inNode = (): string[] => {
    const script = pathToFileURL(compiledFile("system/processes/wrapper.js")).href;
    const loader = slot.copy(Buffer.from(`import ${JSON.stringify(script)};`), "wrapper.mjs");
    return [NODE_WORD, name(loader)];
  };
  const compiled = findCHelper("wrapper", slot.scratch.places.binFolder);
  const { report, log, answer, received, stackMb } = wrapping;
  return [
    ...(compiled === null ? inNode() : [name(compiled)]),
    name(report),
    name(log),
    answer === null ? "-" : name(answer),
    name(received),
    String(Math.ceil(stackMb * 1024)),
  ];
}
