import { spawn, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { describe, expect, it, onTestFinished } from "vitest";
import { FILES, LANGUAGES } from "../../bench/clock/solvers.ts";
import { CLI } from "../../tests/support/places.ts";
import { CPP, PYTHON, printing, programContest, scoreOf } from "../../tests/support/programs.ts";
import { Project } from "../../tests/support/project.ts";

const TESTER = 'tester = ["sh", "tester.sh"]';
const spinning = (clock, top = "") =>
  `#include <chrono>\n#include <cstdio>\n#include <ctime>\n${top}\nint main() { const double start = ${clock}; while (${clock} - start < 1); puts("1"); }`;
const STEADY = "std::chrono::steady_clock::now().time_since_epoch().count() / 1e9";

describe.each(LANGUAGES)("a solver in %s", (language) => {
  it("crashes again at the same step under debug, and an answer is repeated exactly", () => {
    const project = new Project(FILES);
    const [{ message }] = project.cases("run", `${language}:crash=1`, "--seeds", "5");
    const again = project.json("debug", "last", "5");
    expect([again.path, again.result.verdict]).toEqual(["followed", "RE"]);
    expect(JSON.stringify(again)).toContain(/crash at \d+ \d+/.exec(message)[0]);
    const [{ metrics }] = project.cases("run", `${language}:ms=50,every=1`, "--seeds", "5");
    expect(project.json("debug", "last", "5")).toMatchObject({
      path: "followed",
      result: { metrics },
    });
  });

  it("has a clock that runs at the speed of --slowdown", () => {
    const project = new Project(FILES);
    // On the real clock, this would take an hour.
    const slow = [`${language}:ms=3600000`, "--slowdown", "1000", "--time-limit", "600m"];
    const [{ verdict, timeMs }] = project.cases("run", ...slow, "--seeds", "0");
    expect([verdict, timeMs >= 3_600_000]).toEqual(["OK", true]);
  });
});

it("waiting for a core is left out of a solver's time, but sleeping is not", () => {
  const busy = Array.from({ length: 3 * availableParallelism() }, () =>
    spawn("sh", ["-c", "while :; do :; done"], { detached: true }),
  );
  onTestFinished(() => busy.forEach((each) => void each.kill()));
  const source =
    "import time\nstart = time.time()\ntime.sleep(0.3)\nwhile time.time() - start < 0.8: pass\nprint(time.process_time())";
  const project = programContest(PYTHON, { "main.py": source });
  const run = (...flags) => project.cases("run", "--seeds", "0", "--time-limit", "1m", ...flags)[0];
  const { score, timeMs, cpuMs, waitedMs } = run();
  expect([score > 0.4, waitedMs > 100, timeMs - cpuMs > 280]).toEqual([true, true, true]);
  expect(project.json("show").runs[0].clock).toBe("fair");
  run("--clock", "wall");
  expect(project.cli("compare").stderr).toMatch(/only \w+ had the wall clock/);
});

it.each([
  ["clock()", "clock() / 1e6", ""],
  [
    "getrusage",
    "used()",
    "#include <sys/resource.h>\ndouble used() { rusage u; getrusage(RUSAGE_SELF, &u); return u.ru_utime.tv_sec + u.ru_utime.tv_usec / 1e6; }",
  ],
])("%s is scaled too", (_, clock, top) => {
  const project = programContest(CPP, { "main.cpp": spinning(clock, top) });
  const [{ cpuMs }] = project.cases("run", "--seeds", "0", "--slowdown", "5", "--time-limit", "1m");
  expect(cpuMs).toBeLessThan(2500);
});

it("the Python library counts the time of a script that starts Python, and a replay repeats it", () => {
  const project = programContest('command = ["sh", "launcher.sh"]', {
    "launcher.sh": "(i=0; while [ $i -lt 500000 ]; do i=$((i + 1)); done)\nexec python3 main.py",
    "main.py": "import seedbed\nprint(seedbed.elapsed_ms())",
    "seedbed.py": readFileSync("solvers/python/seedbed.py", "utf8"),
  });
  const run = (...flags) => project.cases("run", "--seeds", "0", "--time-limit", "1m", ...flags)[0];
  for (const { score, cpuMs } of [run("--clock", "wall"), run()])
    expect(Math.abs(score / cpuMs - 1)).toBeLessThan(0.3);
  const [{ score }] = project.json("show").runs[0].cases;
  expect(project.json("debug", "last", "0")).toMatchObject({ path: "followed", result: { score } });
});

it("a solver may call times with no buffer, as Linux allows", () => {
  const source = printing("times(nullptr) != -1", "#include <sys/times.h>");
  expect(scoreOf(programContest(CPP, { "main.cpp": source }))).toBe(1);
});

it("gdb stops at a replayed panic in Rust", () => {
  const project = new Project(FILES);
  project.ok("run", "rust:crash=1", "--seeds", "1");
  const options = { cwd: project.folder, env: project.env, input: "quit\n", encoding: "utf8" };
  const { stdout } = spawnSync(process.execPath, [CLI, "debug", "last", "1", "--gdb"], options);
  expect(stdout).toMatch(/#\d+ .*main::main \(\)\s+at .*main.rs:14/);
});

it("an endless loop is ended at any speed", () => {
  const project = programContest(PYTHON, { "main.py": "while True: pass" });
  for (const factor of ["0.5", "10"])
    expect(
      project.cases("run", "--seeds", "0", "--time-limit", "100ms", "--slowdown", factor)[0]
        .verdict,
    ).toBe("TLE");
});

describe("a solver that cannot have the clock", () => {
  it.each([
    ["static", CPP.replace('"-O2"', '"-static"'), spinning(STEADY)],
    ["timer", CPP, spinning(`(alarm(9), ${STEADY})`, "#include <unistd.h>")],
    ...(process.arch === "x64"
      ? [["counter", CPP, spinning("__rdtsc() / 3e9", "#include <x86intrin.h>")]]
      : []),
  ])(
    "is known (%s), is paused for a slowdown, and cannot be sped up",
    (plainClock, entry, source) => {
      const project = programContest(entry, { "main.cpp": source });
      const { stdout, stderr } = project.cli(
        "run",
        "--seeds",
        "0-1",
        "--slowdown",
        "3",
        "--time-limit",
        "1m",
        "--json",
      );
      expect(stderr.match(/had the wall clock/g)).toHaveLength(1);
      for (const record of JSON.parse(stdout).runs[0].cases)
        expect([record.plainClock, record.verdict, record.cpuMs < 0.7 * record.timeMs]).toEqual([
          plainClock,
          "OK",
          true,
        ]);
      expect(project.cli("run", "--seeds", "0", "--slowdown", "0.5").stderr).toContain(
        "needs seedbed's clock",
      );
    },
  );
});

it("a replay that leaves the recorded path says so", () => {
  const source =
    "import time\nfor _ in range(9): time.time()\nprint(open('/proc/self/stat').read().split()[0])";
  const project = programContest(PYTHON, { "main.py": source });
  project.ok("run", "--seeds", "0-3");
  expect(project.ok("debug", "last", "0")).toContain("it left the recorded path");
  expect(project.json("debug", "last", "3").path).toBe("unrecorded");
  project.ok("prune", "--keep", "0");
  expect(project.json("debug", "last", "0").path).toBe("unrecorded");
});

describe("under a tester", () => {
  /** It sends a number that is another each time, and waits for an answer. */
  const tester =
    'mkfifo back; { echo $$; read answer < back; echo "Score = $answer" >&2; } | "$@" > back';
  const contest = (entry, files) => {
    const project = programContest(entry, { ...files, "tester.sh": tester }, TESTER);
    project.write({ "seedbed.toml": project.read("seedbed.toml").replace(/^score = .*/m, "") });
    return project;
  };

  it("a crash comes back with no tester, and gdb stops at it", () => {
    const project = contest(CPP, {
      "main.cpp":
        '#include <cstdio>\nint main() {\n  int n, *none = 0; scanf("%d", &n); fprintf(stderr, "got %d\\n", n);\n  return *(volatile int *)none;\n}',
    });
    expect(project.cases("run", "--seeds", "0")[0].verdict).toBe("RE");
    const sent = project.ok("output", "last", "0", "--received");
    project.write({ "tester.sh": "exit 1" });
    const { log, faults } = project.json("debug", "last", "0");
    expect([log.includes(`got ${sent}`), faults[0].places[0].line]).toEqual([true, 4]);
    const options = { cwd: project.folder, env: project.env, input: "quit\n", encoding: "utf8" };
    const { stdout, stderr } = spawnSync(
      process.execPath,
      [CLI, "debug", "last", "0", "--gdb"],
      options,
    );
    expect(stderr).toContain(`got ${sent}`);
    expect(stdout).toMatch(/#\d+ .* main \(\)\s+at .*main.cpp:4/);
  });

  it("a missing flush is a wait for input, also with PYTHONUNBUFFERED", () => {
    const project = contest(PYTHON, {
      "main.py": "import sys\nprint(sys.stdin.readline())\nsys.stdin.readline()",
    });
    project.env.PYTHONUNBUFFERED = "1";
    const [{ verdict, message }] = project.cases("run", "--seeds", "0", "--time-limit", "1s");
    expect([verdict, message]).toEqual([
      "TLE",
      expect.stringMatching(/waited for input.*after line 1.*\n.*flush/),
    ]);
    expect(project.ok("debug", "last", "0", "--time-limit", "2s")).toMatch(
      /waited for input[\s\S]*main.py:3/,
    );
  });
});
