import { expect, it } from "vitest";
import { scores } from "../../tests/support/project.ts";
import { idsByNote, storedFolder } from "../../tests/support/stored.ts";

it("a run of format 2 with a marked constant goes on, takes another value, and is bundled", () => {
  const project = storedFolder("format-2-release");
  const { marked } = idsByNote(project);
  project.write({ "marked.py": "broken" });
  expect(scores(project.cases("resume", marked, "--seeds", "5"))).toEqual([19, 20, 21, 24]);
  expect(scores(project.cases("run", `${marked}:X=32`, "--seeds", "0"))).toEqual([14]);
  project.ok("bundle", marked, "--out", "submit.py", "--check");
  expect(project.read("submit.py")).toContain("X = 33");
});
