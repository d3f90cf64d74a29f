import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { contest, executable } from "../support/contest.ts";
import { programContest } from "../support/programs.ts";
import { Project, scores, solver, stateOf, until } from "../support/project.ts";

describe("a run that stands for a solver", () => {
  const LOGGED = 'echo x >> "$CALLS"; echo $((n + K))';
  function twoVersions() {
    const project = contest(LOGGED, { entry: "params = { k = 0 }" });
    project.env.CALLS = project.path("calls");
    const { id } = project.json("run", "--seeds", "0-9").runs[0];
    project.write({ "main.sh": "read n m; echo $((2 * n))" });
    return { project, id, calls: () => readFileSync(project.env.CALLS, "utf8").length / 2 };
  }

  it("runs its snapshot, with its own parameters or others", () => {
    const { project, id } = twoVersions();
    const { runs } = project.json(
      "run",
      "best",
      "main",
      `${id.slice(0, 4)}:k=5`,
      `main@${id}`,
      "--seeds",
      "0",
    );
    expect(runs.map(({ label, cases }) => [label, cases[0].score])).toEqual([
      [`main@${id}`, 10],
      ["main", 20],
      [`main@${id}:k=5`, 15],
      [`main@${id}`, 10],
    ]);
    expect(project.refusal("run", id, "--problem", "bishops")).toContain(`run ${id} is of toy`);
  });

  it("works for a module, with its declared parameters", () => {
    const project = new Project({
      "my.ts":
        'export default { params: { k: { type: "int", default: 1 } }, solve(_, { params, metric }) { metric("k", params.k); return ""; } };',
    });
    project.ok("run", "my.ts:k=2", "--seeds", "0");
    project.write({ "my.ts": "broken" });
    expect(
      project
        .json("run", "last", "last:k=3", "--seeds", "0")
        .runs.map(({ cases }) => cases[0].metrics.k),
    ).toEqual([2, 3]);
    expect(project.refusal("run", "last:k=0.5")).toContain("expected a whole number");
  });

  it("with --reuse runs only the seeds that it lacks, and says that the best is lucky", () => {
    const { project, id, calls } = twoVersions();
    const { stdout, stderr } = project.cli(
      "run",
      "best",
      "main",
      "--reuse",
      "--seeds",
      "5-11",
      "--json",
    );
    const [old] = JSON.parse(stdout).runs;
    expect(old.cases.map(({ reusedFrom }) => reusedFrom)).toEqual([
      id,
      id,
      id,
      id,
      id,
      undefined,
      undefined,
    ]);
    expect([calls(), project.ok("output", old.id, "5")]).toEqual([12, "15\n"]);
    expect(stderr).toMatch(/5 cases of 7 taken from run .* a little lucky/);
    const duel = project.json("run", id, "main", "--reuse", "--until-decided");
    expect([duel.comparisons[0].decision, duel.runs.map(({ complete }) => complete)]).toEqual([
      "worse",
      [true, true],
    ]);
  });

  it("with --reuse takes nothing from other conditions, or from another input", () => {
    const { project, id } = twoVersions();
    const reuse = (name, ...flags) =>
      project.cli("run", name, "--reuse", "--seeds", "0", ...flags).stderr;
    expect(reuse(id, "--time-limit", "3s")).toContain("because its limit was 10s");
    expect(reuse(id, "--jobs", "97")).toContain("because it had --jobs");
    expect(reuse(`${id}:k=1`)).toContain("because it had other parameters");
    project.write({ "gen.sh": 'echo "99 7"' });
    expect(reuse(id)).toContain("0 cases of 1 taken");
    project.write({ "vis.sh": 'echo "Score = 1"' });
    expect(reuse(id)).toContain("because it had another scorer");
    expect(project.refusal("run", "main", "--reuse")).toContain("--reuse needs a run");
  });
});

it("watch runs on every save, outlives a failed build, and abandons a run that is out of date", async () => {
  const project = contest("echo 20", { entry: 'build = ["sh", "-n", "main.sh"]' });
  const { child, done, seen } = project.start("watch", "--seeds", "0-9", "--time-limit", "10m");
  const waits = (count) =>
    until(() => seen.stderr.split("Waiting for a save").length > count, seen.stderr);
  await waits(1);
  project.write({ "main.sh": "if" });
  await waits(2);
  expect(seen.stderr).toContain("the build failed");
  project.write({ "main.sh": `touch '${project.path("started")}'; sleep 600; echo 1` });
  await until(() => project.has("started"));
  project.write({ "main.sh": "echo 10" });
  await waits(3);
  child.kill("SIGINT");
  const { status, stdout, stderr } = await done;
  expect([status, stderr]).toEqual([
    130,
    expect.stringContaining("main.sh changed; the run that was under way is abandoned"),
  ]);
  expect(stdout).toMatch(/The new code is better than the best run \(\w+\):/);
  expect(project.json("list").runs.map(({ summary }) => summary.mean)).toEqual([20, 10]);
});

