import { expect } from "vitest";
import { Project, solver } from "./project.ts";

/** Runs seeds 0 to 2 in one job slot, with a module that misbehaves on seed 1 alone. */
export function misbehave(body, ...flags) {
  const project = new Project({ "bad.ts": solver(`if (input[0] === "7") { ${body} } return "";`) });
  const cases = project.cases(
    "run",
    "bad.ts",
    "--seeds",
    "0-2",
    "--jobs",
    "1",
    "--time-limit",
    "2m",
    ...flags,
  );
  expect([cases[0].score, cases[2].score]).toEqual([71429, 39683]);
  return { project, ...cases[1], cases };
}
