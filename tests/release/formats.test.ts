import { describe, expect, it } from "vitest";
import { scores, verdicts } from "../support/project.ts";
import { idsByNote, storedFolder } from "../support/stored.ts";

function withIds(name) {
  const project = storedFolder(name);
  return { project, ids: idsByNote(project) };
}

it("a folder of format 1 opens whole, and its runs go on", () => {
  const project = storedFolder("format-1");
  const { runs, studies } = project.json("list");
  expect(runs.map(({ solver, summary }) => [solver, summary.total])).toEqual([
    ["main", 6],
    ["length.js", 4],
  ]);
  expect(project.ok("output", runs[0].id, "1")).toBe("4\n");
  expect(project.json("source", runs[0].id, "--out", "back").files).toEqual(["back/main.sh"]);
  expect(runs.map(({ id }) => scores(project.cases("resume", id, "--seeds", "9")))).toEqual([
    [2, 4, 20],
    [2, 2, 3],
  ]);
  const [sweep, tuning] = studies.map(({ id }) => project.json("resume", id));
  expect([sweep.sweep.recommended[0].params, tuning.best.params]).toEqual([
    { times: 1 },
    { times: 1 },
  ]);
  expect(project.json("run", "--seeds", "0").runs[0].cases[0].score).toBe(2);
});

describe.each(["format-1-all", "format-2"])("in %s", (name) => {
  it.each([
    ["built-in", "2", [71429, 72917, 39683]],
    ["module", "5", [2, 4, 6, 12]],

    ["steps", "5", [10, 11, 12, 15]],
    ["rescored", "5", [110, 111, 112, 115]],
    ["queue", "5", [110, 111, 115]],
  ])("the run of the kind %s takes one more seed", (note, seed, expected) => {
    const project = storedFolder(name);
    expect(scores(project.cases("resume", idsByNote(project)[note], "--seeds", seed))).toEqual(
      expected,
    );
  });

  it.each([
    ["module", ["--problem", "letters.js"], [2, 4, 6]],
    ["steps", ["--config", "pahcer.toml"], [10, 11, 12]],
    ["failures", [], [110, null, null, null, 114]],
  ])("the run of the kind %s is judged again", (note, flags, expected) => {
    const project = storedFolder(name);
    expect(scores(project.cases("rescore", idsByNote(project)[note], ...flags))).toEqual(expected);
  });

  it("a run whose scorer has changed goes on after rescore, and its tester's refusal stands", () => {
    const project = storedFolder(name);
    const { tester } = idsByNote(project);
    expect(project.refusal("resume", tester, "--seeds", "5")).toContain(`rescore ${tester}`);
    project.ok("rescore", tester, "--config", "tested.toml");
    const cases = project.cases("resume", tester, "--seeds", "5");
    expect(scores(cases)).toEqual([110, null, 112, 115]);
    expect(cases[1].message).toBe("too many queries");
  });

  it("an unfinished tuning is finished, and every run can be reported", () => {
    const project = storedFolder(name);
    const ids = idsByNote(project);
    const { tuning, best } = project.json("resume", ids["unfinished tuning"]);
    expect(tuning.complete).toBe(true);
    expect(Math.abs(best.params.x - 30)).toBeLessThan(10);
    for (const note of ["built-in", "module", "tester", "steps", "old", "sweep", "tuning"]) {
      project.ok("report", ids[note], "--out", "report.html");
      expect(project.read("report.html")).toContain(ids[note]);
    }
  });
});

describe("in a folder of the last release of format 2", () => {
  const opened = () => withIds("format-2-release");

  it("a scorer's crash stays JE, and is WA when the case runs again", () => {
    const { project, ids } = opened();
    const id = ids["crashing scorer"];
    expect(verdicts(project.cases("show", id))).toEqual(["OK", "JE", "OK", "OK"]);
    expect(verdicts(project.cases("resume", id))).toEqual(["OK", "WA", "OK", "OK"]);
  });

  it("a score of 0 stays OK but is no gain, and is WA after rescore", () => {
    const { project, ids } = opened();
    const [run] = project.json("show", ids.zero).runs;
    expect(scores(run.cases)).toEqual([110, 111, 0, 113]);
    expect([run.cases[2].verdict, run.summary.mean]).toEqual(["OK", null]);
    expect(scores(project.cases("resume", ids.zero, "--seeds", "4")).at(-1)).toBe(114);
    expect(verdicts(project.cases("rescore", ids.zero))).toEqual(["OK", "OK", "WA", "OK", "OK"]);
  });

  it("a duel keeps the verdict that the release printed, and runs no further", () => {
    const { project } = opened();
    const duel = project.json("list").runs.filter(({ note }) => note === "duel");
    for (const command of ["show", "resume"])
      expect(project.json(command, ...duel.map(({ id }) => id)).comparisons).toMatchObject([
        { decision: "better", pairs: 10, wins: 10, p: expect.closeTo(0.0289280901745, 10) },
      ]);
  });

  it("a sweep keeps its choice, and a tuning's winner is written into the source", () => {
    const { project, ids } = opened();
    expect(project.json("resume", ids.sweep).sweep.recommended[0].params).toEqual({ x: 30 });
    expect(project.cases("show", ids.marked)).toMatchObject(
      [19, 20, 21].map((score) => ({ score })),
    );
    project.ok("resume", ids.tuning, "--apply");
    expect(project.read("marked.py")).toContain("X = 30  # @tune 0..60");
  });
});

