import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { interactive } from "../../tests/support/interactive.ts";
import { CARGO, PYTHON, printing, programContest } from "../../tests/support/programs.ts";
import { scores } from "../../tests/support/project.ts";
import { TestServer } from "../support/redis.ts";

const MODULE = 'use = "s.js"';
/** Each scores 7 with its variable set to that value, and 1 with none. */
const USERS = [
  ["a program", "W_PATH", "7", 'command = ["sh", "-c", "expr 0$W_PATH \\\\| 1"]', {}],
  [
    "a module",
    "W",
    "7",
    MODULE,
    { "s.js": 'const { W = "1" } = process.env;\nexport default { solve: () => W };' },
  ],
  [
    "a module that imports env",
    "W",
    "7",
    MODULE,
    {
      "s.js": 'import { env } from "node:process";\nexport default { solve: () => env.W ?? "1" };',
    },
  ],
  [
    "a module under a tester",
    "W",
    "7",
    MODULE,
    { "s.js": interactive("writeLine(process.env.W ?? 1);") },
    'tester = ["sh", "-c", \'"$@"\', "-"]',
  ],
  [
    "a scorer",
    "W",
    "7",
    'command = ["echo"]',
    { "tools/vis.sh": "echo Score = $(expr 0$W \\| 1)" },
  ],
  [
    "a Makefile",
    "W",
    "7",
    'build = ["make"]\ncommand = ["./main"]',
    {
      Makefile: "W ?= 1\nmain:\n\tg++ -DK=$(W) -o main main.cpp\n",
      "main.cpp": printing("MY_SECRET", "int process() { return K; }\nint MY_SECRET = process();"),
    },
  ],
  [
    "cargo",
    "RUSTFLAGS",
    "--cfg wide",
    CARGO,
    {
      "Cargo.toml": '[package]\nname = "ahc"\nversion = "0.1.0"',
      "src/main.rs": 'fn main() { println!("{}", if cfg!(wide) { 7 } else { 1 }); }',
    },
  ],
  ["Python", "PYTHONOPTIMIZE", "1", PYTHON, { "main.py": "print(1 if __debug__ else 7)" }],
];

it.each(USERS)(
  "%s on a worker gets the user's %s",
  async (_, name, value, entry, files, problem = "") => {
    const [server, project] = [await TestServer.start(), programContest(entry, files, problem)];
    const worker = await server.worker("w");
    const run = () => scores(project.cases("run", "--seeds", "0", "--queue", server.url));
    expect(run()).toEqual([1]);
    Object.assign(project.env, { [name]: value, MY_SECRET: "hidden", GOFLAGS: "hidden" });
    expect(run()).toEqual([7]);
    const stored = readdirSync(worker.project.path("results/objects"));
    expect(
      stored.map((each) => worker.project.read(`results/objects/${each}`)).join(),
    ).not.toContain("hidden");
  },
);

it("a variable that only the worker has gets a warning, and the user's value replaces it", async () => {
  const [server, project] = [
    await TestServer.start(),
    programContest('command = ["sh", "-c", "echo $W"]', {}),
  ];
  await server.worker("w", { W: "5", UNUSED: "1" });
  const run = () => {
    const { stdout, stderr } = project.cli(
      "run",
      "--seeds",
      "0-1",
      "--queue",
      server.url,
      "--json",
    );
    return [scores(JSON.parse(stdout).runs[0].cases), stderr.match(/worker w has .* set,/g)];
  };
  expect(run()).toEqual([[5, 5], ["worker w has W set,"]]);
  project.env.W = "7";
  expect(run()).toEqual([[7, 7], null]);
});
