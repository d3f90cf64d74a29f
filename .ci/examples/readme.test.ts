import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { Project, ROOT } from "../../tests/support/project.ts";

const read = (name) => readFileSync(join(ROOT, name), "utf8");

it("the README's commands work, in their order, on a fresh clone", () => {
  const clone = new Project();
  execFileSync("git", ["clone", "--quiet", ROOT, clone.folder]);
  const prefix = mkdtempSync(join(tmpdir(), "seedbed-global-"));
  onTestFinished(() => rmSync(prefix, { recursive: true, force: true }));
  const env = {
    ...process.env,
    npm_config_prefix: prefix,
    PATH: `${join(prefix, "bin")}:${process.env.PATH}`,
  };
  // .ci/run has just run `npm test` itself.
  const printed = [...read("README.md").matchAll(/```sh\n(.*?)```/gs)].map(([, block]) =>
    execFileSync("sh", ["-ec", block.replace(/^npm test.*/m, "")], {
      cwd: clone.folder,
      env,
      encoding: "utf8",
      stdio: "pipe",
    }),
  );
  expect(printed.slice(1)).toEqual([
    expect.stringContaining("The check passed."),
    expect.stringMatching(/annealing +100 +\d/),
  ]);
  expect(clone.has("examples/max-cut/report.html")).toBe(true);
  expect(
    execFileSync("git", ["status", "--porcelain"], { cwd: clone.folder, encoding: "utf8" }),
  ).toBe("");
});
