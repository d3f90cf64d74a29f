import { describe, expect, it } from "vitest";
import { contest } from "../support/contest.ts";
import { scores, verdicts } from "../support/project.ts";

const withValue = (problem = "") =>
  contest("echo $V", { entry: 'params = { v = "5" }', problem: `scale = "raw"\n${problem}` });
const bestOf = (project) => project.json("show", "best").runs[0];

/** Its solver can be bundled. */
function inJavaScript() {
  const project = contest("", { problem: 'scale = "raw"\ntime_limit = "20s"' });
  project.write({
    "seedbed.toml": project
      .read("seedbed.toml")
      .replace('command = ["sh", "main.sh"]', 'use = "main.js"'),
  });
  return project;
}
const answer = (project, text) =>
  project.write({
    "main.js": `export default { params: { k: 9 }, solve: (input, { params }) => String(${text}) };`,
  });

describe("a failure never helps a run:", () => {
  it("an answer on which the scorer crashes is wrong, once that scorer has judged another", () => {
    const project = withValue();
    expect(verdicts(project.cases("run", "main:v=crash", "--seeds", "0-1"))).toEqual(["JE", "JE"]);
    project.ok("run", "--seeds", "0-1");
    expect(verdicts(project.cases("show", "last~1"))).toEqual(["WA", "WA"]);
    expect(bestOf(project).params.v).toBe("5");
  });

  it("when every case is JE, compare names the cause", () => {
    const project = withValue();
    project.ok("run", "main:v=crash", "main:v=crash", "--seeds", "0-1");
    expect(project.refusal("compare")).toMatch(/is JE: .*scorer bug.*seedbed rescore/);
  });

  it.each(["0", "-1"])("when minimising, %s wins only if the config says that it is legal", (v) => {
    for (const [line, winner] of [
      ["", "5"],
      ['invalid_score = "none"', v],
    ]) {
      const project = withValue(line);
      project.ok("run", "main", `main:v=${v}`, "--seeds", "0-1");
      expect(bestOf(project).params.v).toBe(winner);
    }
  });
});

it.each(["raw", "relative", "rank"])("whole scores differ to 64 bits on the %s scale", (scale) => {
  const project = withValue();
  const solvers = ["main:v=1000000000000000001", "main:v=1000000000000000050"];
  project.ok("run", ...solvers);
  expect(project.json("compare", "--scale", scale).comparisons).toMatchObject([
    { conclusion: "worse", losses: 10 },
  ]);
  expect(project.json("show", "best", "--scale", scale).runs[0].label).toBe(solvers[0]);
});

describe("best is a version:", () => {
  it("a lucky run is pooled with its repeats", () => {
    const project = contest('[ $V = 0 ] && echo "$LUCK" || echo 10', {
      entry: "params = { v = 0 }",
    });
    const run = (solver, luck) => {
      project.env.LUCK = luck;
      return project.json("run", solver, "--seeds", "0-2").runs[0].id;
    };
    const [steady, lucky] = [run("main:v=1"), run("main", "9")];
    expect(bestOf(project).id).toBe(lucky);
    run("main", "13");
    expect(bestOf(project).id).toBe(steady);
    expect(project.json("list").runs.map(({ place }) => [place.rank, place.runs])).toEqual([
      [1, 1],
      [2, 2],
      [2, 2],
    ]);
  });

  it("a copy made by --reuse takes neither the title nor the note", () => {
    const project = withValue();
    const { id } = project.json("run", "--note", "good").runs[0];
    const { runs } = project.json("run", "best", "main:v=9", "--reuse", "--note", "bad");
    expect(runs.map(({ note }) => note)).toEqual([null, "bad"]);
    expect(bestOf(project)).toMatchObject({ id, note: "good" });
  });

  it("the run before is not a run of one seed", () => {
    const project = withValue();
    const { id } = project.json("run").runs[0];
    project.ok("run", "--seeds", "5");
    expect(project.json("run", "main:v=4").runs[0].previous.run).toBe(id);
    expect(project.json("compare").comparisons).toMatchObject([{ baseline: id, pairs: 10 }]);
  });

  it("a tuning's confirmed winner is bundled", () => {
    const project = inJavaScript();
    answer(project, "100 + 10 * params.k");
    project.ok("run");
    project.ok("tune", "--space", "k=1,9", "--budget", "80", "--seeds", "0-39");
    expect(project.json("bundle", "best", "--out", "submit.js").params).toEqual({ k: 1 });
  });

  it("bundle refuses while a version that is better at another limit has not run at the contest's", () => {
    const project = inJavaScript();
    answer(project, 100);
    project.ok("run");
    project.ok("run", "--time-limit", "9s");
    answer(project, 90);
    const { id } = project.json("run", "--time-limit", "9s").runs[0];
    const refusal = project.refusal("bundle", "best", "--out", "submit.js");
    expect(refusal).toContain(`run ${id}`);
    project.ok(.../seedbed (run .*)/.exec(refusal)[1].split(" "));
    expect(scores(bestOf(project).cases)[0]).toBe(90);
    project.ok("bundle", "best", "--out", "submit.js");
    expect(project.read("submit.js")).toContain("String(90)");
  });
});
