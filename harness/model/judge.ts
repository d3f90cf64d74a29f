import type { ProblemDefinition } from "./task.ts";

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

/** True only if the judges are known to differ. */
export function judgesDiffer(a: JudgeId, b: JudgeId): boolean {
  return a !== undefined && b !== undefined && a !== b;
}

/** True only if both have testers, and those differ. `rescore` cannot make up for that. */
export function testersDiffer(a: JudgeId, b: JudgeId): boolean {
  return judgesDiffer(a?.split("+")[1], b?.split("+")[1]);
}
