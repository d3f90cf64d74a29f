/** What a person reads: the answer first, and few lines. */

import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";
import { contest } from "../support/contest.ts";
import { CLI } from "../support/project.ts";

const MAX_LINES = 12;
const RAW = 'scale = "raw"\ninput_metrics = ["n"]';

/** The lines of a command's two streams. Those of stdout come first. */
function linesOf(project, ...args) {
  const { status, stdout, stderr } = project.cli(...args);
  expect(status, stderr).toBe(0);
  return (stdout + stderr).trimEnd().split("\n");
}

it("a run of one solver prints at most 12 lines: the first, after an edit, and with failures", () => {
  const project = contest("echo $((n * 1000000000))", {
    problem: RAW,
    entry: `build = ["sh", "-c", "echo compiling; echo a warning >&2; cp main.sh built.sh"]
params = { start_temperature = 1.5, end_temperature = 0.5, beam_width = 1 }`,
  });
  const runWith = (body, solver = "main") => {
    if (body !== undefined) project.write({ "main.sh": `read n m\n${body}` });
    const lines = linesOf(project, "run", solver, "--seeds", "0-19");
    expect(lines.length, lines.join("\n")).toBeLessThanOrEqual(MAX_LINES);
    expect(lines.filter((line) => line.length > 100)).toEqual([]);
    return lines;
  };
  expect(runWith()[0]).toMatch(/^main \(\w+\): mean 19,500,000,000 on 20 seeds$/);
  expect(runWith("echo $((n * 900000000))")[0]).toMatch(
    /^main \(\w+\) is better than main \(\w+\): \+10\.0% ± 1\.4% \(won 20, lost 0\)$/,
  );
  const failing = runWith(String.raw`case $n in
    1[0-3]) printf 'first words\n\033[38;5;208m%0200d at the end\033[0m\n' 0 >&2; exit 3;;
    1[45]) echo bad;;
    *) echo $n;;
  esac`);
  expect(failing[1]).toContain("has failed cases");
  expect(failing.slice(-3)).toEqual([
    expect.stringMatching(/^4 RE, first on seed 0: exited with code 3: .*0 at the end$/),
    "2 WA, first on seed 4: that is no number",
    expect.stringMatching(/^To see the first: seedbed show \w+ --seed 0$/),
  ]);
  expect(linesOf(project, "show", "--verbose").join("\n")).toContain("first words");
  const tuned = "main:start_temperature=12345.678,end_temperature=0.00123,beam_width=10000";
  runWith("echo $((n * 1000000000))", tuned);
  runWith("[ $n = 10 ] && { seq 1000 | tr '\\n' ' ' >&2; exit 1; }; echo $n", tuned);
});

it("several solvers are answered by the best two, and list names the best", () => {
  const project = contest("echo $((n * V))", { problem: RAW, entry: "params = { v = 10 }" });
  const [answer] = linesOf(project, "run", "main:v=8", "main:v=20", "main");
  expect(answer).toMatch(/^main:v=8 is better than main: \+20\.0% ± /);
  expect(linesOf(project, "list")[0]).toMatch(/^The best run is main:v=8 \(\w+\)$/);
  expect(linesOf(project, "show", "best")[0]).toMatch(/^The best run is main:v=8 .*: mean 116 /);
});

it("list compares runs as if they had the same seeds, and shows no second mean", () => {
  const project = contest("echo $((n * V))", { problem: RAW, entry: "params = { v = 10 }" });
  project.ok("run", "--seeds", "0-19");
  project.ok("run", "main:v=11", "--seeds", "0-9,1000-1009");
  const { gain } = project.json("list").runs[1].place;
  expect(gain).toBeCloseTo(-0.1);
  expect(project.ok("list")).toMatch(/main:v=11 +10s +20 +5,659\.5 +2\/2 +-10\.0% +0\n/);
});

it("list ranks only the runs that it lists", () => {
  const project = contest("echo $((100 + (V - 30) * (V - 30)))", {
    problem: RAW,
    entry: "params = { v = 0 }",
  });
  project.ok("run", "main:v=30", "main:v=100", "--seeds", "0-99");
  expect(project.json("tune", "--space", "v=0..25", "--budget", "80").best.confirmed).toBe(true);
  expect(project.json("list").runs.map(({ place }) => [place.rank, place.of])).toEqual([
    [1, 2],
    [2, 2],
  ]);
});

it("rescore says what changed, and in which of two runs of one name", () => {
  const project = contest("echo $n");
  const ids = [0, 1].map(() => project.json("run", "--seeds", "0-2").runs[0].id);
  project.write({ "vis.sh": 'read word < "$2"; echo "Score = $((word < 11 ? word : 7))"' });
  expect(linesOf(project, "rescore", ...ids).slice(0, 4)).toEqual([
    "4 of 6 results changed",
    ...ids.map((id) => `  2 in main (${id})`),
    "",
  ]);
});

it("a sweep with no safe setting says what is wrong with each", () => {
  const project = contest('[ $V = 1 ] && echo "[DATA] truncated = 1" >&2 || sleep 0.2; echo $V', {
    entry: "params = { v = 1 }",
  });
  const flags = ["--grid", "v=1,2", "--seeds", "0", "--margin", "99%"];
  expect(linesOf(project, "sweep", ...flags)[0]).toBe(
    "At 10s no setting is safe: v=1 was cut short; v=2 came too close to the limit",
  );
});

it("a warning comes after the answer", () => {
  const project = contest("echo $V", { problem: RAW, entry: "params = { v = 2 }" });
  project.ok("run", "main", "main:v=1");
  const words = ["-c", '"$@" 2>&1', "sh", process.execPath, CLI, "compare", "best"];
  const stdout = execFileSync("sh", words, { cwd: project.folder, encoding: "utf8" });
  expect(stdout).toMatch(/^main:v=1 is better than main[\s\S]*\nwarning: .* is itself the best/);
});
