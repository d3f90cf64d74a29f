import type { Files, JudgeVersion, ProblemDefinition } from "./task.ts";

const ID_DIGITS = 12;

/** Which judge scored a run: its scorer's hash, and after a `+` its tester's. Undefined if that is not known. */
export type JudgeId = string | undefined;

export function judgeIdOf(problem: ProblemDefinition): JudgeId {
  if (problem.kind === "imported") return undefined;
  if (problem.kind === "built-in") return "built-in";
  if (problem.kind === "module") return problem.code.slice(0, ID_DIGITS);
  const { judgeVersion: version } = problem;
  const hashes = version && [version.scorer, version.tester ?? []].flat();
  return hashes?.map((hash) => hash.slice(0, ID_DIGITS)).join("+");
}

/** All that is known about which judge scored a run. */
export interface Judge extends Pick<JudgeVersion, "scorerFiles" | "testerFiles"> {
  id: JudgeId;
}

export function judgeOf(problem: ProblemDefinition): Judge {
  const { scorerFiles, testerFiles } = (problem.kind === "external" && problem.judgeVersion) || {};
  return { id: judgeIdOf(problem), scorerFiles, testerFiles };
}

const differ = (a?: string, b?: string): boolean => a !== undefined && b !== undefined && a !== b;
const filesDiffer = (a: Files = {}, b: Files = {}): boolean =>
  Object.entries(a).some(([name, hash]) => differ(hash, b[name]));

/** True only if both have testers, and those differ. `rescore` cannot make up for that. */
export function testersDiffer(a: Judge, b: Judge): boolean {
  return (
    differ(a.id?.split("+")[1], b.id?.split("+")[1]) || filesDiffer(a.testerFiles, b.testerFiles)
  );
}

/** True only if the judges are known to differ. */
export function judgesDiffer(a: Judge, b: Judge): boolean {
  return differ(a.id, b.id) || filesDiffer(a.scorerFiles, b.scorerFiles) || testersDiffer(a, b);
}
