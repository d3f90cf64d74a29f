import { expect, it } from "vitest";
import { CPP, PYTHON, programContest } from "../../tests/support/programs.ts";
import { Project, solver } from "../../tests/support/project.ts";

const SLOW = ["--seeds", "1", "--slowdown", "3", "--time-limit", "2m"];

it("a slowed program's CPU clock keeps up with the wall clock", () => {
  const project = programContest(CPP, {
    "main.cpp":
      '#include <cstdio>\n#include <ctime>\nint main() { while (clock() < 0.6 * CLOCKS_PER_SEC); puts("1"); }',
  });
  const [{ cpuMs, verdict }] = project.cases("run", ...SLOW);
  expect([verdict, cpuMs < 300]).toEqual(["OK", true]);
});

// The work is long, so that one late pause changes little. A busy machine only raises these ratios.
it("a slowed program waits for most of its time", () => {
  const main = "total = 0\nfor n in range(2 * 10 ** 7): total += n\nprint(1)";
  const [{ timeMs, cpuMs }] = programContest(PYTHON, { "main.py": main }).cases("run", ...SLOW);
  expect(timeMs / cpuMs).toBeGreaterThan(2);
});

it("a slowed module waits for most of its time", () => {
  const body =
    'const start = process.cpuUsage(); while (process.cpuUsage(start).user < 1e6); return "";';
  const [{ timeMs }] = new Project({ "my.ts": solver(body) }).cases("run", "my.ts", ...SLOW);
  expect(timeMs).toBeGreaterThan(2000);
});
