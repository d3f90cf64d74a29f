import { rmSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { shortenSleeps } from "../support/clocks.ts";
import { contest } from "../support/contest.ts";
import { Project, scores, solver, until, verdicts } from "../support/project.ts";
import { idsByNote, storedFolder } from "../support/stored.ts";

const DOUBLING = 'read word < "$2"; echo "Score = $((2 * word))"';
const edit = (project, name, from, to) =>
  project.write({ [name]: project.read(name).replace(from, to) });

describe("resume", () => {
  it("refuses a changed scorer, and goes on after rescore", () => {
    const project = contest("echo $n");
    const [before] = project.cases("run", "--seeds", "0-1");
    project.write({ "vis.sh": DOUBLING });
    expect(project.refusal("resume", "--seeds", "2")).toMatch(
      /scorer has changed.*seedbed rescore/,
    );
    expect(project.json("show").runs[0].seeds).toBe("0-1");
    project.ok("rescore");
    const cases = project.cases("resume", "--seeds", "2");
    expect(scores(cases)).toEqual([20, 22, 24]);
    expect(new Set(cases.map(({ judge }) => judge)).size).toBe(1);
    expect(cases[0].judge).not.toBe(before.judge);
  });

  it.each([
    [
      "a file of `sources`",
      "lib.sh",
      '["sh", "vis.sh", "{input}", "{output}"]\nsources = ["lib.sh"]',
    ],
    [
      "a module that a Python scorer imports",
      "rules.py",
      '["sh", "vis.sh", "{input}", "{output}", "vis.py"]',
    ],
    ["a scorer with an absolute path", "vis.sh", '["sh", "FOLDER/vis.sh", "{input}", "{output}"]'],
  ])("sees a change in %s", (_what, file, command) => {
    const files = { "lib.sh": "", "vis.py": "from rules import score", "rules.py": "" };
    const project = contest("echo $n", { files });
    edit(
      project,
      "seedbed.toml",
      /score = .*/,
      `score = ${command.replace("FOLDER", project.folder)}`,
    );
    project.ok("run", "--seeds", "0");
    project.write({ [file]: `${project.read(file)}\n# changed` });
    expect(project.refusal("resume", "--seeds", "1")).toContain("scorer has changed");
  });

  it("does not take a picture that the scorer writes for a change", () => {
    const project = contest("echo $n", { files: { "vis.sh": `echo $$ > "$3"; ${DOUBLING}` } });
    edit(project, "seedbed.toml", '"{output}"', '"{output}", "vis.svg"');
    project.ok("run", "--seeds", "0");
    expect(scores(project.cases("resume", "--seeds", "1"))).toEqual([20, 22]);
  });

  it("notices a changed scorer by its scores, if format 1 did not record it", () => {
    const project = storedFolder("format-1-all");
    project.write({ "tools/vis.sh": DOUBLING });
    expect(project.refusal("resume", idsByNote(project).steps, "--seeds", "5")).toContain(
      "scorer has changed",
    );
  });

  it("refuses a changed scorer for a whole sweep, which rescore takes by its id", () => {
    const project = contest("echo $((n + X))", { entry: "params = { x = 1 }" });
    const { id } = project.json("sweep", "--grid", "x=1,2", "--seeds", "0").sweep;
    project.write({ "vis.sh": DOUBLING });
    expect(project.refusal("resume", "--seeds", "1")).toContain(`rescore ${id}`);
    project.ok("rescore", id);
    const { runs } = project.json("resume", "--seeds", "1");
    expect(runs.map(({ cases }) => scores(cases))).toEqual([
      [22, 24],
      [24, 26],
    ]);
  });

  it("refuses a seed that has no input, before it adds it", () => {
    const project = contest("echo $n", { files: { "in/0.txt": "5" } });
    edit(project, "seedbed.toml", /generate.*/, 'inputs = "in/{seed}.txt"');
    project.ok("run");
    expect(project.refusal("resume", "--seeds", "1")).toContain("seed 1 has no input");
    project.write({ "in/1.txt": "6" });
    expect(scores(project.cases("resume", "--seeds", "1"))).toEqual([5, 6]);
  });

  it("runs JE cases again, and no other failure", () => {
    const project = contest('echo x >> "$CALLS"; [ $n != 12 ] && echo $n', {
      files: { "gen.sh": '[ $1 != 1 ] || [ -e ready ] || exit 1; echo "$((10 + $1))"' },
    });
    project.env.CALLS = project.path("calls");
    expect(verdicts(project.cases("run", "--seeds", "0-2"))).toEqual(["OK", "JE", "RE"]);
    project.write({ ready: "", calls: "" });
    expect(verdicts(project.cases("resume"))).toEqual(["OK", "OK", "RE"]);
    expect(project.read("calls")).toBe("x\n");
  });
});

it("a scorer that is edited during a run stops it, with one judge's scores alone", async () => {
  const project = contest('while [ $n = 12 ] && [ ! -e "$GO" ]; do sleep 0.02; done; echo $n');
  project.env.GO = project.path("go");
  shortenSleeps(project);
  const { done } = project.start("run", "--seeds", "0-3", "--jobs", "1", "--time-limit", "1m");
  await until(() => project.journalled() === 2);
  project.write({ "vis.sh": DOUBLING, go: "" });
  expect(await done).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("vis.sh changed"),
  });
  expect(scores(project.cases("show"))).toEqual([10, 11]);
  project.ok("rescore");
  expect(scores(project.cases("resume"))).toEqual([20, 22, 24, 26]);
});

