/** `init` with real Java and a real compiler, and the runs that follow it. */

import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";
import { executable, SCORER } from "../tests/support/contest.ts";
import { initIn } from "../tests/support/init.ts";
import { Project, scores } from "../tests/support/project.ts";
import { ATCODER } from "../tests/support/testers.ts";

const BASE = `abstract class Base {
  protected abstract boolean isMaximize();
  public int getErrorScore() { return -2; }
}`;

/** Its source says both `true` and `false`, so only a call tells the objective. */
const tester = (isMaximize) => `public class ToyTester extends Base {
  // Start it with "-exec". An old version had: isMaximize() { return ${!isMaximize}; }
  private boolean wantsLow = ${!isMaximize};
  protected boolean isMaximize() { return !wantsLow; }
  public static void main(String[] args) {}
}`;

function withJar(source, more = {}) {
  const built = new Project({ "ToyTester.java": source, "Base.java": BASE });
  const inFolder = { cwd: built.folder, env: { ...process.env, LC_ALL: "C.UTF-8" } };
  execFileSync("javac", ["ToyTester.java", "Base.java"], inFolder);
  const project = new Project({ "main.py": "print(input())", ...more });
  const classes = ["ToyTester.class", "Base.class"];
  execFileSync("jar", ["cfe", project.path("tester.jar"), "ToyTester", ...classes], inFolder);
  return project;
}

it.each([
  [true, "max"],
  [false, "min"],
])("a tester's jar whose isMaximize() is %s gives %s", async (isMaximize, objective) => {
  const { problem } = await initIn(withJar(tester(isMaximize)));
  expect([problem.objective, problem.invalid_score, problem.scale]).toEqual([
    objective,
    -2,
    undefined,
  ]);
});

it("a tester's source is asked too", async () => {
  const project = new Project({ "tester/ToyTester.java": tester(false), "tester/Base.java": BASE });
  expect((await initIn(project)).problem.objective).toBe("min");
  expect(project.has("tester/ToyTester.class")).toBe(false);
});

it("an old tester gives no objective", async () => {
  const { problem } = await initIn(withJar("public class ToyTester {}"));
  expect([problem.objective, problem.invalid_score]).toEqual([undefined, -1]);
});

it("a statement that contradicts the tester gives no rule", async () => {
  const statement = "The time limit is 6 seconds per test case.\nEach case gives YOUR/MAX.";
  const { missing } = await initIn(withJar(tester(false), { "a.txt": statement }));
  expect(missing).toEqual(["objective", "scale", "timeLimitMs", "memoryLimitMb"]);
});

it.each([{}, { Makefile: "main: main.cpp part.cpp\n\tg++ -O2 -o main $^\n" }])(
  "a solver of several files runs, with a Makefile or without (%#)",
  (more) => {
    const project = new Project({
      "tools/in/0000.txt": "4 2\n",
      "main.cpp":
        '#include <cstdio>\nint f();\nint main() { fprintf(stderr, "Score = %d\\n", f()); }',
      "part.cpp": "int f() { return 5; }",
      ...more,
    });
    project.ok("init", "--objective", "max");
    expect(scores(project.cases("run"))).toEqual([5]);
  },
);

it("tools run as Windows unpacks them, on a seed that has no ready input", () => {
  const home = "tools_x86_64-pc-windows-gnu";
  const project = new Project({
    [`${home}/in/0000.txt`]: "4\n",
    "main.js": "process.stdin.pipe(process.stdout)",
  });
  executable(project, `${home}/vis.exe`, `#!/bin/sh\n${SCORER}`);
  executable(
    project,
    `${home}/gen.exe`,
    '#!/bin/sh\nmkdir in; cp "$1" in/0000.txt # a list of seeds',
  );
  project.ok("init", "--objective", "max");
  expect(scores(project.cases("run", "--seeds", "0,5000"))).toEqual([4, 5000]);
});

it("a tester that takes the input's path runs, with the rules of its contest", () => {
  const project = new Project({
    "tools/in/0000.txt": "4\n",
    "tools/README.md":
      "cargo run --release --bin tester in.txt cmd\nhttps://img.atcoder.jp/ahc003/a.html",
    "main.js": "console.log(2 * require('fs').readFileSync(0, 'utf8'))",
  });
  executable(project, "tools/tester", `#!/bin/sh\n${ATCODER.ahc003}`);
  project.ok("init");
  expect(scores(project.cases("run"))).toEqual([4]);
});
