/** Does what the README and the guide say, step by step, from a fresh clone of the last commit. */
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync } from "node:fs";
import { expect, it } from "vitest";
import { stepsOf } from "../../tests/support/manual.ts";
import { Reader } from "../support/reader.ts";

it("the README's commands work, in their order", async () => {
  const reader = new Reader("cpp");
  const clone = reader.folder;
  const printed = [];
  for (const step of stepsOf("README.md")) {
    // .ci/run has just run the tests itself.
    if (step.command === "npm test") continue;
    if (step.command.startsWith("seedbed init")) {
      reader.folder = reader.home.path(`contest-${printed.length}`);
      mkdirSync(reader.folder);
    }
    if (step.command === "seedbed init")
      for (const part of ["contest", "cpp"])
        cpSync(`${clone}/examples/courier/${part}`, reader.folder, { recursive: true });
    if (step.command.includes("--until-decided"))
      reader.edit({ before: "WIDTH = 1;", after: "WIDTH = 10;" });
    printed.push(await reader.take(step));
  }
  expect(printed.join("")).toMatch(/annealing +100 .*better than.*The check passed.*METHOD=beam/s);
  expect(execFileSync("git", ["status", "--porcelain"], { cwd: clone, encoding: "utf8" })).toBe("");
});

it.each(["cpp", "rust", "python"])("the guide leads to a checked file in %s", async (language) => {
  const reader = new Reader(language);
  let printed = "";
  for (const step of stepsOf("docs/guide.md")) printed += await reader.take(step);
  // Which limit the widest beam passes first depends on the machine's speed.
  expect(printed).toMatch(/better than.* at (src\/)?main\.\w+:\d+.*[TM]LE.*The check passed/s);
});
