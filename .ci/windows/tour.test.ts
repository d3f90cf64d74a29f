import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { firstFault } from "../../tests/support/faults.ts";
import { ROOT, scores, verdicts } from "../../tests/support/project.ts";
import { WindowsProject } from "../support/wine.ts";

const example = (name) => readFileSync(join(ROOT, "examples/max-cut", name), "utf8");
const INIT = ["init", "--objective", "max", "--scale", "raw", "--time-limit", "5s"];
const ONE = ["--seeds", "0"];
/** The score is the answer. */
const TOOLS = {
  "tools/in/0000.txt": "1\r\n",
  "tools/vis.py": 'import sys\nprint("Score =", int(open(sys.argv[2]).read()))\n',
};
const CONFIG = `[problem]
name = "toy"
objective = "max"
time_limit = "5s"
generate = ["python3", "-c", "print({seed})"]
score = ["python3", "tools/vis.py", "{input}", "{output}"]
[solvers.main]
`;
const ADDS_K = `#include <cstdio>\r
#include "lib/twice.hpp"\r
constexpr int K = 10;  // @tune 1..20\r
int main() { int n; scanf("%d", &n); printf("%d\\n", twice(n) + K); }\r
`;
const TWICE = { "lib/twice.hpp": "#pragma once\r\ninline int twice(int n) { return 2 * n; }\r\n" };

