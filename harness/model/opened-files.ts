/** The files of the user's that a case was seen to open, beside those that were known before the run. */

import type { Files, Task } from "./task.ts";

export interface OpenedFiles {
  solver?: Files;
  scorer?: Files;
  tester?: Files;
}

const addsTo = (known: Files = {}, opened: Files = {}): boolean =>
  Object.keys(opened).some((name) => !Object.hasOwn(known, name));

export function openedBy({ program, problem }: Pick<Task, "program" | "problem">): OpenedFiles {
  const version = problem.kind === "external" ? problem.judgeVersion : undefined;
  return {
    solver: program.kind === "imported" ? undefined : program.opened,
    scorer: version?.scorerFiles,
    tester: version?.testerFiles,
  };
}

/** The task with those files in its snapshot and in its judge's version. It is the same object if none is new. */
export function withOpened<Own extends Pick<Task, "program" | "problem">>(
  task: Own,
  opened: OpenedFiles = {},
): Own {
  const known = openedBy(task);
  const parts = ["solver", "scorer", "tester"] as const;
  if (!parts.some((part) => addsTo(known[part], opened[part]))) return task;
  const [solver, scorerFiles, testerFiles] = parts.map((part) =>
    addsTo(known[part], opened[part]) ? { ...opened[part], ...known[part] } : known[part],
  );
  const { program, problem } = task;
  return {
    ...task,
    program: program.kind === "imported" ? program : { ...program, opened: solver },
    problem:
      problem.kind === "external" && problem.judgeVersion
        ? { ...problem, judgeVersion: { ...problem.judgeVersion, scorerFiles, testerFiles } }
        : problem,
  };
}
