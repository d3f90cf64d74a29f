import { basename } from "node:path";
import { at, causeOf, placed, UsageError } from "../../model/errors.ts";
import type { ProblemDefinition } from "../../model/task.ts";
import { withJudgeVersion } from "../../problems/judge-version.ts";
import type { Store } from "../../store/store.ts";
import { checkProgram } from "../../system/processes/find-program.ts";

export async function buildTools(problem: ProblemDefinition, store: Store): Promise<void> {
  if (problem.kind !== "external") return;
  const { buildWhatChanged } = await import("../../programs/building/build.ts");
  const { generate } = problem;
  const root = store.findFolder(problem.root);
  const steps = problem.build.map((command) => ({ command }));
  await buildWhatChanged(steps, root, store).catch((error: unknown) => {
    const broken = /could not compile .*\(bin "(\w+)"\)/.exec(causeOf(error))?.[1];
    if (broken === undefined || basename(problem.vis?.[0] ?? "") !== broken)
      throw placed("problem.build", error);
    const remedy = `${broken} only draws pictures. To run without it, delete "--bin", "${broken}" from \`build\`, and the line \`vis\`, under [problem].`;
    throw new UsageError(`problem.build: ${causeOf(error)}\n${remedy}`);
  });
  if (generate !== undefined) at("problem.generate", () => checkProgram(generate, root));
}

/** The problem with the version that its judge has now. Call it after every build, since a solver's may make the judge. */
export function withPresentJudge(problem: ProblemDefinition, store: Store): ProblemDefinition {
  return problem.kind === "external" ? withJudgeVersion(problem, store) : problem;
}
