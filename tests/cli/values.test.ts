import { describe, expect, it } from "vitest";
import { scoreFinder } from "../../harness/programs/printed.ts";
import { contest, executable } from "../support/contest.ts";
import { Project, solver } from "../support/project.ts";

const one = (project, ...flags) => project.cases("run", "--seeds", "0", ...flags)[0];
const warnings = (project, ...flags) => project.cli("run", "--seeds", "0", ...flags).stderr;
const edit = (project, from, to) =>
  project.write({ "seedbed.toml": project.read("seedbed.toml").replace(from, to) });

describe("a parameter", () => {
  it("keeps all its 64 bits, from the command line, the config and a grid", () => {
    const project = contest('echo "[DATA] got = x$RNG/$KEY" >&2; echo 1', {
      entry: "params = { rng = 1, key = 18014398509481985 }",
    });
    expect(one(project, "main:rng=9007199254740993").metrics.got).toBe(
      "x9007199254740993/18014398509481985",
    );
    const { runs } = project.json("sweep", "--grid", "rng=5,18446744073709551615", "--seeds", "0");
    expect(runs.map(({ cases }) => cases[0].metrics.got.split("/")[0])).toEqual([
      "x5",
      "x18446744073709551615",
    ]);
  });

  it("is refused if a module would get another number", () => {
    const project = new Project({
      "s.ts": 'export default { params: { rng: 1 }, solve: () => "" };',
    });
    expect(project.refusal("run", "s.ts:rng=9007199254740993")).toContain("too many digits");
  });

  it("gets a warning if it is a fraction and its default is whole", () => {
    const project = contest("echo 1", { entry: "params = { width = 3, heat = 2.0 }" });
    expect(warnings(project, "main:width=2.5")).toContain("the default as width = 3.0");
    expect(warnings(project, "main:heat=2.5")).not.toContain("fraction");
  });
});

describe("a score line", () => {
  const read = (text, pattern, warn = () => {}) =>
    scoreFinder(pattern, ["stderr"], warn)({ stdout: Buffer.alloc(0), stderr: Buffer.from(text) })
      ?.text;

  it.each([
    ["Score = 1 234 567", undefined],
    ["Score = 5\nScore = 1,234", undefined],
    ["Score = 5\nScore = 1.234.567", undefined],
    ["Score = 5\nScore = NaN", "NaN"],
    ["Score = 5\nScore = -inf", "-inf"],
    ["Score = 5\nScore = {}", "5"],
    ["Score = 1234 567ms", "1234"],
    ["Score = 12 (seed 100)", "12"],
    ["\x1b[32mScore = 7\x1b[0m\r\n", "7"],
  ])("%j is read as %s", (text, score) => expect(read(text)).toBe(score));

  it("is found after millions of blank lines, by pahcer's usual pattern", () => {
    const blank = "\n".repeat(3e6);
    expect(
      read(
        `${blank}x\n${blank}Score = 4\n${blank}y`,
        String.raw`(?m)^\s*Score\s*=\s*(?P<score>\d+)\s*$`,
      ),
    ).toBe("4");
  });

  it.each([
    ["12.5", 1],
    ["1,234", 1],
    ["12.0", 0],
    ["12, 5 moves", 0],
  ])("%s, read by a pattern for whole numbers, gets %i warning", (text, count) => {
    const said = [];
    read(`Score = ${text}`, String.raw`Score = (\d+)`, (warning) => said.push(warning));
    expect(said).toHaveLength(count);
  });

  it.each([
    ["echo 'Score = 1 234'", "JE", 'The number in "Score = 1 234" cannot be read'],
    ["echo 'score: 12'", "JE", "score_pattern = '(?m)^score: (?<score>"],
    ["echo 12", "JE", "score_pattern = '(?m)^(?<score>"],
    ["echo 'Usage: vis <output>' >&2", "JE", "other arguments"],
    ["echo 'Score = nan'", "WA", "the score is nan"],
    ["echo 'wrong answer 3 is odd' >&2; exit 1", "WA", "3 is odd"],
    ["echo 'wrong output format Expected integer' >&2; exit 2", "WA", "Expected integer"],
    ["echo 'FAIL no input file' >&2; exit 3", "JE", "no input file"],
  ])("from the scorer `%s` is %s, with the likely cause", (scorer, verdict, message) => {
    expect(one(contest("echo 1", { files: { "vis.sh": scorer } }))).toMatchObject({
      verdict,
      message: expect.stringContaining(message),
    });
  });

  it.each([
    ["echo 'points 12.5 fine' >&2; exit 7", 12.5],
    ["printf dbg >&2; echo 'Score = 5' >&2", 5],
    ["echo 'Score = 5'; echo 'best Score = 9'", 5],
  ])("from the scorer `%s` is %d", (scorer, score) => {
    expect(one(contest("echo 1", { files: { "vis.sh": scorer } })).score).toBe(score);
  });

  it("is read by the pattern that is suggested for it", () => {
    const project = contest("echo 1", { files: { "vis.sh": "echo 'Total cost (moves): 12.5'" } });
    edit(project, "[solvers", `${/score_pattern = .*/.exec(one(project).message)[0]}\n[solvers`);
    expect(one(project).score).toBe(12.5);
  });

  it("on the solver's stdout is pointed out", () => {
    expect(one(contest("echo 'Score = 3'", { scorer: false })).message).toContain(
      "Print it on stderr",
    );
  });
});

