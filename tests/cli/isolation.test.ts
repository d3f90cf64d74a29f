import { describe, expect, it } from "vitest";
import { casesOnClock, passInModule, stopClock } from "../support/clocks.ts";
import { misbehave } from "../support/misbehave.ts";
import { Project, solver, verdicts } from "../support/project.ts";

describe("a misbehaving solver gets its verdict and harms no other case", () => {
  it.each([
    ["a throw", 'throw new Error("boom");', /Error: boom\n {2}in solve \(bad\.ts:2\)/],
    ["a thrown string", 'throw "boom";', /threw 'boom'/],
    ["process.exit", "process.exit(0);", /called process\.exit\(0\)/],
    ["a killed process", 'process.kill(process.pid, "SIGKILL"); for (;;);', /SIGKILL/],
    ["a dropped rejection", 'Promise.reject(new Error("late"));', /late/],
    [
      "a throw in a timer",
      'await new Promise(() => setTimeout(() => { throw new Error("timer"); }));',
      /timer/,
    ],
    ["an answer that is no string", "return 5;", /must return a string/],
  ])("%s is RE", (_name, body, message) => {
    expect(misbehave(body)).toMatchObject({
      verdict: "RE",
      score: null,
      message: expect.stringMatching(message),
    });
  });

  it.each([
    ["an endless loop", "for (;;);"],
    ["a promise that never settles", "await new Promise(() => {});"],
    ["a flood of logs", 'for (;;) console.log("x".repeat(1000));'],
  ])("%s is TLE", (_name, body) => {
    const { verdict, timeMs } = misbehave(body, "--time-limit", "500ms");
    expect(verdict).toBe("TLE");
    expect(timeMs).toBeGreaterThanOrEqual(950);
  });

  it("a hog of memory is MLE, but endless recursion is RE", () => {
    const verdictOf = (body) => misbehave(body, "--memory-limit", "200MB");
    expect(verdictOf("new Uint8Array(2 ** 31).fill(1);").verdict).toBe("MLE");
    expect(verdictOf("const f = () => f() + 1; f();")).toMatchObject({
      verdict: "RE",
      score: null,
      message: expect.stringMatching(/call stack/),
    });
  });

  it("too much output is OLE, and an illegal move WA", () => {
    expect(misbehave('return "L".repeat(2e6);', "--output-limit", "1MB").verdict).toBe("OLE");
    expect(misbehave('return "X";')).toMatchObject({ verdict: "WA", metrics: { n: 7 } });
  });

  it("a slight overrun shows its true time, and keeps its answer", () => {
    const wait = `${passInModule(1050)} await new Promise((done) => setTimeout(done, 100));`;
    const project = new Project({
      "s.ts": solver(`if (input[0] !== "7") return ""; ${wait} return "D";`),
    });
    stopClock(project, "modules");
    expect(
      casesOnClock(project, "run", "s.ts", "--seeds", "0-2", "--jobs", "1", "--time-limit", "1s"),
    ).toMatchObject([
      { score: 71429 },
      { verdict: "TLE", message: expect.stringMatching(/^took 1050 ms/) },
      { score: 39683 },
    ]);
    expect(project.ok("output", "last", "1")).toBe("D");
  });

  it("a timer that is left behind cannot fail the next case", () => {
    const body = `if (input[0] === "6") setInterval(() => { if (existsSync(process.env.NEXT)) throw new Error("late"); }, 10);
      else { writeFileSync(process.env.NEXT, ""); await new Promise((done) => setTimeout(done, 50)); }
      return "";`;
    const project = new Project({
      "s.ts": solver(body, 'import { existsSync, writeFileSync } from "node:fs";'),
    });
    project.env.NEXT = project.path("next");
    expect(verdicts(project.cases("run", "s.ts", "--seeds", "0-1", "--jobs", "1"))).toEqual([
      "OK",
      "OK",
    ]);
  });

  it("one case's memory is not counted in the next", () => {
    const { cases } = misbehave("globalThis.Math.kept = new Uint8Array(3e8).fill(1);");
    expect(cases[1].memoryMb).toBeGreaterThan(286);
    expect(cases[2].memoryMb).toBeLessThan(150);
  });
});

