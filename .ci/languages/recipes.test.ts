/** The commands that `init` writes for each language are built and run for real. */
import { expect, it } from "vitest";
import { executable } from "../../tests/support/contest.ts";
import { Project, scores } from "../../tests/support/project.ts";

const CSPROJ = `<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
  <OutputType>Exe</OutputType>
  <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
  <UseSharedCompilation>false</UseSharedCompilation>
</PropertyGroup></Project>`;
const crate = (name, more = "") =>
  `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${more}`;

const C_MAIN =
  '#include <stdio.h>\nint twice(int n);\nint main() { int n; if (scanf("%d", &n) == 1) printf("%d\\n", twice(n)); }';
const C_PART = "int twice(int n) { return 2 * n; }";
const GO_MAIN =
  'package main\nimport "fmt"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(twice(n)) }';
const GO_PART = "package main\nfunc twice(n int) int { return 2 * n }";
const RUST =
  'fn main() { let mut line = String::new(); std::io::stdin().read_line(&mut line).unwrap(); println!("{}", 2 * line.trim().parse::<i32>().unwrap()); }';
const READ_IN_JAVA = "new java.util.Scanner(System.in).nextInt()";

/** Each solver doubles its input. */
const SOLVERS = {
  C: { "main.c": C_MAIN, "part.c": C_PART },
  "C++, in several files": { "src/main.cpp": C_MAIN, "src/part.cpp": C_PART },
  "C++, with a Makefile": {
    "main.cpp": C_MAIN,
    "part.cpp": C_PART,
    Makefile: "main: main.cpp part.cpp\n\tg++ -O2 -o main $^\n",
  },
  "C++, with CMake": {
    "main.cpp": C_MAIN,
    "part.cpp": C_PART,
    "CMakeLists.txt":
      "cmake_minimum_required(VERSION 3.12)\nproject(toy CXX)\nadd_executable(solver main.cpp part.cpp)\n",
  },
  "C#": {
    "Solver.csproj": CSPROJ,
    "Program.cs":
      "class Program { static void Main() { System.Console.WriteLine(Part.Twice(int.Parse(System.Console.ReadLine()))); } }",
    "Part.cs": "static class Part { public static int Twice(int n) => 2 * n; }",
  },
  Java: {
    "Main.java": `class Main { public static void main(String[] a) { System.out.println(2 * ${READ_IN_JAVA}); } }`,
  },
  "Java, in a package": {
    "src/ahc/Main.java": `package ahc; class Main { public static void main(String[] a) { System.out.println(Part.twice(${READ_IN_JAVA})); } }`,
    "src/ahc/Part.java": "package ahc; class Part { static int twice(int n) { return 2 * n; } }",
  },
  Go: { "main.go": GO_MAIN, "part.go": GO_PART },
  "Go, as a module in a subfolder": {
    "app/go.mod": "module app\ngo 1.20\n",
    "app/main.go": GO_MAIN,
    "app/part.go": GO_PART,
  },
  "Rust, in a Cargo workspace": {
    "Cargo.toml": '[workspace]\nmembers = ["app"]',
    "app/Cargo.toml": crate("app"),
    "app/src/main.rs": RUST,
  },
  "Rust, named by [[bin]]": {
    "Cargo.toml": crate("x", '[[bin]]\nname = "ahc099-a"\npath = "src/bin/a.rs"'),
    "src/bin/a.rs": RUST,
  },
  PyPy: { "main.py": "import pypyjit\nprint(2 * int(input()))" },
};

function initialised(files) {
  const project = new Project({
    "tools/in/0000.txt": "21\n",
    "tools/in/0001.txt": "4\n",
    ...files,
  });
  executable(project, "tools/vis", '#!/bin/sh\necho "Score = $(cat "$2")"');
  // Otherwise `dotnet build` leaves processes running.
  project.env.MSBUILDDISABLENODEREUSE = "1";
  project.ok("init", "--objective", "max", "--time-limit", "1m");
  return project;
}

it.each(Object.entries(SOLVERS))(
  "a solver in %s runs, and goes on from what is stored",
  (_name, files) => {
    const project = initialised(files);
    expect(project.cases("run", "--seeds", "0")).toMatchObject([{ verdict: "OK", score: 42 }]);
    for (const name of Object.keys(files)) project.write({ [name]: "broken" });
    expect(scores(project.cases("resume", "--seeds", "1"))).toEqual([42, 8]);
  },
);

it("Java gets a stack that holds a deep recursion", () => {
  const down = "static int down(int n) { return n == 0 ? 0 : 1 + down(n - 1); }";
  const project = initialised({
    "Main.java": `class Main { ${down} public static void main(String[] a) { System.out.println(down(50000 * ${READ_IN_JAVA})); } }`,
  });
  expect(scores(project.cases("run", "--seeds", "0"))).toEqual([1_050_000]);
});

it("Java solvers that run at once do not take each other's files for their own", () => {
  const project = initialised({
    "Main.java": `class Main { public static void main(String[] a) throws Exception { Thread.sleep(300); System.out.println(${READ_IN_JAVA}); } }`,
  });
  const cases = project.cases("run", "--seeds", "0-1", "--jobs", "2", "--time-limit", "1m");
  expect(cases.map(({ verdict }) => verdict)).toEqual(["OK", "OK"]);
  expect(project.ok("diff")).toContain("no change");
});
