import { rmSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { executable } from "../support/contest.ts";
import { initIn, survey } from "../support/init.ts";
import { Project } from "../support/project.ts";

const CPP = "#include <iostream>\nint main() { int n; std::cin >> n; }";
const PYTHON = "print(input())";
const INPUT = { "tools/in/0000.txt": "4 2\n" };
const crate = (name) => `[package]\nname = "${name}"\nversion = "0.1.0"\n`;

describe("the solver", () => {
  it.each([
    [
      "in a subfolder",
      { "src/solver.cpp": CPP, "old/main.cpp": CPP },
      /g\+\+ .* -o main src\/solver\.cpp$/,
    ],
    [
      "in Java, in Gradle's layout",
      {
        "src/main/java/org/demo/contest/v1/Main.java":
          "package org.demo.contest.v1; class Main { public static void main(String[] a) {} }",
        "helper.py": PYTHON,
      },
      /-sourcepath src\/main\/java src.*v1\/Main\.java$/,
    ],
    [
      "in C#",
      { "Program.cs": "", "Solver.csproj": "<OutputType>Exe</OutputType>" },
      /^dotnet build Solver\.csproj/,
    ],
    [
      "in Java, in a package",
      { "src/ahc/Main.java": "package ahc; class Main { public static void main(String[] a) {} }" },
      /-sourcepath src src\/ahc\/Main\.java$/,
    ],
    [
      "in Go",
      { "main.go": "package main\nfunc main() {}", "beam.go": "package main" },
      /main\.go beam\.go$/,
    ],
  ])("is found %s", async (_name, files, build) => {
    const programs = { "g++": "" };
    const steps = (await survey({ ...INPUT, ...files }, { programs })).solvers.main.build;
    expect(
      (Array.isArray(steps[0]) ? steps : [steps]).map((step) => step.join(" ")).join(),
    ).toMatch(build);
  });

  it("can be named in a folder that is not searched", async () => {
    const project = new Project({ ...INPUT, "main.py": PYTHON, "dist/a.py": PYTHON });
    const { solvers } = await initIn(project, { solver: project.path("dist/a.py") });
    expect(solvers.main.command[1]).toBe("dist/a.py");
  });

  it("is doubted if it reads no input", async () => {
    const saidOf = async (code) => (await survey({ ...INPUT, "main.py": code })).said;
    expect(await saidOf("print(1)")).toContain("may not be a solver");
    expect(await saidOf(PYTHON)).not.toContain("may not be a solver");
  });

  it("runs with PyPy if it is written for it", async () => {
    const { solvers } = await survey({ ...INPUT, "main.py": `import pypyjit\n${PYTHON}` });
    expect(solvers.main.command).toEqual(["pypy3", "main.py"]);
  });

  it("is not built over a text of the user's", async () => {
    const files = { ...INPUT, "main.cpp": CPP, main: "echo mine", "main.out": "my answer" };
    expect((await survey(files)).solvers.main.command).toEqual(["./main.out2"]);
    const built = await survey({ ...files, main: "\x7fELF\0" });
    expect(built.solvers.main.command).toEqual(["./main"]);
  });

  const SEVERAL = {
    ...INPUT,
    "try1.py": PYTHON,
    "try2.py": PYTHON,
    "run_all.py": "import subprocess",
  };

  it("is one of several, and the others are named and can be run", async () => {
    const { solvers, run, said } = await survey(SEVERAL);
    expect([solvers.main.command[1], solvers.try1.command[1], run.solvers]).toEqual([
      "try2.py",
      "try1.py",
      ["main"],
    ]);
    expect(said).toMatch(/try1\.py, another solver\. To run it: seedbed run try1\n.*run_all\.py/);
  });

  it("can be chosen by a flag, or by a question", async () => {
    const project = new Project(SEVERAL);
    const mainWith = async (options) =>
      (await initIn(project, { force: true, ...options })).solvers.main.command[1];
    expect(await mainWith({ solver: project.path("run_all.py") })).toBe("run_all.py");
    await expect(mainWith({ solver: "try3.py" })).rejects.toThrow("try2.py, try1.py");
    expect(await mainWith({ onChoice: (solvers) => solvers.indexOf("try1.py") })).toBe("try1.py");
  });

  it("is not made up if the folder's code is in an unknown language", async () => {
    const { project, solvers, said } = await survey({ ...INPUT, "Main.kt": "fun main() {}" });
    expect([solvers, project.has("solver.ts")]).toEqual([undefined, false]);
    expect(said).toMatch(/Main\.kt: init does not know that language[\s\S]*missed: a solver/);
  });

  it("is paired with a built-in problem only when asked", async () => {
    const { problem, missing } = await survey({ "main.py": PYTHON });
    expect(problem.name).not.toBe("sliding-tree");
    expect(missing).toContain("inputs");
    const asked = await survey({ "main.py": PYTHON }, { problem: "bishops" });
    expect(asked.problem).toEqual({ name: "bishops" });
  });
});

it.each([
  ["testdata/1.in testdata/1.ans testdata/2.in", "testdata/{seed}.in"],
  ["in/a_small.in in/b_large.in", "in/*.in"],
  ["a/b/c/d/e/f/small1.in a/b/c/d/e/f/large1.in", "a/b/c/d/e/f/*.in"],
  ["input_data/a_example.in.txt input_data/b_basic.in.txt", "input_data/*.in.txt"],
  ["data/a.txt data/b.txt notes/a.txt", "data/*.txt"],
  ["tools/in/0000.txt tools/in/0001.txt tools/in/mine.txt", "tools/in/{seed:04}.txt"],
  ["cases/in1.txt cases/out1.txt", "cases/in{seed}.txt"],
  ["maps/01.txt maps/02.txt out/01.txt out/02.txt out/03.txt", "maps/{seed:02}.txt"],
  ["test_out/1.txt test_out/2.txt notes.txt config.h.in", undefined],
])("the inputs among %s are %s", async (names, inputs) => {
  const files = Object.fromEntries(names.split(" ").map((name) => [name, "1"]));
  const { problem, missing } = await survey({ "main.py": PYTHON, ...files });
  expect(missing.includes("inputs") ? undefined : problem.inputs).toBe(inputs);
});

describe("the tools", () => {
  const cargoTools = (bins, more = {}, home = "tools/") =>
    survey(
      {
        "main.cpp": CPP,
        [`${home}Cargo.toml`]: crate("tools"),
        ...Object.fromEntries(
          Object.entries(bins).map(([name, code]) => [
            `${home}src/bin/${name}.rs`,
            `fn main() { std::env::args(); ${code} }`,
          ]),
        ),
        ...more,
      },
      { programs: { cargo: "" } },
    );

  it("say how they are called: a list on stdin, and a bare score", async () => {
    const { problem } = await cargoTools(
      { gen: "", vis: 'println!("{}", score(&input));' },
      { "tools/README.md": "cargo run --release --bin gen < seeds.txt\r\n" },
    );
    expect(problem.generate).toEqual(["tools/target/release/gen", "<", "{seeds}"]);
    expect(new RegExp(problem.score_pattern.replace("(?m)", ""), "m").exec("note\n123\n")[1]).toBe(
      "123",
    );
  });

  it("say how they are called: a tester that takes the input's path, and a cost", async () => {
    const tester =
      'eprintln!("Usage: {} <input> <command>", 0); eprintln!("Total Cost = {}", cost);';
    const { problem } = await cargoTools({ gen: "", tester, vis: "" });
    expect(problem).toMatchObject({
      tester: ["tools/target/release/tester", "{input}"],
      score_pattern: expect.stringContaining("Total Cost = "),
    });
    expect([problem.score, problem.vis[0]]).toEqual([undefined, "tools/target/release/vis"]);
  });

  it("give no names to the words of an input's first line, which may be only data", async () => {
    const readme = { "tools/README.md": "## Input\n\n```\na b\n```\n" };
    const { problem } = await cargoTools({ gen: "", vis: "" }, { ...INPUT, ...readme });
    expect([problem.inputs, problem.input_metrics]).toEqual(["tools/in/{seed:04}.txt", undefined]);
  });

  it("are read as their owner has changed them", async () => {
    const tester = 'eprintln!("Score = 0"); eprintln!("{}", score);';
    const vis = 'eprintln!("Usage: {} <seed> <input> <output>", 0);';
    const { problem } = await cargoTools({ tester, vis });
    expect([problem.vis.slice(1), problem.score_pattern]).toEqual([
      ["{seed}", "{input}", "{output}"],
      expect.stringMatching(/^\(\?m\)\^\(\?<score>/),
    ]);
  });

  it("get no made-up argument, but the user's answer", async () => {
    const vis = 'eprintln!("Usage: {} <input> <output> <mode>", 0);';
    const { problem, said, project } = await cargoTools({ gen: "", vis });
    expect(problem.score).toBeUndefined();
    expect(said).toContain('score = ["tools/target/release/vis", "{input}", "{output}", "<mode>"]');
    const onQuestion = ({ rule, text }) =>
      rule === "argument" && text.includes("<mode>") ? "1" : "";
    const asked = await initIn(project, { force: true, onQuestion });
    expect(asked.problem.score.slice(1)).toEqual(["{input}", "{output}", "1"]);
  });

  it.each([
    ['print("Score = 0")', 0],
    ['print("wrong\\nScore = -1")', -1],
    ['print("Score =", -1)', -1],
    ['print("Score = 0"); print("Score = -1")', undefined],
    ["score = 0", undefined],
  ])("have an invalid score if they print one: %s", async (line, invalid) => {
    const scorer = `import sys\nopen(sys.argv[2])\n${line}\nprint("Score =", total)`;
    const { problem } = await survey({ ...INPUT, "tools/score.py": scorer });
    expect([problem.score[1], problem.invalid_score]).toEqual(["tools/score.py", invalid]);
  });

  it("have the invalid score 0 if they are AtCoder's", async () => {
    const { problem } = await cargoTools({ vis: 'println!("Score = {}", score);' });
    expect(problem.invalid_score).toBe(0);
  });

  it("may be a scorer of the user's own, in C++", async () => {
    const scorer =
      'int main(int, char** argv) { ifstream a(argv[1]), b(argv[2]); cout << "Score = " << score; }';
    const { problem, solvers } = await survey({
      ...INPUT,
      "main.cpp": CPP,
      "calc_score.cpp": scorer,
    });
    expect([problem.build.at(-1), problem.score[0], Object.keys(solvers)]).toEqual([
      "calc_score.cpp",
      "./calc_score.out",
      ["main"],
    ]);
  });

  it("may be at the top, where a script of the user's has a scorer's name", async () => {
    const { problem, said } = await cargoTools(
      { gen: "", vis: 'println!("Score = {}", 1);' },
      { "score.py": 'print("mean: 0")' },
      "",
    );
    expect(problem.score[0]).toBe("target/release/vis");
    expect(said).toContain("score.py, as a scorer: it takes no input and answer");
  });

  it("leave out a tester that is the user's own batch runner", async () => {
    const { problem } = await cargoTools(
      { vis: 'println!("Score = {}", 1);', tester: "ThreadPool::new(8);" },
      INPUT,
    );
    expect([problem.tester, problem.score[0]]).toEqual([undefined, "tools/target/release/vis"]);
  });

  it("are found as Windows unpacks them", async () => {
    const home = "tools_x86_64-pc-windows-gnu";
    const project = new Project({ [`${home}/in/0000.txt`]: "4\n" });
    executable(project, `${home}/vis.exe`, '#!/bin/sh\necho "Score = $1"');
    executable(project, `${home}/gen.exe`, "#!/bin/sh\n# a list of seeds");
    const { problem } = await initIn(project);
    expect(problem).toMatchObject({
      inputs: `${home}/in/{seed:04}.txt`,
      generate: [`${home}/gen.exe`, "{seeds}"],
      score: [`${home}/vis.exe`, "{input}", "{output}"],
    });
  });

  it("are passed over if they are programs for another system", async () => {
    const { problem, said } = await survey({
      ...INPUT,
      "main.py": PYTHON,
      "tools/vis.exe": "MZ\0\0",
    });
    expect([problem.score, said]).toEqual([
      undefined,
      expect.stringContaining("it is a program for Windows"),
    ]);
  });

  it("may tell in their README that the tester takes the input's path", async () => {
    const readme = "cargo run --release --bin tester in.txt cmd";
    const project = new Project({ ...INPUT, "tools/README.md": readme });
    executable(project, "tools/tester", "#!/bin/sh");
    const { problem } = await initIn(project);
    expect(problem.tester).toEqual(["tools/tester", "{input}"]);
  });

  it.each([false, true])(
    "of Topcoder (old: %s) name the solver, and get -pr if they know it",
    async (old) => {
      const jar = `PK\0DoubleTester.class\0${old ? "" : "com/topcoder/marathon/MarathonController.class"}`;
      const files = { "tester.jar": jar, "Double.py": PYTHON, "other.py": PYTHON };
      const { problem, solvers } = await survey(files, { programs: { java: "" } });
      expect([problem.tester.includes("-pr"), solvers.main.command[1]]).toEqual([
        !old,
        "Double.py",
      ]);
    },
  );
});

describe("a second init", () => {
  it("completes a config that lacked something, unless that was edited", async () => {
    const { project, config } = await survey({ "main.py": PYTHON });
    project.write({ ...INPUT, "seedbed.toml": `${config}# mine\n` });
    await expect(initIn(project)).rejects.toThrow("--force");
    project.write({ "seedbed.toml": config });
    const { missing, backup } = await initIn(project);
    expect([missing.includes("inputs"), backup]).toEqual([false, undefined]);
    await expect(initIn(project)).rejects.toThrow("exists already");
  });

  it("keeps the solver and the name that the user chose", async () => {
    const project = new Project({ ...INPUT, "main.py": PYTHON, "try.py": PYTHON });
    await initIn(project, { solver: project.path("try.py"), problem: "mine" });
    const { problem, solvers } = await initIn(project, { objective: "min" });
    expect([problem.name, solvers.main.command[1]]).toEqual(["mine", "try.py"]);
  });

  it("with --force keeps every old config", async () => {
    const project = new Project({ ...INPUT, "main.py": PYTHON });
    for (const text of ["# one", "# two"]) {
      project.write({ "seedbed.toml": text });
      await initIn(project, { force: true });
    }
    expect(["seedbed.toml.old", "seedbed.toml.old2"].map((name) => project.read(name))).toEqual([
      "# one",
      "# two",
    ]);
  });

  it("keeps a config that was written while a question was open", async () => {
    const project = new Project({ ...INPUT, "main.py": PYTHON });
    await initIn(project, { onQuestion: () => project.write({ "seedbed.toml": "# mine" }) });
    expect(project.read("seedbed.toml.old")).toBe("# mine");
  });
});

describe("a second template", () => {
  it.each([
    ["an empty folder", {}, {}],
    ["a contest", INPUT, {}],
    ["a contest, with a rule", INPUT, { objective: "min" }],
  ])("is one more solver in %s", async (_name, files, options) => {
    const first = await survey(files, { template: "cpp-beam" });
    const { project } = first;
    const source = project.read("main.cpp");
    const { solvers, added } = await initIn(project, { template: "cpp-anneal", ...options });
    expect([Object.keys(solvers), added]).toEqual([["main", "anneal"], "anneal"]);
    expect([solvers.main, project.read("main.cpp")]).toEqual([first.solvers.main, source]);
  });

  it("leaves the user's solver as main, also when the config is completed", async () => {
    const { project } = await survey({ ...INPUT, "try.py": PYTHON });
    await initIn(project, { template: "cpp-beam" });
    const { solvers } = await initIn(project, { objective: "max" });
    expect([solvers.main.command[1], solvers.beam.build.at(-1)]).toEqual(["try.py", "beam.cpp"]);
  });

  it("takes the place of the empty solver", async () => {
    const { project } = await survey({});
    const { solvers, problem } = await initIn(project, { template: "cpp-beam" });
    expect([solvers.main.build.at(-1), problem.module]).toEqual(["main.cpp", "problem.ts"]);
  });

  it("changes no file that is there", async () => {
    const { project } = await survey(INPUT, { template: "cpp-beam" });
    const saved = project.read("main.cpp").replaceAll("\n", "\r\n");
    project.write({ "main.cpp": saved, "anneal.cpp": "// mine" });
    await expect(initIn(project, { template: "cpp-anneal" })).rejects.toThrow("Rename anneal.cpp");
    rmSync(project.path("seedbed.toml"));
    await initIn(project, { template: "cpp-beam" });
    expect([project.read("main.cpp"), project.read("anneal.cpp")]).toEqual([saved, "// mine"]);
  });
});
