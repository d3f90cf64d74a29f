/** .ci/ runs this file a second time, under SEEDBED_NO_WAITER. */

import { describe, expect, it } from "vitest";
import { casesOnClock, passInShell, stopClock } from "../support/clocks.ts";
import { executable } from "../support/contest.ts";
import { ATCODER, testedContest, topcoderFolder } from "../support/testers.ts";

const one = (project, ...flags) => project.cases("run", ...flags)[0];
const RIGHT = "echo $((2 * n))";

const TOPCODER_CONFIG = `[problem]
name = "mm"
objective = "max"
tester = ["java", "-jar", "tester.jar", "-exec", "{command}", "-seed", "{seed}", "-novis"]
invalid_score = -1
[run]
seeds = "7"
[solvers.main]
command = ["sh", "main.sh"]`;

function topcoder(solver, options) {
  const project = topcoderFolder(solver, options);
  project.write({ "seedbed.toml": TOPCODER_CONFIG });
  return project;
}

it.each(Object.keys(ATCODER))("the tester of %s gives each solver its verdict", (name) => {
  const project = testedContest(
    `case $HOW in right) ${RIGHT} ;; wrong) echo "Score = 3" >&2; echo "Total Cost = 3" >&2; echo 5 ;; crash) echo falling >&2; kill -SEGV $$ ;; slow) sleep 60 ;; esac`,
    ATCODER[name],
  );
  project.write({ "seedbed.toml": `${project.read("seedbed.toml")}\nparams = { how = "" }` });
  const ways = ["right", "wrong", "crash", "silent"].map((how) => `main:how=${how}`);
  const cases = project.json("run", ...ways).runs.map(({ cases }) => cases[0]);
  expect(cases).toMatchObject([
    { verdict: "OK", score: 10 },
    { verdict: "WA", message: expect.stringMatching(/^(Error: )?not double$/) },
    { verdict: "RE", message: expect.stringMatching(/SIGSEGV.*\nfalling/) },
    { verdict: "WA" },
  ]);
  expect(one(project, "main:how=slow", "--time-limit", "20ms").verdict).toBe("TLE");
});

it("a crash is RE without GNU time too", () => {
  const project = testedContest("exit 3", ATCODER.ahc030);
  executable(project, "bin/sh", '#!/bin/sh\nexec /bin/sh "$@"');
  Object.assign(project.env, { PATH: project.path("bin"), SEEDBED_HELPERS_FOLDER: undefined });
  expect(one(project)).toMatchObject({ verdict: "RE", message: "exited with code 3" });
});

it.each([false, true])(
  "Topcoder's tester (old: %s) gives the solver's own log, metrics and answer",
  (old) => {
    const project = topcoder(`echo "[DATA] N = 8" >&2; printf done >&2; ${RIGHT}`, { old });
    const result = one(project);
    expect(result).toMatchObject({ verdict: "OK", score: 7, metrics: { N: 8 } });
    if (!old) expect(result.timeMs).toBe(12);
    expect(project.ok("output", "last", "7")).toBe("14\n");
    expect(project.ok("output", "last", "7", "--log")).toMatch(
      /^\[DATA\] N = 8\ndone\nScore = 7\.0/,
    );
  },
);

it("Topcoder's refusal is WA with its reason, and a crash is RE", () => {
  expect(one(topcoder("echo x"))).toMatchObject({
    verdict: "WA",
    message: "Cannot parse your output",
  });
  expect(one(topcoder("exit 4")).verdict).toBe("RE");
});

it("the time that a tester takes by itself is not the solver's", () => {
  const slow = `sleep 1.2; ${ATCODER.ahc030}; sleep 1.2`;
  expect(one(testedContest(RIGHT, slow), "--time-limit", "1s").verdict).toBe("OK");
});

it("a tester that hangs after the solver has ended is stopped, and that is WA", () => {
  const hang = `${passInShell(10_500)}; while sleep 1; do ${passInShell(400)}; done`;
  const project = testedContest(RIGHT, `${ATCODER.ahc030}; ${hang}`);
  stopClock(project, "programs");
  expect(casesOnClock(project, "run")[0]).toMatchObject({
    verdict: "WA",
    message: expect.stringContaining("did not end within 10 s after the solver had ended"),
  });
});

