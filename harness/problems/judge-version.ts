/** Tells whether a contest's tools are still the ones that scored a run. */

import { realpathSync } from "node:fs";
import { basename, extname, isAbsolute, relative, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { at, UsageError } from "../model/errors.ts";
import type { ExternalProblem, JudgeVersion, Step } from "../model/task.ts";
import {
  filesPrintedTo,
  globFiles,
  isMarkedExecutable,
  looksLikeSource,
} from "../programs/find-files.ts";
import { filesUsedBy } from "../programs/languages/index.ts";
import { mayBePath } from "../programs/step-files.ts";
import type { Store } from "../store/store.ts";
import { isFile } from "../system/files/folders.ts";
import { hashOfFile, sha256, stampOf } from "../system/files/hash.ts";
import { readIfThere } from "../system/files/read-file.ts";
import { checkProgram, findProgram } from "../system/processes/find-program.ts";

/** A command may name these files, but they are what it writes, not what it is made from. */
const WRITTEN_BY_TOOLS = /\.(svg|html?|png|gif|jpe?g|log)$/i;
const PROGRAM_ENDING = /\.(jar|exe|out)$/i;
/** Another command may be building the same tools again, so a changed file gets this long to return. */
const SETTLE_MS = 3000;
const POLL_MS = 100;

function filesNamedBy({ command, folder = "." }: Step, root: string): string[] {
  // A program that is on the PATH, such as /usr/bin/python3, belongs to the system.
  const isSystemProgram = (word: string): boolean =>
    isAbsolute(word) && findProgram(basename(word)) === word;
  return command
    .filter((word, place) => mayBePath(word, place) && !isSystemProgram(word))
    .flatMap((word) => [word, `${word}.exe`].map((name) => resolve(root, folder, name)))
    .filter(isFile);
}

/** The files that some steps are made from. */
export function filesOfSteps(steps: readonly Step[], root: string): string[] {
  const printedTo = filesPrintedTo(steps, root);
  return steps
    .flatMap((step) => [...filesNamedBy(step, root), ...filesUsedBy(step, root)])
    .filter((path) => !WRITTEN_BY_TOOLS.test(path) && !printedTo.includes(path));
}

function judgeFiles(problem: ExternalProblem, store: Store): Record<"scorer" | "tester", string[]> {
  const root = store.findFolder(problem.root);
  const { tester, judgeSteps, sources, answerFile = "" } = problem;
  const scorer = [...filesOfSteps(judgeSteps, root), ...globFiles(root, store.folder, sources, [])];
  return {
    scorer: scorer.filter((path) => path !== resolve(root, answerFile)),
    tester: tester === undefined ? [] : filesOfSteps([{ command: tester }], root),
  };
}

const hashOf = (...parts: unknown[]): string => sha256(JSON.stringify(parts));

/** The problem with the version that its judge has now. It refuses a judge that cannot start. */
export function withJudgeVersion<Own extends ExternalProblem>(problem: Own, store: Store): Own {
  const root = store.findFolder(problem.root);
  const { tester, judgeSteps, pattern, invalidScore } = problem;
  if (tester !== undefined) at("the tester", () => checkProgram(tester, root));
  for (const { command, folder = "." } of judgeSteps)
    at("the scorer", () => checkProgram(command, resolve(root, folder)));
  const files = judgeFiles(problem, store);
  const steps = judgeSteps.map(({ command, folder = ".", stdin }) => [command, folder, stdin]);
  const judgeVersion = {
    scorer: hashOf(steps, files.scorer.map(hashOfFile), pattern, invalidScore),
    tester: tester === undefined ? null : hashOf(tester, files.tester.map(hashOfFile)),
  };
  return { ...problem, judgeVersion };
}

/** The version alone. Null if the judge cannot start: its tools may not be built yet. */
export function presentJudgeVersion(problem: ExternalProblem, store: Store): JudgeVersion | null {
  try {
    return withJudgeVersion(problem, store).judgeVersion ?? null;
  } catch (error) {
    if (error instanceof UsageError) return null;
    throw error;
  }
}

/** Returns a function that throws once the code of the judge differs from what it is now. */
export function watchJudge(problem: ExternalProblem, store: Store): () => Promise<void> {
  const isCode = (path: string): boolean =>
    looksLikeSource(path) ||
    PROGRAM_ENDING.test(path) ||
    (extname(path) === "" && isMarkedExecutable(realpathSync(path)));
  const watched = Object.values(judgeFiles(problem, store))
    .flat()
    .filter(isCode)
    .map((path) => ({ path, stamp: stampOf(path), hash: hashOfFile(path) }));
  const hasChanged = (file: (typeof watched)[0]): boolean => {
    const stamp = stampOf(file.path);
    if (stamp === file.stamp) return false;
    if (sha256(readIfThere(file.path) ?? "") !== file.hash) return true;
    file.stamp = stamp;
    return false;
  };
  return async () => {
    for (let waited = 0; ; waited += POLL_MS) {
      const changed = watched.find(hasChanged);
      if (changed === undefined) return;
      if (waited >= SETTLE_MS) {
        throw new UsageError(
          `${relative(".", changed.path)} changed while it was being used to judge, so seedbed has stopped. ` +
            "The cases that it judged before the change are kept. To go on: `seedbed rescore`, then `seedbed resume`.",
        );
      }
      await sleep(POLL_MS);
    }
  };
}