describe("in a folder of format 3", () => {
  const opened = () => withIds("format-3");

  it("every run and study is listed, shown and reported, with no damage", () => {
    const { project, ids } = opened();
    const { runs, studies } = project.json("list");
    expect([runs.length, studies.length]).toEqual([9, 3]);
    expect(project.cli("list").stderr).toBe("");
    expect(project.ok("list")).toContain("(excluded)");
    for (const id of Object.values(ids)) {
      expect(project.cli("show", id)).toMatchObject({
        status: 0,
        stderr: expect.not.stringMatching(/damaged/),
      });
      project.ok("report", id, "--out", "report.html");
      expect(project.read("report.html")).toContain(id);
    }
  });

  it("a case has its output, log, traces, files and recording", () => {
    const { project, ids } = opened();
    const output = (...flags) => project.ok("output", ids.snapshot, "1", ...flags);
    expect([output(), output("--log"), output("--file", "turn1.svg")]).toEqual([
      "232\n",
      "a line of the log\n",
      "<svg/>\n",
    ]);
    expect(JSON.stringify(project.json("show", ids.snapshot, "--seed", "1"))).toContain(
      '"traces":{"heat":[[1,3],[5,2]]}',
    );
    expect(project.ok("output", ids.recording, "1", "--received")).toBe("11\n");
  });

  it("a snapshot gives back its files, and runs with them whatever was edited", () => {
    const { project, ids } = opened();
    const source = project.read("main.sh");
    project.write({ "main.sh": "exit 1\n", "extra.txt": "5\n" });
    project.ok("source", ids.snapshot, "--out", "back");
    expect([project.read("back/main.sh"), project.read("back/extra.txt")]).toEqual([
      source,
      "100\n",
    ]);
    expect(scores(project.cases("resume", ids.snapshot, "--seeds", "5"))).toEqual([231, 232, 236]);
    project.ok("source", ids["marked before"], "--out", "old");
    expect(project.read("old/marked.py")).toContain("X = 7  # @tune 0..60");
  });

  it.each([
    ["slowdown", [210, 211, 215], { clock: "fair", slowdown: 2, stackMb: 64 }],
    ["excluded", [110, 111, 115], { stackMb: 64 }],
    ["recording", [10, 11, 15], { clock: "fair" }],
  ])("the run of the kind %s takes one more seed, with its limits", (note, expected, limits) => {
    const { project, ids } = opened();
    expect(scores(project.cases("resume", ids[note], "--seeds", "5"))).toEqual(expected);
    expect(JSON.parse(project.read(`results/runs/${ids[note]}/run.json`)).limits).toMatchObject(
      limits,
    );
  });

  it("named inputs keep every digit of their scores", () => {
    const { project, ids } = opened();
    const exact = (...args) =>
      project.cases(...args).map(({ seed, metrics }) => [seed, metrics.exactScore]);
    const both = [
      ["a_small", "9007199254740993"],
      ["b_large", "9007199254740995"],
    ];
    expect(exact("show", ids.named)).toEqual(both.slice(0, 1));
    expect(exact("resume", ids.named, "--seeds", "b_large")).toEqual(both);
    expect(exact("rescore", ids.named, "--config", "named.toml")).toEqual(both);
  });

  it("a run is judged again by a new scorer, and keeps its files", () => {
    const { project, ids } = opened();
    project.write({ "tools/score.sh": 'read word < "$2"; echo "Score = $((word * 2))"\n' });
    expect(scores(project.cases("rescore", ids.snapshot))).toEqual([462, 464]);
    expect(project.ok("output", ids.snapshot, "0", "--file", "turn1.svg")).toBe("<svg/>\n");
  });

  it("a duel keeps its answer, and a sweep its choice at each slowdown", () => {
    const { project, ids } = opened();
    const duel = project.json("list").runs.filter(({ note }) => note === "duel");
    expect(project.json("show", ...duel.map(({ id }) => id)).comparisons).toMatchObject([
      { decision: "better", scale: "relative", pairs: 9, wins: 9 },
    ]);
    expect(project.json("resume", ids.sweep).sweep.recommended).toMatchObject([
      { params: { x: 31 } },
      { params: { x: 31 } },
    ]);
  });

  it("the config's list of slowdowns is used for a new sweep", () => {
    expect(opened().project.ok("sweep", "--grid", "x=31", "--seeds", "0")).toContain("2× slower");
  });

  it("a tuning keeps its winner, and an unfinished one is finished", () => {
    const { project, ids } = opened();
    expect(project.json("resume", ids.tuning).best.params).toEqual({ x: 28 });
    expect(project.json("show", ids["unfinished tuning"]).tuning.complete).toBe(false);
    const { tuning, best } = project.json("resume", ids["unfinished tuning"]);
    expect(tuning.complete).toBe(true);
    expect(Math.abs(best.params.x - 30)).toBeLessThanOrEqual(10);
  });
});
