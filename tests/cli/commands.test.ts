import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Project, ROOT, scores, solver, verdicts } from "../support/project.ts";

const SEED_0 = "6 432\n62ce43\na068f9\na89da9\n5d93cb\n276253\n424ba8\n";

it("gen prints one input, or writes many, named by seed", () => {
  const project = new Project();
  expect(project.ok("gen", "--seeds", "0")).toBe(SEED_0);
  project.ok("gen", "--seeds", "12,0", "--out", "in");
  expect(readdirSync(project.path("in"))).toEqual(["0000.txt", "0012.txt"]);
  expect(project.read("in/0000.txt")).toBe(SEED_0);
  expect(project.refusal("gen", "--seeds", "0-1")).toContain("--out");
});

it("score prints the score first, exits with 1 for a wrong answer and 2 for a bad input", () => {
  const project = new Project({
    in: SEED_0,
    good: "\uFEFF\r\n",
    wrong: "UU",
    broken: "6 432\nxyz",
  });
  expect(project.ok("score", "in", "good", "--draw")).toMatch(
    /^Score = 71429\n[\s\S]*treeSize = 5\n[\s\S]*┌/,
  );
  expect(project.cli("score", "in", "wrong")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^Score = 0\n.*move 2/),
  });
  expect(project.refusal("score", "broken", "good")).toContain("broken: line 3");
  expect(project.refusal("score", "in", "absent")).toContain("cannot read absent: no such file");
});

it("solvers lists the strategies with their defaults", () => {
  const { solvers } = new Project().json("solvers");
  expect(solvers.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["noop", "greedy", "hill-climb", "beam", "chokudai", "annealing"]),
  );
  expect(solvers.find(({ name }) => name === "beam").params.dedupe).toMatchObject({
    type: "bool",
    default: true,
  });
});

describe("run", () => {
  it("prints the table, and the same cases as JSON and CSV", () => {
    const project = new Project();
    const table = project.ok("run", "noop", "greedy", "--seeds", "0-4");
    expect(table).toMatch(/noop +5 +299,686 +59,937 +39,683 /);
    expect(table).toMatch(/N=6 +N=7[\s\S]*noop +71,429 +72,917/);
    expect(project.ok("show")).toBe(table);
    const [noop] = project.json("show", "last~1").runs;
    expect(noop).toMatchObject({
      problem: "sliding-tree",
      solver: "noop",
      params: {},
      complete: true,
    });
    expect(noop.cases[0]).toMatchObject({
      seed: "0",
      verdict: "OK",
      score: 71429,
      message: null,
      metrics: { n: 6 },
    });
    expect(project.ok("show", "--csv").trimEnd().split("\n")).toHaveLength(11);
    expect(project.json("list").runs[0]).not.toHaveProperty("cases");
    expect(project.json("show", noop.id.slice(0, 5)).runs[0].id).toBe(noop.id);
    expect(project.json("show", "best").runs[0].solver).toBe("greedy");
  });

  it("gives the same outputs for any --jobs under a step budget", () => {
    const project = new Project();
    const results = (jobs) =>
      project
        .json(
          "run",
          "hill-climb",
          "annealing",
          "beam",
          "chokudai",
          "--seeds",
          "0-3",
          "--steps",
          "2000",
          "--jobs",
          jobs,
        )
        .runs.map(({ id, cases }) => [scores(cases), project.ok("output", id, "3")]);
    expect(results("2")).toEqual(results("1"));
  });

  it("runs a user's modules with no build step, with the search library", () => {
    const project = new Project({
      "lib/move.ts": 'export const move: string = await Promise.resolve("D");',
      "my/s.ts": `import { defineSolver } from "seedbed/search"; import { move } from "../lib/move";
        export default defineSolver({ params: { times: 1 }, solve: (_, { params }) => move.repeat(params.times) });`,
      "old.js": 'module.exports = { solve: () => "DD" };',
    });
    project.ok("run", "my/s.ts:times=3", "old.js", "--seeds", "0");
    expect(["last~1", "last"].map((run) => project.ok("output", run, "0"))).toEqual(["DDD", "DD"]);
    expect(project.json("source", "last~1", "--out", "back").files.sort()).toEqual([
      "back/lib/move.ts",
      "back/my/s.ts",
    ]);
    expect(project.refusal("run", "my/s.ts:time=3")).toContain('did you mean "times"');
  });

  it("restores a built-in solver that runs, and overwrites no edit", () => {
    const project = new Project();
    const before = project.cases("run", "beam:width=3", "--seeds", "0");
    project.ok("source", "last", "--out", "back");
    const file = "back/solvers/sliding-tree/beam.ts";
    expect(scores(project.cases("run", `${file}:width=3`, "--seeds", "0"))).toEqual(scores(before));
    project.write({ [file]: "edited" });
    expect(project.refusal("source", "last", "--out", "back")).toContain("--force");
  });

  it("says how a run differs from the one before", () => {
    const project = new Project({ "s.ts": solver('return "";') });
    project.ok("run", "s.ts", "--seeds", "0-2");
    project.write({ "s.ts": solver('return input[0] === "6" ? "X" : "";') });
    const { stdout, stderr } = project.cli("run", "s.ts", "--seeds", "0-4", "--time-limit", "2s");
    expect(stdout).toMatch(
      /^.*of which 1 failed\n {2}s\.ts \(\w+\) against s\.ts \(\w+\) .*\(won 0, lost 1, tied 2\)\n/,
    );
    expect(stderr).toContain("different limits (3s and 2s)");
    expect(project.ok("show", "--verbose")).toContain("time limit 3000ms → 2000ms; edited s.ts");
  });

  it("stops at the first failure, exits with 1 under --strict, and reruns failed seeds", () => {
    const project = new Project({ "s.ts": solver('return input[0] === "8" ? "X" : "";') });
    const [run] = project.json("run", "s.ts", "--seeds", "0-9", "--jobs", "1", "--fail-fast").runs;
    expect([run.complete, verdicts(run.cases)]).toEqual([false, ["OK", "OK", "WA"]]);
    expect(project.cli("resume", "--strict").status).toBe(1);
    expect(
      project.cases("run", "noop", "--seeds", "failed:last", "--strict").map(({ seed }) => seed),
    ).toEqual(["2", "7"]);
  });

  it.each([
    [["run", "baem"], 'did you mean "beam"'],
    [["run", "beam:widht=3"], 'did you mean "width"'],
    [["run", "noop", "--problem", "sliding"], 'did you mean "sliding-tree"'],
    [["run", "noop", "--time-limit", "3"], "--time-limit: expected a number with a unit"],
    [["run", "noop", "--jobs", "0"], "--jobs"],
    [["run", "noop", "--seed", "1"], "--seeds"],
    [["run", "absent.ts"], "cannot read absent.ts"],
    [["run", "syntax.ts"], "syntax.ts:2:9"],
    [["run", "empty.ts"], "is no solver"],
    [["run", "throws.ts"], "at load"],
    [["show"], "there are no runs"],
  ])("refuses %j, and stores nothing", (args, message) => {
    const project = new Project({
      "syntax.ts": "\nconst a b;",
      "empty.ts": "",
      "throws.ts": 'throw new Error("at load");',
    });
    expect(project.refusal(...args)).toContain(message);
    expect(project.has("results/runs")).toBe(false);
  });
});

