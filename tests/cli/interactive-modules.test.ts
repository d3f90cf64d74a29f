import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { expect, it } from "vitest";
import { interactive, TIMES, threeTurnContest } from "../support/interactive.ts";
import { Project, scores, solver, verdicts } from "../support/project.ts";
import { ATCODER, testedContest, topcoderFolder } from "../support/testers.ts";

const DOUBLE = interactive("writeLine(2 * Number(readLine()));");

it.each(["ahc003", "ahc018"])("under the tester of %s, a module gets each verdict", (name) => {
  const project = testedContest("", ATCODER[name]);
  project.write({
    "s.ts": interactive(
      `const n: number = Number(readLine());
      writeLine(params.how === "wrong" ? 5 : 2 * n);
      if (params.how === "crash") throw new Error("fell");
      if (params.how === "wrong") readLine();`,
      "{ how: 'right' }",
    ),
  });
  const { runs } = project.json("run", "s.ts", "s.ts:how=wrong", "s.ts:how=crash");
  expect(runs.map(({ cases }) => cases[0])).toMatchObject([
    { verdict: "OK", score: 10 },
    { verdict: "WA", message: expect.stringMatching(/^(Error: )?not double$/) },
    { verdict: "RE", message: "Error: fell\n  in interact (s.ts:5)" },
  ]);
});

it.each([false, true])("init pairs a module with Topcoder's tester (old: %s)", (old) => {
  const project = topcoderFolder("", { old });
  rmSync(project.path("main.sh"));
  project.write({ "main.ts": DOUBLE });
  project.ok("init", "--objective", "max");
  expect(project.cases("run", "--seeds", "7")).toMatchObject([{ verdict: "OK", score: 7 }]);
  expect(project.ok("output", "last", "7")).toBe("14\n");
});

it("other faults of a module have their own messages, and debug repeats them", () => {
  const project = testedContest("", ATCODER.ahc030);
  project.write({
    "s.ts": interactive(
      `if (params.how === "array") writeLine([1, 2]);
      if (params.how === "callback") await new Promise(() => setTimeout(() => { throw 7; }));
      if (params.how === "deep") (function down() { down(); })();
      if (params.how === "exit") { writeLine(20); process.exit(0); }`,
      "{ how: '' }",
    ),
  });
  const ways = ["exit", "callback", "deep", "array"].map((how) => `s.ts:how=${how}`);
  const { runs } = project.json("run", ...ways, "--stack-limit", "8MB");
  const array =
    "TypeError: writeLine takes strings and numbers, not an array\n  in interact (s.ts:3)";
  expect(runs.map(({ cases }) => cases[0])).toMatchObject([
    { verdict: "OK" },
    { verdict: "RE", message: "threw 7" },
    { verdict: "RE", message: expect.stringMatching(/^RangeError.*\n {2}in down \(s\.ts:5\)/) },
    { verdict: "RE", message: array },
  ]);
  expect(project.ok("debug", runs[3].id, "0")).toContain(array);
});

it("a TLE says whether the solver was waiting, and keeps its metrics", () => {
  const project = threeTurnContest(
    interactive(
      'const n = +readLine(); metric("n", n); console.log(n); while (n > 10); readLine();',
    ),
  );
  project.write({ "in/1.txt": "11 hidden\n" });
  const [waits, loops] = project.cases("run", "s.ts", "--seeds", "0-1", "--time-limit", "1s");
  expect(verdicts([waits, loops])).toEqual(["TLE", "TLE"]);
  expect(waits.message).toContain("It was waiting in readLine");
  expect(loops.message).not.toContain("waiting");
  expect(loops.metrics).toEqual({ n: 11 });
});

it("the log, metrics, best scores and profile survive a tester that leaves without waiting", () => {
  const project = threeTurnContest(
    interactive(`function spin() { for (const end = Date.now() + 80; Date.now() < end; ); }
    for (let turn = 1; turn <= 3; turn++) {
      writeLine(readLine());
      spin();
      console.log("[DATA] logged =", turn);
      metric("last turn", 0); metric("last turn", turn); best(turn);
    }
    readLine(); for (;;);`),
    "process.exit();",
  );
  const { runs, profiles } = project.json("run", "s.ts", "--profile");
  const [result] = runs[0].cases;
  expect(result).toMatchObject({ score: 30, metrics: { logged: 3, "last turn": 3 } });
  const { trace } = JSON.parse(project.read(project.journals()[0]));
  expect(trace.map(([, score]) => score)).toEqual([1, 2, 3]);
  expect(project.ok("output", "last", "0", "--log")).toMatch(/^\[DATA\] logged = 1\n/);
  expect(profiles[0].functions).toContainEqual(
    expect.objectContaining({ name: "spin", file: "s.ts", line: 3 }),
  );
});

