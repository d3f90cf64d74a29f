import { describe, expect, it } from "vitest";
import { contest } from "../support/contest.ts";
import { Project, scores, until, verdicts } from "../support/project.ts";

describe("each case has a clean folder of its own", () => {
  const USES_SCRATCH =
    "echo $n >> scratch.txt; mkdir work || exit 1; rm data.txt || exit 1; sleep 0.05; tail -n +$FROM scratch.txt | tr -d '\\n'";

  it.each([
    ["a new file", {}, "1"],
    ["a file that the user has too", { "scratch.txt": "old\n" }, "2"],
  ])("for %s", (_name, files, from) => {
    const project = contest(USES_SCRATCH, { files: { ...files, "data.txt": "1" } });
    project.env.FROM = from;
    expect(scores(project.cases("run", "--seeds", "0-7", "--jobs", "3"))).toEqual([
      10, 11, 12, 13, 14, 15, 16, 17,
    ]);
    expect([
      project.has("data.txt"),
      project.has("scratch.txt") && project.read("scratch.txt"),
    ]).toEqual([true, files["scratch.txt"] ?? false]);
  });

  it("with nothing left from the case before", () => {
    const project = contest("[ -e left ] && exit 1; touch left; echo 1");
    expect(verdicts(project.cases("run", "--seeds", "0-29", "--jobs", "1"))).toEqual(
      Array(30).fill("OK"),
    );
  });
});

describe("a slow launch", () => {
  it("is tried again if it is the first, with a word", () => {
    const project = contest('[ -e "$MARK" ] || { touch "$MARK"; sleep 60; }; echo 1');
    project.env.MARK = project.path("mark");
    const { stdout, stderr } = project.cli(
      "run",
      "--seeds",
      "0-1",
      "--jobs",
      "1",
      "--time-limit",
      "1s",
      "--json",
    );
    expect(verdicts(JSON.parse(stdout).runs[0].cases)).toEqual(["OK", "OK"]);
    expect(stderr).toContain("the first launch was slow (seed 0");
  });

  it("is TLE if it is a later one", () => {
    const project = contest(
      '[ $n = 10 ] || [ -e "$MARK" ] || { touch "$MARK"; sleep 60; }; echo 1',
    );
    project.env.MARK = project.path("mark");
    expect(
      verdicts(project.cases("run", "--seeds", "0-1", "--jobs", "1", "--time-limit", "1s")),
    ).toEqual(["OK", "TLE"]);
  });
});

it("a run that is away from its terminal, as under nohup, outlives it", async () => {
  const project = contest('while [ $n = 11 ] && [ ! -e "$GO" ]; do sleep 0.02; done; echo 1');
  project.env.GO = project.path("go");
  const { child, done } = project.start(
    "run",
    "--seeds",
    "0-3",
    "--jobs",
    "1",
    "--time-limit",
    "1m",
  );
  await until(() => project.journalled() === 1);
  child.kill("SIGHUP");
  project.write({ go: "" });
  expect([(await done).status, project.journalled()]).toEqual([0, 4]);
});

it("ready inputs and a generator work together, also one that reads its seeds on stdin", () => {
  const project = new Project({
    "in/0000.txt": "3\n",
    "gen.sh": '[ $# = 0 ] || exit 1; read seed; mkdir in; echo "$seed" > in/0000.txt',
    "main.sh": 'echo "Score = $(cat)" >&2',
    "seedbed.toml": `[problem]\nname = "p"\nobjective = "max"\ninputs = "in/{seed:04}.txt"\ngenerate = ["sh", "gen.sh", "<", "{seeds}"]\n[solvers.main]\ncommand = ["sh", "main.sh"]`,
  });
  expect(scores(project.cases("run"))).toEqual([3]);
  const { stdout, stderr } = project.cli("run", "--seeds", "0,5000", "--json");
  expect([scores(JSON.parse(stdout).runs[0].cases), project.read("in/0000.txt")]).toEqual([
    [3, 5000],
    "3\n",
  ]);
  expect(stderr).not.toContain("shell");
});

it("a generator gets its list of seeds on stdin too", () => {
  const project = new Project({
    "gen.sh": 'read seed; mkdir in; echo "$seed" > in/0000.txt',
    "main.sh": 'echo "Score = $(cat)" >&2',
    "seedbed.toml": `[problem]\nname = "p"\nobjective = "max"\ngenerate = ["sh", "gen.sh", "{seeds}"]\n[solvers.main]\ncommand = ["sh", "main.sh"]`,
  });
  expect(scores(project.cases("run", "--seeds", "5000"))).toEqual([5000]);
});

it("an official generator may write into folders that the user has made for it", () => {
  const project = contest("echo $n", {
    files: {
      "gen.sh": 'set -e; cat "$1" > in2/0000.txt; echo 0 > ans/0000.txt',
      "tools/in2/a": "",
      "tools/ans/a": "",
    },
  });
  project.write({ "seedbed.toml": project.read("seedbed.toml").replace("{seed}", "{seeds}") });
  expect(scores(project.cases("run", "--seeds", "77"))).toEqual([77]);
});
