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

describe("scores above 2⁵³", () => {
  // As doubles, a has 256 and 0 above this base, and b has 0 and 0.
  const BASE = 2n ** 60n;
  const ABOVE = { a: [129n, 0n], b: [120n, 120n] };
  const ofPahcer = (name, scores) =>
    `{"start_time":"2026-01-01T12:00:00Z","tag_name":"${name}","cases":[${scores.map((score, seed) => `{"seed":${seed},"score":${score}}`)}]}`;
  const ofPsytester = (_, scores) =>
    scores.map((score, seed) => `{"id": ${seed}, "score": ${score}}\n`).join("");
  const exact = (cases) => cases.map(({ metrics }) => BigInt(metrics.exactScore) - BASE);

  it.each([
    ["result_%.json", ofPahcer],
    ["%.res", ofPsytester],
  ])("keep every digit in %s, so the right run is the best", (pattern, write) => {
    const project = new Project({ "pahcer_config.toml": HEAD.replace("Min", "Max") });
    for (const [name, above] of Object.entries(ABOVE))
      project.write({
        [pattern.replace("%", name)]: write(
          name,
          above.map((more) => BASE + more),
        ),
      });
    project.ok("import", ".");
    expect(exact(project.cases("show", "best", "--scale", "raw"))).toEqual(ABOVE.b);
  });

  it("keep every digit in best_scores.json", () => {
    const project = new Project({
      "pahcer_config.toml": HEAD,
      "pahcer/json/result_1.json": ofPahcer("a", [BASE + 2n, BASE + 2n]),
      "pahcer/best_scores.json": `{"0000":${BASE + 2n},"0001":${BASE + 1n}}`,
    });
    const { runs } = project.json("import");
    expect(exact(runs.find(({ solver }) => solver === "pahcer-bests").cases)).toEqual([1n]);
  });

  it("keep the digits that a problem's module gives as exactScore", () => {
    const project = new Project({
      "p.js":
        'export default { name: "p", objective: "max", scale: "raw", generate: String, score: (_, output) => ({ ok: true, score: Number(output), metrics: { exactScore: output } }) };',
      "a.js": `export default { solve: () => "${BASE + 1n}" };`,
      "b.js": `export default { solve: () => "${BASE + 2n}" };`,
    });
    project.ok("run", "a.js", "b.js", "--problem", "p.js", "--seeds", "1");
    expect(exact(project.cases("show", "best"))).toEqual([2n]);
  });
});
