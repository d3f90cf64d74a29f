import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { Project, ROOT, scores } from "../support/project.ts";

/** tests/data/format-1 was written by the first release. It must never be written again. */
it("a folder of format 1 opens whole, and its runs go on", () => {
  const project = new Project();
  cpSync(join(ROOT, "tests/data/format-1"), project.folder, { recursive: true });
  const { runs, studies } = project.json("list");
  expect(runs.map(({ solver, summary }) => [solver, summary.total])).toEqual([
    ["main", 6],
    ["length.js", 4],
  ]);
  expect(project.ok("output", runs[0].id, "1")).toBe("4\n");
  expect(project.json("source", runs[0].id, "--out", "back").files).toEqual(["back/main.sh"]);
  expect(runs.map(({ id }) => scores(project.cases("resume", id, "--seeds", "9")))).toEqual([
    [2, 4, 20],
    [2, 2, 3],
  ]);
  const [sweep, tuning] = studies.map(({ id }) => project.json("resume", id));
  expect([sweep.sweep.recommended[0].params, tuning.best.params]).toEqual([
    { times: 1 },
    { times: 1 },
  ]);
  expect(project.json("run", "--seeds", "0").runs[0].cases[0].score).toBe(2);
});
