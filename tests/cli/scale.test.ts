import { describe, expect, it } from "vitest";
import { contest } from "../support/contest.ts";
import { Project } from "../support/project.ts";

/** With v=1 it is 10% better on every seed but seed 0, whose scores are huge, and where it is 1% worse. */
const SOLVER = "s=1000; [ $V = 0 ] || s=900; [ $n != 10 ] || s=$((1000000 + V * 10000)); echo $s";
const withScale = (scale) =>
  contest(SOLVER, { entry: "params = { v = 0 }", problem: scale ? `scale = "${scale}"` : "" });
const SEEDS = ["--seeds", "0-19"];

describe.each([
  ["raw", 0],
  ["relative", 1],
  ["rank", 1],
])("with the %s scale in the config", (scale, winner) => {
  it("list, best, compare, the table and the line after a run follow it", () => {
    const project = withScale(scale);
    project.ok("run", ...SEEDS);
    const [run] = project.json("run", "main:v=1", ...SEEDS).runs;
    expect(run.previous.scale).toBe(scale);
    expect(project.ok("show")).toMatch(
      winner === 1 ? /^.* better than main: \+/ : /^.*undecided: -/,
    );
    expect(project.json("show", "best").runs[0].params.v).toBe(winner);
    const { runs } = project.json("list");
    expect(runs.map(({ place }) => place.scale)).toEqual([scale, scale]);
    expect(runs[winner]).toMatchObject({ best: true, place: { rank: 1 } });
    expect(project.json("compare").comparisons[0]).toMatchObject({
      scale,
      conclusion: winner === 1 ? "better" : "undecided",
    });
    expect(project.ok("compare", "--verbose")).toContain(`on the ${scale} scale`);
  });

  it("sweep, tune and --until-decided follow it", () => {
    const project = withScale(scale);
    expect(project.json("sweep", "--grid", "v=0,1", ...SEEDS).sweep.recommended).toMatchObject([
      { scale, params: { v: winner } },
    ]);
    expect(project.json("tune", "--space", "v=0,1", "--budget", "20", ...SEEDS).tuning.scale).toBe(
      scale,
    );
    expect(
      project.json("run", "main", "main:v=1", "--until-decided", "--seeds", "0-4").comparisons[0]
        .scale,
    ).toBe(scale);
  });
});

it("with no scale, and another winner on each, every command is undecided and asks for it", () => {
  const project = withScale();
  const duel = project.json("run", "main", "main:v=1", "--until-decided", "--seeds", "0-99");
  const undecided = { scale: "relative", conclusion: "undecided", doubt: "scale" };
  expect(duel.comparisons).toMatchObject([undecided]);
  expect(project.json("compare").comparisons).toMatchObject([undecided]);
  expect(project.json("list").runs.map(({ best }) => best)).toEqual([false, false]);
  expect(project.ok("list")).toMatch(/undecided[\s\S]*scale =/);
  expect(project.refusal("show", "best")).toContain('scale = "raw"');
  expect(project.json("sweep", "--grid", "v=0,1", ...SEEDS).sweep.recommended).toEqual([]);
});

it("the scale may be set after the runs, is kept with them, and yields to --scale", () => {
  const project = withScale();
  project.ok("run", "main", "main:v=1", ...SEEDS);
  expect(project.json("compare").comparisons[0].conclusion).toBe("undecided");
  project.write({
    "seedbed.toml": project
      .read("seedbed.toml")
      .replace("objective", 'scale = "Relative"\nobjective'),
  });
  expect(project.json("compare").comparisons[0]).toMatchObject({
    scale: "relative",
    conclusion: "better",
    wins: 19,
  });
  expect(project.json("show", "best", "--scale", "raw").runs[0].params.v).toBe(0);
  project.ok("run", "main:v=1", "--seeds", "0");
  project.write({ "seedbed.toml": "broken [" });
  expect(project.json("compare", "last~2", "last~1").comparisons[0].scale).toBe("relative");
});

