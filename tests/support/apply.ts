import { expect } from "vitest";
import { Project } from "./project.ts";

/** The input is the seed, and the score is the answer. The solver's keys follow it. */
export const TOY_CONFIG = `[problem]
name = "toy"
objective = "max"
scale = "raw"
generate = ["echo", "{seed}"]
score = ["sh", "-c", 'echo "Score = $(cat "$0")"', "{output}"]
[solvers.main]
`;

/** Tunes W, whose best value is 7. After each of `edits`, `--apply` is refused; after a moved line, it works. */
export function expectApplyToRefuseEdits(tuned) {
  const project = new Project(tuned.files);
  project.ok("tune", "--space", "W=1,7", "--budget", "60", "--seeds", "0-29");
  for (const [file, before, after] of tuned.edits) {
    const edited = tuned.files[file].replace(before, after);
    project.write({ [file]: edited });
    const { status, stderr } = project.cli("resume", "last", "--apply");
    expect([status, project.read(file)]).toEqual([2, edited]);
    expect(stderr).toContain("has changed since tuning");
  }
  const [file, value] = tuned.applied;
  project.write({ [file]: `\n${tuned.files[file]}` });
  expect(project.ok("show")).not.toContain("was applied");
  project.ok("resume", "last", "--apply");
  const text = project.read(file);
  expect(text).toContain(value);
  project.ok("resume", "last", "--apply");
  expect(project.read(file)).toBe(text);
  expect(project.ok("show")).toContain("was applied");
}
