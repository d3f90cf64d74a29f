import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";
import { Project } from "../tests/support/project.ts";

it("a run records its commit", () => {
  const project = new Project();
  const git = (...args) =>
    execFileSync("git", args, { cwd: project.folder, encoding: "utf8", stdio: "pipe" }).trim();
  git("init");
  git("-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "--allow-empty", "-m", "t");
  const [run] = project.json("run", "noop", "--seeds", "0").runs;
  expect(run.git).toMatchObject({ commit: git("rev-parse", "HEAD"), dirty: false });
});