it("when minimising, crashes cost what they cost on the relative scale", () => {
  const project = contest("[ $V = 0 ] && echo 1000 || { [ $((n % 10)) != 0 ] && echo 990; }", {
    entry: "params = { v = 0 }",
    problem: 'scale = "raw"',
  });
  project.ok("run", "main", "main:v=1", "--seeds", "0-59");
  const { stdout, stderr } = project.cli("compare");
  expect(stdout).toMatch(/^main:v=1 is worse than main: -9\.1%[\s\S]*99\.1%[\s\S]*90\.0%/);
  expect(stderr).toContain("so the relative scale is used");
});

it("list --scale rank puts first the run that wins most seeds", () => {
  const lines = (scores) => scores.map((score, id) => JSON.stringify({ id, score })).join("\n");
  const project = new Project({ "a.res": lines([1000, 99, 99]), "b.res": lines([10, 100, 100]) });
  project.ok("import", "a.res", "b.res", "--problem", "demo", "--objective", "max");
  const first = (...flags) =>
    project.json("list", ...flags).runs.find(({ place }) => place.rank === 1).solver;
  expect([first(), first("--scale", "rank")]).toEqual(["a", "b"]);
});

it("compare best takes the second best if the best is the last run", () => {
  const project = contest("echo $V", { entry: "params = { v = 0 }" });
  const ids = [5, 9, 3].map((v) => project.json("run", `main:v=${v}`, "--seeds", "0-1").runs[0].id);
  expect(project.json("compare", "best").comparisons).toMatchObject([
    { baseline: ids[0], run: ids[2] },
  ]);
  expect(project.json("compare", "last").comparisons).toMatchObject([
    { baseline: ids[1], run: ids[2] },
  ]);
});

it("best and list keep runs of another scorer apart, and say so", () => {
  const project = contest("echo $V", { entry: "params = { v = 5 }" });
  project.ok("run", "--seeds", "0-1");
  project.write({ "vis.sh": 'read word < "$2"; echo "Score = $((10 * word))"' });
  const [{ id, againstBest }] = project.json("run", "main:v=4", "--seeds", "0-1").runs;
  expect(againstBest).toMatchObject({ relative: 1, newBests: 2 });
  const { stdout, stderr } = project.cli("show", "best");
  expect(stdout).toContain(id);
  expect(stderr).toContain("leaves out 1 run with another scorer");
  expect(project.ok("list")).toMatch(/\(other scorer or tester\)[\s\S]*\(best\)/);
});

it("the text of list has the newest runs and the best, and says how to see the rest", () => {
  const project = contest("echo $V", { entry: "params = { v = 0 }" });
  const solvers = Array.from({ length: 25 }, (_, at) => `main:v=${at + 1}`);
  project.ok("run", ...solvers, "--seeds", "0");
  const shown = (...flags) =>
    project
      .ok("list", ...flags)
      .match(/main:v=\d+/g)
      .slice(1);
  expect(shown()).toEqual([solvers[0], ...solvers.slice(5)]);
  expect(project.ok("list")).toContain("--all");
  expect(shown("--all")).toEqual(solvers);
  expect(shown("--last", "1")).toEqual([solvers[0], solvers[24]]);
  expect(project.json("list").runs).toHaveLength(25);
});

it("a sweep says that a setting which was cut short scores best, and names steps as steps", () => {
  const project = contest('[ $V = 3 ] || echo "[DATA] truncated = 1" >&2; echo $((300 / V))', {
    entry: "params = { v = 1 }",
    problem: 'scale = "raw"',
  });
  const text = project
    .ok("sweep", "--grid", "v=3,30", "--seeds", "0-1", "--steps", "500")
    .replace(/\s+/g, " ");
  expect(text).toContain("At 500 steps use v=3: mean 100 v=30 scores more, but it was cut short.");
  expect(text).not.toMatch(/60s|≈/);
});