describe("on Windows", () => {
  it("a contest's commands work in C++, from init", () => {
    const names = ["tools/gen.py", "tools/vis.py"];
    const project = new WindowsProject({
      ...Object.fromEntries(names.map((name) => [name, example(name)])),
      "clock.hpp": example("clock.hpp").replace(": 200", ": 600"),
      // The only g++ for Windows that CI can install is older than C++17.
      "main.cpp": example("main.cpp").replace(
        /for \(auto \[other, weight\](.*)/,
        (_, rest) =>
          `for (auto edge${rest.replace("other", "edge.first").replaceAll("weight", "edge.second")}`,
      ),
    });
    project.ok(...INIT.with(-1, "600ms"));
    const seeds = ["--seeds", "0-1"];
    expect(verdicts(project.cases("run", ...seeds))).toEqual(["OK", "OK"]);
    project.ok("run", "best", "main:START_TEMP=300", "--until-decided", "--reuse", ...seeds);
    expect(project.ok("diff", "best", "last")).not.toBe("");
    project.ok("show", "--worst", "1");
    project.ok("sweep", "--grid", "START_TEMP=10", "--time-limits", "500ms", ...ONE);
    project.ok("tune", "--budget", "20", "--time-limit", "300ms");
    expect(project.ok("debug", "last", "0")).toContain("The checks found no fault");
    const { stdout, stderr } = project.cli("bundle", "best", "--out", "submit.cpp", "--check");
    expect(stdout + stderr).toContain("The check passed.");
    expect(project.read("submit.cpp")).toContain("inline double progress()");
    project.ok("report", "--out", "report.html");
    expect(project.read("report.html")).toContain("START_TEMP");
  });

  it("a Python solver goes from init to a checked bundle", () => {
    const project = new WindowsProject({
      ...TOOLS,
      "part.py": "def twice(n):\r\n    return 20 // n\r\n",
      "main.py":
        "from part import twice\r\nK = 10  # @tune 0..20\r\nprint(twice(K) + int(input()))\r\n",
    });
    project.ok(...INIT);
    expect(scores(project.cases("run", "main:K=5"))).toEqual([5]);
    const { stdout, stderr } = project.cli("bundle", "last", "--out", "submit.py", "--check");
    expect(stdout + stderr).toContain("The check passed.");
    project.ok("run", "main:K=0");
    expect(firstFault(project, "0")).toMatchObject({
      cause: expect.stringMatching(/^ZeroDivisionError.*zero$/),
      place: "part.py:2",
    });
  });

  it("a pahcer config gets its marked constants, and a checked bundle", () => {
    const project = new WindowsProject({
      ...TOOLS,
      ...TWICE,
      "main.cpp": ADDS_K,
      "tools/vis.c":
        '#include <stdio.h>\nint main(int c, char **v) { fscanf(fopen(v[2], "r"), "%d", &c); printf("Score = %d\\n", c); }',
      "pahcer_config.toml": `[general]
version = "0.3.1"
[problem]
problem_name = "toy"
objective = "Max"
score_regex = '(?m)^\\s*Score\\s*=\\s*(?P<score>\\d+)\\s*$'
[test]
start_seed = 0
end_seed = 1
threads = 1
out_dir = "./pahcer"
[[test.compile_steps]]
program = "g++"
args = ["-std=c++14", "-O2", "main.cpp"]
[[test.test_steps]]
program = "./a.exe"
args = []
stdin = "./tools/in/{SEED04}.txt"
stdout = "./tools/out/{SEED04}.txt"
measure_time = true
[[test.test_steps]]
program = "./tools/vis.exe"
args = ["./tools/in/{SEED04}.txt", "./tools/out/{SEED04}.txt"]
measure_time = false
`,
    });
    const tools = { cwd: project.path("tools") };
    execFileSync("x86_64-w64-mingw32-gcc", ["-o", "vis.exe", "vis.c"], tools);
    expect(scores(project.cases("run", "main:K=5"))).toEqual([7]);
    const flags = ["--out", "submit.cpp", "--check", "--time-limit", "5s"];
    const { stdout, stderr } = project.cli("bundle", "last", ...flags);
    expect(stdout + stderr).toContain("The check passed.");
    expect(project.read("submit.cpp")).toContain("K = 5");

    // With the seed in a path, the step runs in the user's own folder.
    const config = project.read("pahcer_config.toml").replace("./a.exe", "./a");
    project.write({ "pahcer_config.toml": config.replace("args = []", 'args = ["x{SEED}"]') });
    expect(scores(project.cases("run", "main:K=6"))).toEqual([8]);
  });

  it("a bundle sets its own parameters, and is checked without the user's variables", () => {
    const project = new WindowsProject({
      ...TOOLS,
      "seedbed.toml": `${CONFIG}build = ["g++", "-std=c++14", "-o", "main", "main.cpp"]
command = ["./main"]
params = { WIDTH = 7 }`,
      "main.cpp": `#include <cstdio>
#include <cstdlib>
int main() { printf("%d\\n", atoi(getenv("WIDTH")) + (getenv("ONLY_HERE") ? 100 : 0)); }`,
    });
    const check = () => project.cli("bundle", "last", "--out", "submit.cpp", "--check");
    expect(scores(project.cases("run", ...ONE))).toEqual([7]);
    expect(check()).toMatchObject({ status: 0 });
    project.env.ONLY_HERE = "1";
    expect(scores(project.cases("run", ...ONE))).toEqual([107]);
    expect(check()).toMatchObject({ status: 1 });
  });

  it("debug names the fault and its line", () => {
    const project = new WindowsProject({
      ...TOOLS,
      "seedbed.toml": `${CONFIG}build = ["g++", "-std=c++14", "-o", "main", "main.cpp"]
command = ["./main"]`,
      "main.cpp": `#include <cassert>
#include <cstdio>
#include <vector>
int main() { int n; scanf("%d", &n); std::vector<int> v(1);
  if (n == 1) n = v[n];
  if (n == 2) n = v.at(n);
  if (n == 3) n = *(int *)(8LL * n);
  if (n == 4) n += 2147483647;
  if (n == 5) for (volatile int m = 0;;) m = 1;
  assert(n != 6);
}`,
    });
    const [crash] = project
      .cases("run", "--seeds", "3,1,2,4,5,6", "--time-limit", "1s")
      .filter(({ seed }) => String(seed) === "3");
    expect(crash.message).toContain("invalid address");
    const causes = [
      "out-of-bounds",
      "out_of_range",
      "invalid address",
      "overflow",
      "endless",
      "Assertion failed",
    ];
    for (const [at, cause] of causes.entries())
      expect.soft(firstFault(project, String(at + 1), "--time-limit", "2s")).toMatchObject({
        cause: expect.stringContaining(cause),
        place: `main.cpp:${at + 5}`,
      });
  });

  it("a solver in TypeScript runs", () => {
    const args = ["--problem", "sliding-tree", "--time-limit", "5s", "--steps", "100", ...ONE];
    expect(verdicts(new WindowsProject().cases("run", "beam", ...args))).toEqual(["OK"]);
  });
});
