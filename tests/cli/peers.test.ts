import { describe, expect, it } from "vitest";
import { compilePattern } from "../../harness/model/score-pattern.ts";
import { executable, SCORER } from "../support/contest.ts";
import { COMPILE, HEAD, SOLVE, tunable, VIS } from "../support/pahcer.ts";
import { Project, scores, verdicts } from "../support/project.ts";

const INPUTS = {
  "pahcer/in/0001.txt": "50\n",
  "pahcer/in/0002.txt": "bad\n",
  "pahcer/in/0003.txt": "70\n",
};

describe("a pahcer config", () => {
  it("runs unchanged, each key meaning what it means to pahcer", () => {
    const project = new Project({
      ...INPUTS,
      "pahcer_config.toml": HEAD + COMPILE + SOLVE + VIS,
      "tools/vis.sh": SCORER,
    });
    executable(project, "main.sh", '#!/bin/sh\ncat; echo "$1 $2" >&2; echo "Score = 1" >&2');
    const [run] = project.json("run").runs;
    expect(run).toMatchObject({
      problem: "ahc999",
      objective: "min",
      timeLimitMs: null,
      seeds: "1-3",
    });
    expect(run.cases.map(({ score, message }) => score ?? message)).toEqual([
      50,
      "that is no number",
      70,
    ]);
    expect([project.read("tools/out/0003.txt"), project.read("tools/err/0003.txt")]).toEqual([
      "70\n",
      `3 \${HOME}\nScore = 1\n`,
    ]);

    project.write({
      "a.out": "#!/bin/sh\nexit 1",
      "pahcer/in/0009.txt": "90\n",
      "tools/out/0001.txt": "0",
    });
    expect(scores(project.cases("resume", "--seeds", "9"))).toEqual([50, null, 70, 90]);
    project.write({ "tools/vis.sh": 'echo "Score = 1$(tr -dc 0-9 < "$2")"' });
    expect(scores(project.cases("rescore"))).toEqual([150, 1, 170, 190]);
  });

  it("may have another name and no scorer: stderr wins, the last match wins, and limits apply if given", () => {
    const project = new Project({ ...INPUTS, "other.toml": `${HEAD}compile_steps = []\n${SOLVE}` });
    executable(
      project,
      "a.out",
      '#!/bin/sh\necho "Score = 9"; printf "Score = 5\\nScore = 6\\n" >&2; [ $1 != 2 ] || exit 1; [ $1 != 3 ] || sleep 99',
    );
    const run = (...flags) => project.cases("run", "--config", "other.toml", ...flags);
    const cases = [...run("--seeds", "1-2"), ...run("--seeds", "3", "--time-limit", "50ms")];
    expect([verdicts(cases), cases[0].score]).toEqual([["OK", "RE", "TLE"], 6]);
  });

  it("takes any parameter as a variable, and can be swept and tuned", () => {
    const project = tunable();
    expect(scores(project.cases("run", "main:x=4"))).toEqual([12, 13, 14]);
    expect(project.cli("run", "main:width=4").stderr).toContain("none of its files has that name");
    expect(project.json("sweep", "--grid", "x=1,3,6").sweep.recommended[0].params).toEqual({
      x: 3,
    });
    const { best, tuning } = project.json(
      "tune",
      "--space",
      "x=1..6",
      "--seeds",
      "0-11",
      "--budget",
      "60",
    );
    expect(best.params).toEqual({ x: 3 });
    expect(tuning.candidates[0]).toMatchObject({ params: {}, isDefault: true });
  });

  it("may declare defaults in a table of ours", () => {
    const project = tunable(undefined, "[solvers.main]\nparams = { x = 3 }\n");
    expect(scores(project.cases("run"))).toEqual([11, 12, 13]);
  });

  it("keeps the files of one seed apart, even if the scorer finds them itself", () => {
    const scorer = `[[test.test_steps]]\nprogram = "sh"\nargs = ["-c", "sleep 0.05; sh tools/vis.sh - tools/out/{SEED04}.txt"]\n`;
    const project = tunable(SOLVE + scorer);
    const expected = [
      [11, 12, 13],
      [15, 16, 17],
      [20, 21, 22],
    ];
    const scoresOf = (...args) => project.json(...args).runs.map(({ cases }) => scores(cases));
    expect(scoresOf("run", "main:x=3", "main:x=5", "main:x=6")).toEqual(expected);
    expect(scoresOf("rescore")).toEqual(expected);
  });

  it("knows when its scorer has changed", () => {
    const project = tunable();
    project.ok("run");
    project.write({ "tools/vis.sh": 'echo "Score = 1"' });
    expect(project.refusal("resume", "--seeds", "5")).toContain("scorer has changed");
  });

  it("leaves our own placeholders in its arguments as they are", () => {
    const project = tunable(SOLVE.replace('"{SEED}"', `"{seed}{input}\${SEED}"`));
    executable(project, "main.sh", '#!/bin/sh\necho "$1"');
    project.ok("run", "--seeds", "2");
    expect(project.ok("output", "last", "2")).toBe("{seed}{input}$2\n");
  });

  it.each([
    ["(?im)^score: (?P<score>[[:digit:]]+)$", "x\nSCORE: 12\ny", "12"],
    ["\\Atotal (\\d+)\\z", "total 3", "3"],
    [undefined, "Score = 123.45, RunTime = 678 ms", "123.45"],
    [undefined, "Score = 1,234", undefined],
  ])("has its pattern %s translated", (pattern, text, score) => {
    expect(compilePattern(pattern).exec(text)?.[1]).toBe(score);
  });
});