describe("a command", () => {
  it.each([
    ['"main.sh", "<", "{input}", ">", "{output}"', 'the program gets "<" and ">" as plain text'],
    ['"main.sh", "2>/dev/null"', "no shell is used"],
    ['"main.sh", "*.txt"', 'gets "*.txt" as plain text. For a shell'],
    ['"main.sh", "{SEED04}"', "{SEED04} is passed as it is"],
  ])("with %s gets a warning", (words, warning) => {
    const project = contest("echo 1");
    edit(project, '"main.sh"', words);
    expect(warnings(project)).toContain(warning);
  });

  it("that is a shell's script gets none", () => {
    const project = contest("echo 1");
    edit(project, '"main.sh"', '"-c", "sh main.sh < {input} | cat"');
    expect(warnings(project)).not.toContain("warning");
  });

  it.each([
    ["#!/bin/sh\r\necho 1\r\n", "CRLF"],
    ["#!/no/such/python\n", "names /no/such/python"],
    ["MZ\x90\0\x03\0", "a program for Windows"],
  ])("that cannot start is refused with the cause (%#)", (text, cause) => {
    const project = contest("");
    executable(project, "solver", text);
    edit(project, '"sh", "main.sh"', '"./solver"');
    expect(project.refusal("run")).toContain(cause);
  });
});

it.each(['score = ["./tool.exe", "{input}", "{output}"]', 'tester = ["./tool.exe"]'])(
  "under WSL, a tool for Windows is refused with what to do: %s",
  (line) => {
    const project = contest("echo 1");
    executable(project, "tool.exe", "MZ\x90\0\x03\0");
    edit(project, /^score =.*/m, line);
    project.env.WSL_DISTRO_NAME = "Ubuntu";
    expect(project.refusal("run")).toContain("Build the tools from their source in WSL");
  },
);

it("an input that is UTF-16 is JE, and an empty one gets a warning", () => {
  const project = contest("echo 1", {
    files: { "in/0.txt": Buffer.from("\uFEFF1 2\r\n", "utf16le"), "in/1.txt": "" },
  });
  edit(project, /generate.*/, 'inputs = "in/{seed}.txt"');
  expect(one(project)).toMatchObject({ verdict: "JE", message: expect.stringContaining("UTF-16") });
  expect(project.cli("run", "--seeds", "1").stderr).toContain("is empty");
});

it.each([
  ["", true],
  ['[solvers.main]\ncommand = ["true"]', true],
  ['[solvers.main]\nuse = "s.ts"', false],
  ['[problem]\nname = "sliding-tree"', false],
])("a config that names no problem gets a warning (%#)", (config, isWarned) => {
  const project = new Project({ "seedbed.toml": config, "s.ts": solver('return "";') });
  expect(warnings(project, "noop").includes("names no problem")).toBe(isWarned);
});
