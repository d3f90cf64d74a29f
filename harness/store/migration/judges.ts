/** Format 1 named a run's judge by one hash, `judgeHash`, which covers fewer files than a `JudgeVersion`. */

import { lstatSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import type { ExternalProblem, JudgeVersion, Task } from "../../model/task.ts";
import { isFile } from "../../system/files/folders.ts";
import { hashOfFile, sha256 } from "../../system/files/hash.ts";

/** The version that a problem's judge has now. Null if it cannot be known. */
export type VersionOfJudge = (problem: ExternalProblem) => JudgeVersion | null;

/** Exactly what format 1 computed. Do not change it. */
function hashOf(problem: ExternalProblem, root: string): string {
  const words = [problem.judgeSteps[0]?.command ?? [], problem.tester ?? []].flat();
  const files = words
    .filter((word) => !isAbsolute(word))
    .flatMap((word) => [word, `${word}.exe`].map((name) => resolve(root, name)))
    .filter((path) => isFile(path) && !lstatSync(path).isSymbolicLink());
  return sha256(
    JSON.stringify([words, files.map(hashOfFile), problem.pattern, problem.invalidScore]),
  );
}

/** Gives such a run the version that its judge has now, if the files are unchanged; or else one of its own. */
export class OldJudges {
  private readonly versions = new Map<string, JudgeVersion | undefined>();
  private readonly findFolder: (name: string) => string;
  private readonly versionOf: VersionOfJudge;

  constructor(findFolder: OldJudges["findFolder"], versionOf: VersionOfJudge) {
    this.findFolder = findFolder;
    this.versionOf = versionOf;
  }

  migrate<Fields extends Task>(fields: Fields, stored: object): Fields {
    const { problem } = fields;
    const hash = (stored as { problem: { judgeHash?: unknown } }).problem.judgeHash;
    if (problem.kind !== "external" || problem.judgeVersion || typeof hash !== "string")
      return fields;
    if (!this.versions.has(hash)) {
      const now = this.versionOf(problem) ?? undefined;
      const isUnchanged = hashOf(problem, this.findFolder(problem.root)) === hash;
      this.versions.set(hash, isUnchanged ? now : { scorer: hash, tester: now?.tester ?? null });
    }
    return { ...fields, problem: { ...problem, judgeVersion: this.versions.get(hash) } };
  }
}