describe("import", () => {
  const RESULT = `{"start_time":"2025-05-01T21:00:00.123456789+09:00","case_count":3,"total_score":40,"comment":"first","tag_name":null,"wa_seeds":[1],"cases":[
    {"seed":18446744073709551615,"score":40,"relative_score":100.0,"execution_time":1.25,"error_message":""},
    {"seed":1,"score":0,"relative_score":0.0,"execution_time":0.5,"error_message":"Wrong Answer"}]}`;

  it("reads pahcer's results from its out_dir, once", () => {
    const project = new Project({
      "pahcer_config.toml": HEAD + SOLVE,
      "pahcer/json/result_1.json": RESULT,
      "pahcer/best_scores.json": "{}",
    });
    const { runs } = project.json("import");
    expect(runs).toMatchObject([
      {
        problem: "ahc999",
        objective: "min",
        note: "first",
        createdAt: "2025-05-01T12:00:00.123Z",
        complete: true,
      },
    ]);
    expect(runs[0].cases).toMatchObject([
      { seed: "1", verdict: "WA", score: null },
      { seed: "18446744073709551615", score: 40, timeMs: 1250 },
    ]);
    project.ok("import", "pahcer");
    expect(project.json("list").runs).toHaveLength(1);
    expect(project.refusal("resume")).toContain("was imported");
    expect(project.refusal("output", "last", "1")).toContain("no output: the run was imported");
  });

  it("reads psytester's, with metrics; a bad line names its place, and nothing is stored", () => {
    const project = new Project({
      "v1.res": '\uFEFF{"id": 2, "score": 5.5, "N": 30}\r\n\r\n{"id": 1, "score": -1}\r\n',
      "v2.res": '{"id": 1, "score": 2}\n{"id": 2,',
    });
    expect(project.refusal("import", ".")).toContain("v2.res: line 2");
    expect(project.has("results")).toBe(false);
    expect(
      project.json("import", "v1.res", "--problem", "mm1", "--objective", "min").runs,
    ).toMatchObject([
      {
        solver: "v1",
        problem: "mm1",
        objective: "min",
        cases: [{ verdict: "WA" }, { score: 5.5, metrics: { N: 30 } }],
      },
    ]);
  });
});
