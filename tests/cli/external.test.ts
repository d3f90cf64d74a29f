import { execFileSync, spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { contest, executable, SCORER } from "../support/contest.ts";
import { CLI, Project, scores, solver, until, verdicts } from "../support/project.ts";

const one = (project, ...flags) => project.cases("run", "--seeds", "0", ...flags)[0];

describe("a contest of programs", () => {
  it("caches inputs until the generator changes, and reads metrics", () => {
    const project = contest('echo "[DATA] kind = big" >&2; echo $n', {
      problem: 'input_metrics = ["n", "m"]',
    });
    project.ok("run", "--seeds", "0-2");
    const cases = project.cases("run", "--seeds", "0-2");
    expect([scores(cases), cases[1].metrics]).toEqual([[10, 11, 12], { n: 11, m: 7, kind: "big" }]);
    expect(project.read("generated")).toBe("x\nx\nx\n");
    project.write({ "gen.sh": "echo 99" });
    expect(one(project).score).toBe(99);
    expect(project.ok("gen", "--seeds", "5")).toBe("99\n");
  });

  it("takes ready inputs as Windows saves them, and refuses a seed without one", () => {
    const project = contest("echo $m", {
      files: { "入 力/0003.txt": "\uFEFF1 2\r\n", "入 力/0012.txt": "1 2\n" },
    });
    project.write({
      "seedbed.toml": project
        .read("seedbed.toml")
        .replace(/generate.*/, 'inputs = "入 力/{seed:04}.txt"'),
    });
    const cases = project.cases("run");
    expect(cases.map(({ seed, score }) => [seed, score])).toEqual([
      ["3", 2],
      ["12", 2],
    ]);
    expect(cases[0].inputHash).toBe(cases[1].inputHash);
    expect(project.refusal("run", "--seeds", "3-4")).toContain("seed 4 has no input");
  });

  it("gives parameters as variables and placeholders, and no text to a shell", () => {
    const project = contest("", { entry: 'params = { width = 3, word = "a" }' });
    const command = '["sh", "main.sh", "{word}", "{time_limit_ms}"]';
    project.write({
      "seedbed.toml": project.read("seedbed.toml").replace('["sh", "main.sh"]', command),
      "main.sh": 'echo "$WIDTH"; echo "$1 $2 $SEEDBED_TIME_LIMIT_MS"',
    });
    project.ok("run", "main:width=5,word=$(touch hacked); *", "--seeds", "0", "--time-limit", "7s");
    expect(project.ok("output", "last", "0")).toBe("5\n$(touch hacked); * 7000 7000\n");
    expect(project.has("hacked")).toBe(false);
  });

  it("takes zero, negative, fractional and very large scores from the solver's own stderr", () => {
    const lines =
      'set -- 0 -5 1.25e-3 9007199254740993; shift $((n - 10)); echo "Score = 7" >&2; echo "Score = $1" >&2';
    const project = contest(lines, { scorer: false, problem: 'invalid_score = "none"' });
    const cases = project.cases("run", "--seeds", "0-3");
    expect([scores(cases), cases[3].metrics.exactScore]).toEqual([
      [0, -5, 0.00125, 2 ** 53],
      "9007199254740993",
    ]);
    project.write({ "main.sh": "echo 'Score = 1'" });
    expect(one(project).verdict).toBe("WA");
  });

  it("gives a wrong answer the scorer's reason, or how the scorer failed on it", () => {
    const project = contest("set -- bad crash kill mute 5; shift $((n - 10)); echo $1", {
      problem: "invalid_score = 0",
    });
    const cases = project.cases("run", "--seeds", "0-4");
    expect(cases.map(({ verdict, message }) => [verdict, message])).toEqual([
      ["WA", "that is no number"],
      ["WA", "the scorer exited with code 3:\nscorer bug"],
      ["WA", "the scorer was killed by signal SIGKILL"],
      ["WA", 'the scorer printed no line "Score = N"'],
      ["OK", null],
    ]);
    expect(cases.every(({ timeMs }) => timeMs > 0)).toBe(true);
  });

  it("shows a failed build in the compiler's words, and runs nothing", () => {
    const project = contest("echo 1", {
      entry: 'build = ["sh", "-c", "echo main.c:3: no semicolon >&2; exit 1"]',
    });
    expect(project.refusal("run")).toMatch(
      /the build failed with exit code 1\nmain\.c:3: no semicolon\nThe command was: sh -c /,
    );
    expect(project.has("results/runs")).toBe(false);
  });

  it.each([
    ['command = ["sh", "main.sh"]', 'command = "sh main.sh"', "no shell is used"],
    ['["sh", "main.sh"]', '["./absent"]', 'cannot run "./absent"'],
    ['objective = "min"', "", "objective is missing"],
    ['name = "toy"', "name = 'toy'\nscore_pattern = 'Total'", "needs a group"],
  ])("refuses a config with a fault (%#)", (from, to, message) => {
    const project = contest("echo 1");
    project.write({ "seedbed.toml": project.read("seedbed.toml").replace(from, to) });
    expect(project.refusal("run")).toContain(message);
  });

  it("mixes freely: a module on tools, and a program on a built-in problem", () => {
    const project = contest("echo D", { files: { "s.ts": solver('return input.split(" ")[1];') } });
    expect(one(project, "s.ts").score).toBe(7);
    expect(one(project, "main", "--problem", "sliding-tree").metrics).toMatchObject({
      n: 6,
      moves: 1,
    });
  });

  it("stores an output's bytes unchanged, however many, and keeps the latest at a fixed path", () => {
    const project = contest("printf '1\\n\\377\\000\\r\\n'; head -c 20000000 /dev/zero");
    expect(one(project).score).toBe(1);
    const { stdout } = spawnSync(process.execPath, [CLI, "output", "last", "0"], {
      cwd: project.folder,
      maxBuffer: 1e8,
    });
    expect([stdout.length, [...stdout.subarray(0, 6)]]).toEqual([
      20_000_006,
      [49, 10, 255, 0, 13, 10],
    ]);
    expect(statSync(project.path("results/latest/main/0000.txt")).size).toBe(20_000_006);
  });
});

describe("testers", () => {
  const tested = (script, tester, problem = 'tester = ["sh", "tester.sh"]\ninvalid_score = 0') =>
    contest(script, { scorer: false, problem, files: { "tester.sh": tester } });
  const ATCODER =
    'read n m; reply=$(echo "$n" | "$@"); echo "$reply"; [ "$reply" = 20 ] || { echo "not double" >&2; n=0; }; echo "Score = $n" >&2';

  it("an interactive tester scores on stderr, and explains a wrong answer", () => {
    expect(one(tested("echo $((2 * n))", ATCODER))).toMatchObject({ verdict: "OK", score: 10 });
    expect(one(tested("echo 'Score = 1' >&2; echo 3", ATCODER))).toMatchObject({
      verdict: "WA",
      message: "not double",
    });
    expect(one(tested("echo 20", "exit 101")).verdict).toBe("JE");
  });

  it("a module with `solve` cannot run under a tester, but can still be bundled", () => {
    const project = tested("", ATCODER);
    project.write({ "s.ts": solver('return "whole " + input;') });
    expect(project.refusal("run", "s.ts")).toContain("write interact");
    expect(project.cli("bundle", "s.ts", "--out", "out.js").stderr).toContain("write interact");
    const options = { input: "10", encoding: "utf8" };
    expect(execFileSync("node", [project.path("out.js")], options).trim()).toBe("whole 10");
  });

  it("Topcoder's tester gets the command as one text, and gives the solver's own time", () => {
    const problem =
      'tester = ["sh", "tester.sh", "-exec", "{command}", "-seed", "{seed}"]\ninvalid_score = -1';
    const project = tested(
      "echo $n.5",
      'sleep 0.4; echo "Score = $(echo $4 | $2), RunTime = 12 ms"',
      problem,
    );
    project.write({ "seedbed.toml": project.read("seedbed.toml").replace(/generate.*/, "") });
    expect(project.cases("run", "--seeds", "3", "--time-limit", "100ms")).toMatchObject([
      { verdict: "OK", score: 3.5, timeMs: 12 },
    ]);
  });
});

it("editing and rebuilding during a run changes neither it nor its resumption", async () => {
  const project = contest("", {
    entry: 'build = ["cp", "main.sh", "built"]',
    files: { "lib/value.sh": "value=1", "data.txt": "0" },
  });
  executable(
    project,
    "main.sh",
    '#!/bin/sh\nread n m; while [ $n = 12 ] && [ ! -e "$GO" ]; do sleep 0.02; done; . lib/value.sh; echo $value$(cat data.txt)',
  );
  project.write({
    "seedbed.toml": project.read("seedbed.toml").replace('["sh", "main.sh"]', '["./built"]'),
  });
  project.env.GO = project.path("go");
  const { done } = project.start("run", "--seeds", "0-4", "--jobs", "1", "--time-limit", "1m");
  await until(() => project.journalled() === 2);
  project.write({ built: "#!/bin/sh\necho 2", "lib/value.sh": "value=3", go: "" });
  await done;
  expect(scores(project.cases("resume", "--seeds", "5"))).toEqual(Array(6).fill(10));
  expect(project.json("source", "best", "--out", "back").files).not.toContain("back/built");
  expect(project.read("back/lib/value.sh")).toBe("value=1");
});

describe("ten days of use", () => {
  it("rescore judges stored outputs again, and a broken scorer changes nothing", () => {
    const project = contest("set -- 5 crash; shift $((n - 10)); echo $1");
    const before = project.cases("run", "--seeds", "0-1");
    project.write({ "vis.sh": "exit 1", "main.sh": "exit 1", "gen.sh": "exit 1" });
    expect(project.refusal("rescore", "last")).toContain("is left as it was");
    expect(project.cases("show")).toEqual(before);
    project.write({ "vis.sh": `read n m < "$1"; echo "Score = $n"` });
    project.ok("rescore", "last");
    expect(project.cases("show")).toMatchObject([
      { score: 10, timeMs: before[0].timeMs },
      { verdict: "OK", score: 11 },
    ]);
  });

  it("prune keeps scores, sources, the newest and the best; exclude takes a run out of the bests", () => {
    const project = contest("echo $V", { entry: "params = { v = 1 }" });
    const ids = [5, 1, 7].map((v) => project.json("run", `main:v=${v}`, "--seeds", "0").runs[0].id);
    expect(project.json("prune", "--keep", "1").pruned.map(({ id }) => id)).toEqual([ids[0]]);
    expect(scores(project.cases("resume", ids[0], "--seeds", "1"))).toEqual([5, 5]);
    expect(project.refusal("output", ids[0], "0")).toMatch(/no output: it was pruned\n/);
    expect(project.ok("output", ids[0], "1")).toBe("5\n");
    expect(project.ok("source", ids[0], "--out", "back")).toContain("main.sh");
    const best = () => project.json("show", "best").runs[0].id;
    expect(best()).toBe(ids[1]);
    project.ok("exclude", ids[1]);
    expect(best()).toBe(ids[0]);
    project.ok("exclude", ids[1], "--undo");
    expect(best()).toBe(ids[1]);
  });
});

it("a problem module's fault is JE in `generate` and WA in `score`, and its log stays out of our output", () => {
  const project = new Project({
    "p.ts": `export default { name: "p", objective: "min", generate(seed) { console.log("noise"); if (seed === 1n) throw new Error("no board"); return String(seed); },
      score: (input, output) => (input === "2" ? process.exit(1) : input === "3" ? { ok: true, score: NaN } : output.length) };`,
    "s.ts": solver('return "abc";'),
  });
  const cases = project.cases("run", "s.ts", "--problem", "p.ts", "--seeds", "0-4");
  expect([verdicts(cases), cases[4].score]).toEqual([["OK", "JE", "WA", "WA", "OK"], 3]);
  expect(cases[1].message).toMatch(/no board\n.*p\.ts:1/);
});

describe("init", () => {
  it("writes a config that runs, for official tools and for an empty folder alike", () => {
    const project = new Project({ "tools/in/0000.txt": "4\n", "main.js": "console.log('bad')" });
    executable(project, "tools/vis", `#!/bin/sh\n${SCORER}`);
    expect(project.ok("init", "--objective", "min", "--verbose")).toContain("invalid_score = 0");
    expect(verdicts(project.cases("run"))).toEqual(["WA"]);
    expect(project.refusal("init")).toContain("exists already");
    const empty = new Project();
    empty.ok("init");
    expect(one(empty).verdict).toBe("OK");
  });
});
