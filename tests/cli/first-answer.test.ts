/** What a contestant reads first, through the usual edits and mistakes. */
import { rmSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { contest } from "../support/contest.ts";
import { isRunning, until } from "../support/project.ts";

const PROBLEM = 'scale = "relative"';
const toy = (solver = "echo $n", more = {}) => contest(solver, { problem: PROBLEM, ...more });
const edit = (project, solver) => project.write({ "main.sh": `read n m\n${solver}` });
const answerOf = (project, ...args) =>
  project
    .ok(...args)
    .split("\n\n")[0]
    .split("\n");
const CRASH = '[ $n = 25 ] && exit 1; echo "$n"';

describe("--until-decided", () => {
  it("runs nothing if the solver has not changed since the stored run", () => {
    const project = toy();
    const [{ id }] = project.json("run").runs;
    const duel = ["run", "best", "main", "--until-decided"];
    expect(project.ok(...duel)).toMatch(new RegExp(`^Nothing to compare: .* run ${id}`));
    expect(project.json(...duel)).toEqual({ runs: [], comparisons: [], sameAs: id });
    expect(project.journals()).toHaveLength(1);
  });

  it("runs after an edit of the code or of its data, with another setting, and for one name twice", () => {
    const project = toy("echo $((n + X + $(cat data)))", {
      entry: "params = { x = 0 }",
      files: { data: "1" },
    });
    const [{ id }] = project.json("run").runs;
    const count = (...solvers) =>
      project.json("run", ...solvers, "--until-decided", "--seeds", "0-1").runs.length;
    expect([count(id, "main:x=1"), count(`${id}:x=1`, "main"), count("main", "main")]).toEqual([
      2, 2, 2,
    ]);
    project.write({ data: "2" });
    expect(count(id, "main")).toBe(2);
    project.write({ data: "1" });
    edit(project, "echo 1");
    expect(count(id, "main")).toBe(2);
  });
});

describe("the answer of one run", () => {
  it("starts with failures on seeds that the run before did not have", () => {
    const project = toy(CRASH);
    project.ok("run");
    expect(answerOf(project, "run", "--seeds", "0-19")).toEqual([
      expect.stringMatching(/^main \(\w+\): 1 of 20 cases failed$/),
    ]);
  });

  it("has those failures right under a decided comparison", () => {
    const project = toy("echo $((2 * n))");
    project.ok("run");
    edit(project, CRASH);
    expect(answerOf(project, "run", "--seeds", "0-19")).toEqual([
      expect.stringContaining("is better than"),
      expect.stringContaining("1 of 20 cases failed"),
    ]);
  });

  it("says that a crash is fixed, and how the fix becomes the best", () => {
    const project = toy(CRASH);
    const [{ id }] = project.json("run", "--seeds", "0-19").runs;
    edit(project, "echo $n");
    expect(answerOf(project, "run", "--seeds", "failed:last")).toEqual([
      expect.stringContaining(`has no failure: it passes 1 seed that run ${id} failed`),
      expect.stringContaining("cannot be `best`. Next: seedbed run main --seeds 0-19"),
    ]);
    expect(project.json("show", "best").runs[0].id).toBe(id);
    const [fixed] = project.json("run", "main", "--seeds", "0-19").runs;
    expect(project.json("show", "best").runs[0].id).toBe(fixed.id);
  });

  it("is its mean if nothing has changed", () => {
    const project = toy();
    project.ok("run");
    expect(answerOf(project, "run")).toEqual([expect.stringMatching(/: mean 14.5 on 10 seeds$/)]);
  });

  it("is not a comparison with a run that failed every case", () => {
    const project = toy();
    const [{ id }] = project.json("run").runs;
    edit(project, "exit 1");
    project.ok("run");
    edit(project, "echo $((2 * n))");
    expect(answerOf(project, "run")[0]).toContain(`worse than main (${id})`);
  });
});

it("a run with --slowdown brings no warning to later commands", () => {
  const project = toy();
  project.ok("run", "--seeds", "0-1");
  project.ok("run", "--seeds", "0-1", "--slowdown", "1.5");
  expect(project.cli("show", "best").stderr).toBe("");
});

it("--by says how to name a metric, and a new name applies to older runs", () => {
  const project = toy();
  project.ok("run", "--seeds", "0-1");
  expect(project.refusal("show", "--by", "n")).toContain("set input_metrics");
  const config = project.read("seedbed.toml");
  project.write({ "seedbed.toml": config.replace(PROBLEM, `${PROBLEM}\ninput_metrics = ["n"]`) });
  expect(project.ok("show", "--by", "n")).toMatch(/n=10 .*\nn=11 /);
});

it("several parameters share one warning, and an unmarked constant gets a hint", () => {
  const project = toy("echo $n # A B", { entry: "params = { a = 1, b = 2 }" });
  const { stderr } = project.cli("run", "main:a=0.5,b=1.5", "--seeds", "0");
  expect(stderr).toMatch(/^warning: .* as a = 1.0, b = 2.0\n$/);
  expect(project.refusal("sweep", "--grid", "DEPTH=1,2")).toContain("add the comment @tune");
});

it("view writes no index, so its folder can be deleted at any time", async () => {
  const project = toy();
  project.ok("run", "--seeds", "0-1");
  rmSync(project.path("results/index"), { recursive: true });
  const { seen } = project.start("view");
  await until(() => seen.stdout.includes("http"));
  expect(project.has("results/index")).toBe(false);
  rmSync(project.path("results"), { recursive: true });
  await (await fetch(`${seen.stdout.trim()}page/catalogue?problem=toy`)).text();
  expect(project.has("results")).toBe(false);
});

it.runIf(process.platform === "linux").each([
  ["SIGINT", 130],
  ["SIGTERM", 143],
])("%s to seedbed alone ends a build, with all that it started", async (signal, status) => {
  const project = toy("echo 1", {
    problem: 'build = ["sh", "build.sh"]',
    files: { "build.sh": "sh -c 'echo $$ > pid.tmp; mv pid.tmp pid; exec sleep 600'; true" },
  });
  const { child, done } = project.start("run");
  await until(() => project.has("pid"));
  child.kill(signal);
  expect((await done).status).toBe(status);
  expect(isRunning(Number(project.read("pid")))).toBe(false);
});