it("a solver that falls over only because the tester has left it is WA", () => {
  const tester = 'echo 10 | "$@" | head -1; echo "not double" >&2; echo "Score = 0" >&2';
  expect(
    one(testedContest("trap '' PIPE; while echo 5; do sleep 0.02; done; exit 1", tester)),
  ).toMatchObject({
    verdict: "WA",
    message: "not double",
  });
});

it("a tester's crash is WA if the solver left first; if not, it is JE until the tester judges an answer", () => {
  const crash = 'echo "Traceback (most recent call last):" >&2; exit 1';
  expect(one(testedContest(RIGHT, `"$@"; ${crash}`))).toMatchObject({
    verdict: "WA",
    toolFailed: true,
  });
  const tester = `mkfifo to$$ from$$; TESTER=$$ "$@" < to$$ > from$$ & exec 3> to$$; echo 10 >&3; read reply < from$$
    [ "$reply" = 20 ] || { ${crash}; }; exec 3>&-; wait; echo "Score = 10" >&2`;
  const outlive = "while kill -0 $TESTER; do sleep 0.01; done";
  const project = testedContest(`echo $REPLY; [ $REPLY = 20 ] || ${outlive}`, tester);
  project.write({ "seedbed.toml": `${project.read("seedbed.toml")}\nparams = { reply = "x" }` });
  expect(one(project).verdict).toBe("JE");
  expect(one(project, "main:reply=20").verdict).toBe("OK");
  expect(project.cases("show", "last~1")[0].verdict).toBe("WA");
});

it.each([
  [
    "wants the input's path",
    ATCODER.ahc003.replace("no such", "No such"),
    'add "{input}" at the end of `tester`',
  ],
  [
    "prints another score line",
    '"$@"; echo "Total Cost = 4" >&2',
    "score_pattern = '(?m)^Total Cost = ",
  ],
])("a tester that %s is JE, with the likely cause", (_name, tester, message) => {
  expect(one(testedContest(RIGHT, tester))).toMatchObject({
    verdict: "JE",
    message: expect.stringContaining(message),
  });
});

describe("a tester and a scorer", () => {
  const both = (solver, tester, scorer) => {
    const project = testedContest(
      solver,
      tester,
      'score = ["sh", "vis.sh", "{input}", "{output}"]',
    );
    project.write({ "vis.sh": scorer });
    return project;
  };

  it("a refusal stands, although the scorer prints a partial cost, and so it does after rescore", () => {
    const project = both("echo 5", ATCODER.ahc018, 'echo "Total Cost = 3" >&2');
    expect(one(project)).toMatchObject({ verdict: "WA", message: "not double" });
    expect(project.cases("rescore")[0].verdict).toBe("WA");
  });

  it.each(["echo '<svg/>' > vis.html", "exit 101"])(
    "the tester's score stands if the scorer only does: %s",
    (scorer) => {
      expect(one(both(RIGHT, ATCODER.ahc008, scorer))).toMatchObject({ verdict: "OK", score: 10 });
    },
  );

  it("two different scores get a warning", () => {
    expect(both(RIGHT, ATCODER.ahc008, "echo 'Score = 4'").cli("run").stderr).toContain(
      "the tester gave 10, but the scorer 4",
    );
  });
});

it("after the tester changes, the advice is a new run, and rescore leaves `best` alone", () => {
  const project = testedContest(RIGHT, `${ATCODER.ahc030}; echo "Score = 1" >&2`);
  project.ok("run");
  project.write({ "tester.sh": ATCODER.ahc030 });
  const { id } = project.json("run").runs[0];
  expect(project.ok("compare")).toMatch(/undecided.*different\s+testers/s);
  expect(project.cli("rescore", "last~1").stderr).toContain("run the solver again");
  expect(project.json("show", "best").runs[0].id).toBe(id);
});