describe("--slowdown", () => {
  it("pauses a program that cannot have the clock, and lets it go on", async () => {
    const project = contest(
      'echo $$ > "$HERE/pid"; until [ -e "$HERE/go" ]; do sleep 0.01; done; echo 1',
    );
    Object.assign(project.env, { HERE: project.folder, SEEDBED_NO_WAITER: "1" });
    const { done } = project.start(
      "run",
      "--seeds",
      "0",
      "--slowdown",
      "3",
      "--time-limit",
      "2m",
      "--json",
    );
    await until(() => project.has("pid") && stateOf(project.read("pid").trim()) === "T");
    project.write({ go: "" });
    expect(JSON.parse((await done).stdout).runs[0].cases).toMatchObject([{ verdict: "OK" }]);
  });

  it("scales every clock of a module, and is an axis of a sweep", () => {
    const clocks =
      "[Date.now(), +new Date(), performance.now(), Number(process.hrtime.bigint()) / 1e6]";
    const body = `const start = ${clocks}; while (${clocks}.some((now, at) => now - start[at] < 5000)); return "";`;
    const project = new Project({ "my.ts": solver(body) });
    const flags = ["--seeds", "0", "--time-limit", "60m", "--slowdowns", "1000,100"];
    const { runs } = project.json("sweep", "my.ts", ...flags);
    expect(
      runs.map(({ slowdown, cases }) => [slowdown, cases[0].verdict, cases[0].timeMs >= 5000]),
    ).toEqual([
      [1000, "OK", true],
      [100, "OK", true],
    ]);
    expect(project.ok("show")).toMatch(/1000× slower\).*100× slower/);
  });

  it("keeps such runs out of the ranks and the best scores", () => {
    const project = contest("echo $K", { entry: "params = { k = 5 }" });
    const { id } = project.json("run").runs[0];
    expect(project.json("run", "main:k=1", "--slowdown", "1.2").runs[0].slowdown).toBe(1.2);
    expect(project.json("show", "best").runs[0].id).toBe(id);
    expect(project.ok("run")).toContain(" 100.0% ");
    expect(project.ok("list")).toContain("at another speed");
    expect(project.cli("compare", "last~1", "last").stderr).toContain(
      "different limits (10s (1.2× slower) and 10s)",
    );
    expect(project.refusal("run", "--slowdown", "0")).toContain("expected a number from 0.001");
  });
});

describe("in the edit-and-run loop", () => {
  it("latest/ holds one run", () => {
    const project = contest("echo $n");
    const latest = () => readdirSync(project.path("results/latest/main"));
    const { id } = project.json("run", "--seeds", "0-3").runs[0];
    project.ok("run", "--seeds", "7");
    expect(latest()).toEqual(["0007.txt"]);
    project.ok("resume", id, "--seeds", "4");
    expect(latest()).toEqual(["0000.txt", "0001.txt", "0002.txt", "0003.txt", "0004.txt"]);
  });

  it("an unrelated program and restored sources are no change, and newer files are named", () => {
    const project = contest("echo $n");
    project.ok("run", "--seeds", "0");
    executable(project, "a.out", "unrelated");
    project.ok("source", "last", "--out", "old");
    expect(project.ok("run", "--seeds", "0")).toContain("same solver and settings");
    project.write({ "newer.py": "" });
    expect(project.cli("source", "last", "--out", ".", "--force").stderr).toMatch(
      /are left as they are: newer.py\.$/m,
    );
  });

  it("a solver with sanitizers runs only when it is named", () => {
    const project = contest("echo $n", {
      entry: '[solvers.asan]\nbuild = ["true", "-fsanitize=address"]\ncommand = ["sh", "main.sh"]',
    });
    expect(project.json("run", "--seeds", "0").runs.map((run) => run.solver)).toEqual(["main"]);
    expect(scores(project.cases("run", "asan", "--seeds", "0"))).toEqual([10]);
  });
});

it("a program's [BEST] lines are its best score over time", () => {
  const project = programContest(
    'command = ["sh", "main.sh"]\n[solvers.timed]\ncommand = ["sh", "timed.sh"]',
    {
      "main.sh":
        'echo "[BEST] 5" >&2; sleep 0.5; echo "[BEST] 7" >&2; echo "[BEST] nan" >&2; echo 7',
      "timed.sh": 'printf "[BEST] 1 2ms\\r\\n[BEST] 3 4.5ms" >&2; echo 3',
    },
  );
  const [seen, timed] = project.json("run", "--seeds", "1").runs.map(({ cases }) => cases[0].trace);
  expect(seen.map(([, score]) => score)).toEqual([5, 7]);
  expect(seen[1][0]).toBeGreaterThan(500);
  expect(timed).toEqual([
    [2, 1],
    [4.5, 3],
  ]);
});
