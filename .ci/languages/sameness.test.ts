import { chmodSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { checked } from "../../tests/support/bundles.ts";
import { CPP, PYTHON, printing, programContest } from "../../tests/support/programs.ts";
import { Project } from "../../tests/support/project.ts";

const ATCODER = 'site = "atcoder"';
const withFlags = (...flags) =>
  CPP.replace('"-O2"', ["-O2", ...flags].map((flag) => `"${flag}"`).join(", "));
/** Counts the steps of 30 ms, from a random start. */
const STEPS = `#include <chrono>
#include <random>
long steps() {
  long count = std::random_device()() % 1000;
  const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(30);
  while (std::chrono::steady_clock::now() < end) count++;
  return count % 9973 + 1;
}`;

function afterRun(entry, files, problem, ...flags) {
  const project = programContest(entry, files, problem);
  project.cli("run", "--seeds", "1-3", ...flags);
  return project;
}

describe("the exact check", () => {
  it("passes a solver whose answers depend on the clock and on random bytes", () => {
    const project = afterRun(CPP, { "main.cpp": printing("steps()", STEPS) }, ATCODER);
    const found = checked(project, "last", "submit.cpp");
    expect(found).toMatchObject({
      passed: true,
      kind: "exact",
      sameness: { seeds: ["1", "2", "3"], cause: null },
    });
    expect(found.comparison.ties).toBeLessThan(3);
  });

  it("passes such a solver in Python, with a module, and under a tester", () => {
    const project = programContest(
      PYTHON,
      {
        "main.py": "import work\nprint(work.steps() + int(input()), flush=True)",
        "work.py":
          "import random, time\ndef steps():\n    count, end = random.randrange(99), time.time() + 0.03\n    while time.time() < end: count += 1\n    return count",
        "tester.sh": 'answer=$(echo 5 | "$@"); echo "$answer"; echo "Score = $answer" >&2',
      },
      `${ATCODER}\ntester = ["sh", "tester.sh"]`,
    );
    project.ok("run", "--seeds", "1-2");
    expect(checked(project, "last", "submit.py")).toMatchObject({ passed: true, kind: "exact" });
  });

  it("names the flags and macros that make a difference, and no others", () => {
    const top = `${STEPS}\n#ifdef LOCAL\nconst int here = 1;\n#else\nconst int here = 0;\n#endif\n#ifdef DEBUG\n#endif`;
    const project = afterRun(
      withFlags("-DUSE_LOCAL_SEARCH=5", "-DLOCAL", "-DDEBUG", "-funsigned-char", "-funroll-loops"),
      {
        "main.cpp": printing("steps() + USE_LOCAL_SEARCH + here + char(200 + n)", top),
      },
    );
    const { status, stdout } = project.cli("bundle", "last", "--out", "submit.cpp", "--check");
    expect([status, stdout.replace(/\s+/g, " ")]).toEqual([
      1,
      expect.stringContaining("the judge will not have -DLOCAL, -funsigned-char. "),
    ]);
    expect(project.read("submit.cpp").match(/#define.*/g)).toEqual(["#define USE_LOCAL_SEARCH 5"]);
  });

  it("replays a seed that has no stored recording, if its score is not the run's", () => {
    const project = programContest(withFlags("-DLOCAL"), {
      "main.cpp": printing(
        "n + (n == 7) * here",
        "#ifdef LOCAL\nint here = 1;\n#else\nint here = 0;\n#endif",
      ),
    });
    project.ok("run", "--seeds", "1-9");
    expect(checked(project, "last", "submit.cpp")).toMatchObject({
      status: 1,
      sameness: { differing: ["7"], lost: ["-DLOCAL"] },
    });
  });

  it("writes LOCAL into the file if the config does not leave it out", () => {
    const project = afterRun(`${withFlags("-DLOCAL=3")}\n[bundle]\nleave_out = []`, {
      "main.cpp": printing("LOCAL"),
    });
    expect(checked(project, "last", "submit.cpp")).toMatchObject({ passed: true, kind: "exact" });
  });

  it("fails a solver that needs a variable of the shell, or opens a file by its full path", () => {
    const project = programContest(PYTHON, {
      "main.py": 'import os\nprint(os.environ.get("MY_WIDTH", 1))',
      "../weights.txt": "5",
    });
    project.env.MY_WIDTH = "9";
    expect(checked(project, "main", "submit.py", "--seeds", "1")).toMatchObject({
      fault: "program",
      sameness: { cause: "shell", lost: ["MY_WIDTH"] },
    });
    const path = project.path("../weights.txt");
    project.write({ "main.py": `print(open(${JSON.stringify(path)}).read())` });
    expect(checked(project, "main", "submit.py", "--seeds", "1")).toMatchObject({
      fault: "file",
      opened: [path],
    });
  });

  it("blames the bundling when nothing else explains it", () => {
    const project = afterRun(CPP, {
      "main.cpp": printing("line", '#include "a.hpp"\nconst int line = __LINE__;'),
      "a.hpp": "int a;\nint b;\nint c;",
    });
    expect(checked(project, "last", "submit.cpp")).toMatchObject({
      status: 1,
      sameness: { cause: "bundling" },
    });
  });

  it("looks for the cause in the file as it was written: made smaller, and with its header", () => {
    const comment = `/*${"\n".repeat(9000)}*/`;
    const entry = `${CPP}\n[bundle]\nsize_limit = "8KB"`;
    const causeWith = (top) => {
      const project = afterRun(entry, { "main.cpp": printing("k", top) });
      return checked(project, "last", "submit.cpp").sameness.cause;
    };
    expect(causeWith(`${comment}\nconst int k = 1 + (__LINE__ > 100);`)).toBe("bundling");
    expect(causeWith("const int k = __LINE__;")).toBe("bundling");
  });
});

describe("the statistical check", () => {
  const onJudge = (expression) => ({
    "main.cpp": printing(
      "1000 + n + CHANGE",
      `#ifdef ONLINE_JUDGE\n#define CHANGE (${expression})\n#else\n#define CHANGE 0\n#endif`,
    ),
  });

  it("judges code under ONLINE_JUDGE on 30 seeds", () => {
    const level = afterRun(CPP, onJudge("n % 2 * 2 - 1"), ATCODER);
    expect(checked(level, "last", "submit.cpp")).toMatchObject({
      passed: true,
      kind: "statistical",
      sameness: { cause: "macros" },
      comparison: { pairs: 30 },
    });
    const worse = afterRun(CPP, onJudge("-1 - n % 3"), ATCODER);
    expect(checked(worse, "last", "submit.cpp")).toMatchObject({ status: 1, fault: "worse" });
  });

  it("fails a file that crashes on one of those seeds", () => {
    const project = afterRun(CPP, onJudge("n == 20 ? (__builtin_trap(), 0) : 1"), ATCODER);
    expect(checked(project, "last", "submit.cpp")).toMatchObject({ fault: "case", failed: ["20"] });
  });

  it("does not pass another program on a few seeds", () => {
    const project = programContest(
      CPP,
      { ...onJudge("n % 2 * 2 - 1"), "in/1.txt": "1", "in/2.txt": "2" },
      ATCODER,
    );
    project.write({
      "seedbed.toml": project
        .read("seedbed.toml")
        .replace(/generate.*/, 'inputs = "in/{seed}.txt"'),
    });
    project.ok("run");
    expect(checked(project, "last", "submit.cpp")).toMatchObject({ status: 1, fault: "few-seeds" });
  });

  it("knows rounding for the judge's doing", () => {
    const fused =
      "double f(double a) { volatile double x = 1 + a / (1 << 30), y = x * x; double u = x, v = y; return u * u - v; }";
    const project = afterRun(
      withFlags("-mfma"),
      { "main.cpp": printing("10 + (f(n | 1) != 0)", fused) },
      'site = "topcoder"',
    );
    expect(checked(project, "last", "submit.cpp")).toMatchObject({
      kind: "statistical",
      sameness: { cause: "rounding" },
    });
  });

  it("is used for a run with no recorded clock, and for a solver that cannot be replayed", () => {
    const project = afterRun(PYTHON, { "main.py": "print(input())" }, "", "--clock", "wall");
    expect(project.ok("bundle", "last", "--out", "submit.py", "--check")).toMatch(
      /It was statistical[\s\S]*has no recorded clock/,
    );
    const random = afterRun(PYTHON, { "main.py": "import os\nprint(os.getpid() * 7919 % 10007)" });
    expect(checked(random, "last", "submit.py")).toMatchObject({
      kind: "statistical",
      sameness: { cause: "unrepeatable" },
    });
  });
});

it("fails a file that uses far less of its time than its run", () => {
  const project = afterRun(PYTHON, {
    "main.py":
      'import os, time\nend = time.time() + int(os.environ.get("SEEDBED_TIME_LIMIT_MS", 20)) / 2000\nwhile time.time() < end: pass\nprint(1)',
  });
  expect(checked(project, "last", "submit.py")).toMatchObject({ status: 1, fault: "early" });
});

it("holds the file to the contest's memory limit, and not to that of the runs", () => {
  const project = programContest(
    `${PYTHON}\n[run]\nmemory_limit = "1GB"`,
    { "main.py": "print(len(b'x' * 200_000_000))" },
    'memory_limit = "64MB"',
  );
  expect(checked(project, "main", "submit.py", "--seeds", "1").scores).toEqual(["MLE"]);
});

it("gives a solver under a pahcer config's tester no argument and no file", () => {
  const project = new Project({
    "pahcer_config.toml": `[general]\nversion = "0.3.0"\n[problem]\nproblem_name = "p"\nobjective = "Max"\nscore_regex = 'Score = (?P<score>\\d+)'
[test]\nstart_seed = 0\nend_seed = 1\nthreads = 1\nout_dir = "pahcer"\ncompile_steps = []
[[test.test_steps]]\nprogram = "./tester.sh"\nargs = ["python3", "main.py", "900"]\nstdin = "in/{SEED04}.txt"\nstdout = "out/{SEED04}.txt"\nmeasure_time = true`,
    "tester.sh": '#!/bin/sh\necho "Score = $("$@")" >&2',
    "main.py": 'import os, sys\nprint(1 + len(sys.argv) * 10 + 100 * os.path.exists("tester.sh"))',
    "in/0000.txt": "1",
  });
  chmodSync(project.path("tester.sh"), 0o755);
  expect(project.cases("run")[0].score).toBe(121);
  expect(checked(project, "last", "submit.py", "--time-limit", "9s")).toMatchObject({
    scores: [11],
    sameness: { cause: "folder" },
  });
});

it("gives a slow first launch no second try", () => {
  const project = programContest(PYTHON, {});
  const mark = JSON.stringify(project.path("../launched"));
  project.write({
    "main.py": `import os, time\nif not os.path.exists(${mark}):\n    os.mkdir(${mark})\n    time.sleep(9)\nprint(1)`,
  });
  expect(
    checked(project, "main", "submit.py", "--seeds", "1", "--time-limit", "1s").scores,
  ).toEqual(["TLE"]);
});

it("says each failure once, warns of it without --check too, and of another language's file name", () => {
  const project = programContest(PYTHON, { "main.py": "n = int(input())\nassert n < 3\nprint(n)" });
  project.ok("run", "--seeds", "1-4");
  const { stderr } = project.cli("bundle", "best", "--out", "submit.cpp");
  expect(stderr).toContain("this version had RE or WA on 2 seeds");
  expect(stderr).toContain("submit.cpp is Python, not C++");
  const { stdout } = project.cli("bundle", "best", "--out", "submit.py", "--check");
  expect(stdout).toMatch(/seeds 3, 4: RE: .*failed 2: seeds 3, 4 \(RE/s);
});

it("counts the seeds that a version has passed, and fails it for one that it has failed at the contest's limits", () => {
  const project = programContest(PYTHON, {
    "main.py": "n = int(input())\nassert n != 77\nprint(n)",
  });
  project.ok("run", "--seeds", "1-12");
  project.ok("run", "--seeds", "10-20");
  project.cli("run", "--seeds", "77", "--slowdown", "2");
  project.cli("run", "--seeds", "77", "--time-limit", "1s");
  expect(checked(project, "main", "submit.py")).toMatchObject({ fault: "case", failed: ["77"] });
  const { passed, survival } = checked(project, "main", "submit.py", "--seeds", "21");
  expect([passed, survival.passedSeeds]).toEqual([true, 21]);
  expect(survival.possibleFailureRate).toBeCloseTo(1 - 0.05 ** (1 / 21), 6);
  const { id } = JSON.parse(project.cli("run", "--seeds", "77", "--json").stdout).runs[0];
  const { status, stdout } = project.cli(
    "bundle",
    "main",
    "--out",
    "submit.py",
    "--check",
    "--seeds",
    "1",
  );
  expect([status, stdout.replace(/\s+/g, " ")]).toEqual([
    1,
    expect.stringContaining(`passed 20 seeds, and failed 1: seed 77 (RE in run ${id})`),
  ]);
});