it("steps and random numbers are the same for any hidden input, in a stored run and in its bundle", () => {
  const project = threeTurnContest(
    interactive(`for (let turn = 0; turn < 3; turn++) {
      readLine();
      const share = deadline.slice(1 / (3 - turn));
      let sum = 0;
      while (!share.expired()) sum += random.int(1000);
      writeLine(sum);
    }`),
  );
  const flags = ["--seeds", "0-1", "--steps", "300"];
  const [first, second] = scores(project.cases("run", "s.ts", ...flags));
  expect(first).toBeGreaterThan(100_000);
  expect(second).toBe(first);
  project.write({ "s.ts": "no longer a solver" });
  expect(scores(project.cases("run", "last", ...flags))).toEqual([first, first]);
  const { check } = project.json(
    "bundle",
    "last",
    "--out",
    "b.js",
    "--check",
    "--time-limit",
    "1m",
    ...flags,
  );
  expect([check.passed, scores(check.cases)]).toEqual([true, [first, first]]);
});

it("a bundle reads long lines, CRLF and a last line without a break, and ends with its input", () => {
  const project = threeTurnContest(
    interactive(
      'console.log("noise"); for (;;) writeLine(params.mark, readLine(), 1n);',
      "{ mark: '' }",
    ),
  );
  project.ok("bundle", "s.ts:mark=x", "--out", "b.mjs");
  const lines = ["a b", "", "試".repeat(100_000), "end"];
  const input = lines.join("\r\n");
  expect(
    spawnSync(process.execPath, [project.path("b.mjs")], { input, encoding: "utf8" }),
  ).toMatchObject({
    status: 0,
    stdout: lines.map((line) => `x ${line} 1\n`).join(""),
    stderr: "noise\nreadLine: the tester has no more lines\n",
  });
});

it("tune gives a module each candidate's parameters", () => {
  const project = threeTurnContest(TIMES);
  for (const seed of [2, 3, 4]) project.write({ [`in/${seed}.txt`]: `10 ${seed}\n` });
  const tuned = project.json(
    ...["tune", "s.ts", "--space", "times=1..3", "--seeds", "0-4", "--budget", "20"],
  );
  const rows = tuned.runs.flatMap(({ params, cases }) =>
    cases.map(({ score }) => [params.times, score]),
  );
  expect(new Set(rows.map(([times]) => times)).size).toBeGreaterThan(1);
  expect(rows).toEqual(rows.map(([times]) => [times, 30 * times]));
});

it("a module that does not fit the problem is refused, and one with both functions fits both", () => {
  const tested = testedContest("", ATCODER.ahc030);
  const both = "export default { solve: () => '', interact(tester) { tester.writeLine(20); } };";
  tested.write({ "plain.ts": solver('return "";'), "both.ts": both });
  const plain = new Project({ "talks.ts": DOUBLE, "both.ts": both });
  for (const [command, ...flags] of [
    ["run"],
    ["bundle", "--out", "b.js", "--check", "--time-limit", "1m"],
  ]) {
    expect(tested.refusal(command, "plain.ts", ...flags)).toMatch(/has a tester.*write interact/s);
    expect(plain.refusal(command, "talks.ts", ...flags)).toMatch(/has none.*Set `tester`/s);
  }
  for (const project of [tested, plain])
    expect(verdicts(project.cases("run", "both.ts", "--seeds", "0"))).toEqual(["OK"]);
});

it("a crash of an interactive module comes back with its clock, its random numbers and no tester", () => {
  const project = threeTurnContest(
    interactive(
      "throw new Error([readLine(), Math.random(), performance.now(), Date.now()].join());",
    ),
  );
  const [{ message }] = project.cases("run", "s.ts");
  project.write({ "tester.mjs": "process.exit(1);" });
  expect(project.json("debug", "last", "0")).toMatchObject({
    path: "followed",
    result: { message },
  });
});