describe("a config", () => {
  it("names solvers and limits, reads as Windows saves it, and yields to flags", () => {
    const toml =
      '[run]\nseeds = "@s.txt"\ntime_limit = "2s"\n[solvers.thin]\nuse = "beam"\nparams = { width = 2, depth = 9 }\n';
    const project = new Project({
      "c/x.toml": `\uFEFF${toml.replaceAll("\n", "\r\n")}`,
      "c/s.txt": "4\r\n",
    });
    expect(project.json("run", "--config", "c/x.toml").runs).toMatchObject([
      { solver: "thin", params: { width: 2 }, timeLimitMs: 2000, seeds: "4" },
    ]);
    expect(
      project.json("run", "thin:width=3", "--config", "c/x.toml", "--time-limit", "1s").runs,
    ).toMatchObject([{ params: { width: 3, depth: 9 }, timeLimitMs: 1000 }]);
  });

  it.each([
    [
      '[run]\ntime_limt = "1s"',
      'seedbed.toml: run: unknown key "time_limt"; did you mean "time_limit"',
    ],
    ["[solver.a]", 'did you mean "solvers"'],
    [
      '[solvers.a]\nuse = "anealing"',
      'solvers.a: unknown solver "anealing"; did you mean "annealing"',
    ],
    [
      "[solvers.beam]\nparams = { wdth = 1 }",
      'solvers.beam: unknown parameter "wdth"; did you mean "width"',
    ],
    ["[run]\ntime_limit = 3", "run.time_limit: expected a number with a unit"],
    ['[run]\nsolvers = "beam"', "run.solvers: expected a list"],
    ["[run]\n\nseeds = 0-99", "seedbed.toml: line 3"],
  ])("with a fault gets a message with its place (%#)", (toml, message) => {
    expect(new Project({ "seedbed.toml": toml }).refusal("run")).toContain(message);
  });

  it.each(readdirSync(join(ROOT, "configs")))("configs/%s runs as it is", (name) => {
    const { runs } = new Project().json(
      "run",
      "--config",
      join(ROOT, "configs", name),
      "--seeds",
      "0",
      "--steps",
      "2000",
    );
    expect(new Set(runs.flatMap(({ cases }) => verdicts(cases)))).toEqual(new Set(["OK"]));
  });
});
