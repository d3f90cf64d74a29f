import { describe, expect, it } from "vitest";
import { Project, verdicts } from "../support/project.ts";

const HEAD = `[problem]
problem_name = "demo"
objective = "Min"
score_regex = 'Score = (?P<score>\\d+)'
[test]
start_seed = 0
end_seed = 9
`;
const STEPS = `[[test.test_steps]]
program = "./a.out"
measure_time = true
[[test.test_steps]]
program = "cargo"
args = ["run", "--bin", "check", "./out/{SEED04}.txt"]
current_dir = "./tools"
`;
const result = (...outcomes) =>
  JSON.stringify({
    start_time: "2026-01-01T12:00:00+09:00",
    cases: outcomes.map((outcome, seed) =>
      typeof outcome === "number"
        ? { seed, score: outcome, execution_time: 1, error_message: "" }
        : { seed, score: 0, execution_time: 0, error_message: outcome },
    ),
  });

describe("pahcer's results", () => {
  it("tell the solver's failures from those of the tools", () => {
    const project = new Project({
      "pahcer_config.toml": HEAD + STEPS,
      "pahcer/json/result_1.json": result(
        'Failed to run (exit status: 1). command: "./a.out"',
        'Failed to run (signal: 9 (SIGKILL)). command: cd "./tools" && "cargo" "run" "--bin" "check" "./out/0001.txt"',
        "Failed to open input file (./tools/in/0002.txt): No such file or directory (os error 2)",
        "Score not found",
        "Wrong Answer",
      ),
    });
    const cases = project.cases("import");
    expect([verdicts(cases), cases[0].timeMs]).toEqual([["RE", "JE", "JE", "JE", "WA"], null]);
  });

  it("need no steps in the config", () => {
    const project = new Project({ "pahcer_config.toml": HEAD, "result_1.json": result(5) });
    expect(project.json("import", ".").runs).toMatchObject([{ problem: "demo", objective: "min" }]);
    expect(project.refusal("run")).toContain("test.test_steps is missing");
  });

  it("keep a best that only best_scores.json holds, which is never the best run", () => {
    const project = new Project({
      "pahcer_config.toml": HEAD + STEPS,
      "pahcer/json/result_1.json": result(100, 100),
      "pahcer/best_scores.json": '{ "0000": 100, "0001": 50 }',
    });
    project.ok("import");
    project.ok("import");
    expect(
      project.json("list").runs.map(({ solver, best, seeds }) => [solver, best, seeds]),
    ).toEqual([
      ["pahcer-bests", false, "1"],
      ["pahcer", true, "0-1"],
    ]);
    expect(project.ok("show", "last")).toContain("75.0%");
  });
});

describe("psytester's results", () => {
  it("may hold NaN; a score up to 0 is a failure; a seed's last line counts", () => {
    const lines = [
      '{"id": 1, "score": 9}',
      '{"id": 1, "score": 10, "rate": NaN, "word": "NaN -Infinity"}',
      '{"id": 2, "score": 0}',
      '{"id": 3, "score": -Infinity}',
      '{"id": 4}',
    ];
    const project = new Project({ "a.res": lines.join("\n") });
    const cases = project.cases("import", "a.res", "--objective", "min");
    expect(verdicts(cases)).toEqual(["OK", "WA", "WA", "WA"]);
    expect(cases[0]).toMatchObject({ score: 10, metrics: { rate: "NaN", word: "NaN -Infinity" } });
    expect(cases[1].message).toContain("the score is 0");
  });

  it.each([{}, { "tester.cfg": "scoring = raw\n" }])("need an objective (%j)", (files) => {
    const project = new Project({ ...files, "a.res": '{"id": 1, "score": 5}' });
    expect(project.refusal("import", "a.res")).toContain("--objective max or --objective min");
    expect(project.has("results")).toBe(false);
  });

  it("take their objective from its config, and go past the files of single cases", () => {
    const project = new Project({
      "tester.cfg": "[default]\r\nscoring = min\r\n",
      "a.res": '{"id": 1, "score": 5.5, "time": 678}',
      "stopped.res": "",
      "tests/a/1.res": "Score = 100\n",
    });
    const { stdout, stderr } = project.cli("import", ".", "--json");
    expect(JSON.parse(stdout).runs).toMatchObject([{ objective: "min", cases: [{ timeMs: 678 }] }]);
    expect(stderr).toContain("passed over: stopped.res and 1 more");
    expect(project.refusal("import", "tests/a/1.res")).toContain("is no result");
  });
});