describe("a tester", () => {
  const TESTER = `read n m; echo "$n" | "$@"
    case $n in 11) echo "too many queries" >&2; n=0;; 12) exit 101;; esac; echo "Score = $n" >&2`;
  const tested = (invalid = "invalid_score = 0") =>
    contest("echo $n", {
      problem: `tester = ["sh", "tester.sh"]\n${invalid}`,
      files: { "tester.sh": TESTER },
    });

  it("is never overruled by rescore, even if the config no longer has it", () => {
    const project = tested();
    const [, refused] = project.cases("run", "--seeds", "0-2");
    expect(refused.tester).toEqual({
      score: "0",
      lines: "too many queries\nScore = 0",
      refused: true,
    });
    project.write({ "vis.sh": DOUBLING });
    const expected = [
      { verdict: "OK", score: 20 },
      { verdict: "WA", message: "too many queries" },
      { verdict: "WA", message: expect.stringContaining("the tester exited") },
    ];
    expect(project.cases("rescore")).toMatchObject(expected);
    edit(project, "seedbed.toml", /tester = .*\n.*/, "");
    expect(project.cases("rescore")).toMatchObject(expected);
  });

  it("has its 0 read as a refusal once invalid_score says so", () => {
    const project = tested('invalid_score = "none"');
    expect(verdicts(project.cases("run", "--seeds", "0-1"))).toEqual(["OK", "OK"]);
    edit(project, "seedbed.toml", '"none"', "0");
    expect(verdicts(project.cases("rescore"))).toEqual(["OK", "WA"]);
  });

  it("that has changed is refused by resume, even after rescore", () => {
    const project = tested();
    project.ok("run", "--seeds", "0");
    project.write({ "tester.sh": `${TESTER} # changed` });
    project.ok("rescore");
    expect(project.refusal("resume", "--seeds", "3")).toContain("the tester has changed");
  });
});

describe("rescore", () => {
  it("changes nothing if the disk fills up, and everything the next time", () => {
    const project = contest("echo $n");
    const before = scores(project.cases("run", "--seeds", "0-11"));
    project.write({ "vis.sh": DOUBLING });
    const blocks = Math.ceil((1.5 * project.read(project.journals()[0]).length) / 512);
    const { status, stderr } = project.withFileLimit(blocks, "rescore");
    expect({ status, stderr }).toEqual({
      status: 3,
      stderr: expect.stringContaining("journal.jsonl"),
    });
    expect(project.journalled()).toBeGreaterThan(12);
    expect(scores(project.cases("show"))).toEqual(before);
    expect(scores(project.cases("rescore"))).toEqual(before.map((score) => 2 * score));
  });

  it("changes no run if one of them cannot be judged", () => {
    const project = contest("echo $((n + X))", { entry: "params = { x = 1 }" });
    const ids = project.json("run", "main", "main:x=2", "--seeds", "0").runs.map(({ id }) => id);
    project.write({ "vis.sh": DOUBLING });
    rmSync(project.path("results/runs", ids[1], "data.bin"));
    expect(project.refusal("rescore")).toContain("the output is gone");
    expect(scores(project.cases("show", ids[0]))).toEqual([11]);
  });

  it("does not bring back an old score for a new line that is damaged", () => {
    const project = contest("echo $n");
    project.ok("run", "--seeds", "0-1");
    project.write({ "vis.sh": DOUBLING });
    project.ok("rescore");
    edit(project, project.journals()[0], '"score":22', '"score":23');
    expect(scores(project.cases("show"))).toEqual([20]);
  });

  it("reads a score that the solver printed again, when invalid_score is added", () => {
    const project = contest('echo "Score = $((n - 10))" >&2', { scorer: false });
    project.ok("run", "--seeds", "0-1");
    edit(project, "seedbed.toml", "generate =", "invalid_score = 0\ngenerate =");
    expect(verdicts(project.cases("rescore"))).toEqual(["WA", "OK"]);
  });
});

describe("--problem means the same in every command", () => {
  it("as the path of a module, or as its name", () => {
    const project = new Project({
      "p.ts": `export default { name: "mine", objective: "max", generate: String,
        score: (input) => input === "1" ? { ok: false, reason: "odd" } : 5 };`,
      "s.ts": solver('return "";'),
    });
    const { id } = project.json("run", "s.ts", "--problem", "p.ts", "--seeds", "0-2").runs[0];
    project.ok("run", "noop", "--seeds", "0");
    for (const problem of ["p.ts", "./p.ts", "mine"])
      expect(project.json("list", "--problem", problem).runs).toMatchObject([{ id }]);
    expect(project.json("rescore", "last", "--problem", "p.ts").runs[0].id).toBe(id);
    expect(
      project.json("run", "s.ts", "--problem", "p.ts", "--seeds", "failed:last").runs[0].seeds,
    ).toBe("1");
  });

  it("as the name of a built-in problem", () => {
    const project = new Project();
    const { id } = project.json("run", "matching", "--problem", "bishops", "--seeds", "0").runs[0];
    project.ok("run", "noop", "--seeds", "0");
    expect(project.json("rescore", "last", "--problem", "bishops").runs[0].id).toBe(id);
  });
});
