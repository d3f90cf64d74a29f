import { expect, it } from "vitest";
import { misbehave } from "../../tests/support/misbehave.ts";
import { isRunning, Project, solver, until } from "../../tests/support/project.ts";

it.each([
  ["typed arrays", "const all = []; for (;;) all.push(new Uint8Array(1e7).fill(1));"],
  ["a growing array", "const all = []; for (;;) all.push(all.length + 0.5);"],
  ["a growing Map", "const all = new Map(); for (;;) all.set(all.size, {});"],
])("a hog of %s is MLE", (_name, body) => {
  expect(misbehave(body, "--memory-limit", "200MB").verdict).toBe("MLE");
});

it("endless recursion is RE at the usual memory limit too", () => {
  expect(misbehave("const f = () => f() + 1; f();")).toMatchObject({
    verdict: "RE",
    score: null,
    message: expect.stringMatching(/call stack/),
  });
});

it.each(["SIGINT", "SIGKILL"])("no worker outlives a %s", async (signal) => {
  const body = "writeFileSync(process.env.PID_FILE, String(process.pid)); for (;;);";
  const project = new Project({ "s.ts": solver(body, 'import { writeFileSync } from "node:fs";') });
  project.env.PID_FILE = project.path("pid");
  const { child } = project.start("run", "s.ts", "--seeds", "0", "--time-limit", "5m");
  await until(() => project.has("pid") && project.read("pid") !== "");
  expect(isRunning(project.read("pid"))).toBe(true);
  child.kill(signal);
  await until(() => !isRunning(project.read("pid")));
});