it("every case starts with fresh module variables and globals", () => {
  const body =
    'globalThis.seen = (globalThis.seen ?? 0) + 1; context.metric("calls", ++calls + seen); return "";';
  const project = new Project({ "s.ts": solver(body, "let calls = 0;") });
  const cases = project.cases("run", "s.ts", "--seeds", "0-2", "--jobs", "1");
  expect(cases.map(({ metrics }) => metrics.calls)).toEqual([2, 2, 2]);
});

it("time in the queue is not a case's time", () => {
  const project = new Project({ "s.ts": solver(`${passInModule(200)} return "";`) });
  stopClock(project, "modules");
  const cases = casesOnClock(
    project,
    "run",
    "s.ts",
    "--seeds",
    "0-7",
    "--jobs",
    "1",
    "--time-limit",
    "1s",
  );
  expect(cases).toMatchObject(Array(8).fill({ verdict: "OK", timeMs: 200 }));
});

it("a log stays with its case, even one that never returns, and out of our output", () => {
  const body = `console.log("log", input[0]); writeSync(1, "raw\\n"); while (input[0] === "7"); return "";`;
  const project = new Project({ "s.ts": solver(body, 'import { writeSync } from "node:fs";') });
  const { stdout, stderr } = project.cli("run", "s.ts", "--seeds", "0-2", "--time-limit", "300ms");
  expect(stdout + stderr).not.toMatch(/log \d|raw/);
  for (const seed of [0, 1, 2]) {
    expect(project.ok("output", "last", `${seed}`, "--log").split("\n").sort()).toEqual([
      "",
      `log ${6 + seed}`,
      "raw",
    ]);
  }
  expect(project.cli("run", "s.ts", "--seeds", "2", "--live").stderr).toContain("log 8");
});

it("a solver can neither see its seed nor overwrite the scorer's figures", () => {
  const body = `context.metric("treeSize", 99);
    console.log(JSON.stringify([context, process.argv, process.env])); return "";`;
  const project = new Project({ "s.ts": solver(body) });
  expect(project.cases("run", "s.ts", "--seeds", "987654321")[0].metrics.treeSize).toBeLessThan(48);
  expect(project.ok("output", "last", "987654321", "--log")).toMatch(
    /^\[\{"params"(?!.*987654321)/,
  );
});

it.each([
  ["Math.random", "Math.random = () => 7;", "Math.random() === 7"],
  ["a prototype", "String.prototype.padEnd = () => 7;", '"".padEnd(1) === 7'],
  ["a new method", "Array.prototype.sum = () => 7;", "[].sum !== undefined"],
  ["a variable", 'process.env.LEFT = "7";', "process.env.LEFT !== undefined"],
  ["one of Node's modules", "os.homedir = () => 7;", "os.homedir() === 7"],
])("a module that changes %s does not change it for another", (_what, change, isChanged) => {
  const top = 'import os from "node:os";';
  const project = new Project({
    "a.ts": solver(`if (input[0] === "7") { ${change} } return "";`, top),
    "b.ts": solver(`context.metric("changed", ${isChanged}); return "";`, top),
  });
  const [, { cases }] = project.json("run", "a.ts", "b.ts", "--seeds", "0-4", "--jobs", "1").runs;
  expect(cases.map(({ metrics }) => metrics.changed)).toEqual([0, 0, 0, 0, 0]);
});

it("an answer keeps every character on its way out of the thread", () => {
  const project = new Project({ "s.ts": solver('return "a\\u2028b\\u2029\\r\\n幅";') });
  project.ok("run", "s.ts", "--seeds", "0");
  expect(project.ok("output", "last", "0")).toBe("a\u2028b\u2029\r\n幅");
});

it("an old run of a module reads its own data file", () => {
  const project = new Project({
    "my.ts": solver(
      'console.log("[DATA] w = " + Number(readFileSync("w.txt"))); return "";',
      'import { readFileSync } from "node:fs";',
    ),
    "w.txt": "1\n",
  });
  const weightIn = (name) => project.cases("run", name, "--seeds", "0")[0].metrics.w;
  expect(weightIn("my.ts")).toBe(1);
  project.write({ "w.txt": "2\n" });
  expect([weightIn("last"), weightIn("my.ts")]).toEqual([1, 2]);
  expect(project.ok("diff", "last~1", "last")).toContain("-1\n+2");
});
