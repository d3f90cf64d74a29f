import fc from "fast-check";
import { expect, it } from "vitest";
import { formatSeeds, isSeed, parseSeedList, seedNamed } from "../../harness/model/seeds.ts";
import { Project } from "../support/project.ts";

const config = (inputs, command = '["sh", "main.sh"]') =>
  `[problem]\nname = "toy"\nobjective = "max"\ninputs = "${inputs}"\n[solvers.main]\ncommand = ${command}`;
const contest = (inputs, files) =>
  new Project({
    "seedbed.toml": config(inputs),
    "main.sh": 'read n; echo "$n"; echo "Score = $n" >&2; env >&2; echo "$@" >&2',
    ...files,
  });
const FILES = { "in/b10.in": "3", "in/b2.in": "2", "in/a_small.in": "1", "in/007.in": "7" };
const scoresBySeed = (cases) => cases.map(({ seed, score }) => `${seed}=${score}`).join(" ");

it("a name works wherever a seed does, and the solver does not see it", () => {
  const project = contest("in/*.in", { ...FILES, "in/b2.ans": "0" });
  expect(scoresBySeed(project.cases("run", "--seeds", "b2,a_small"))).toBe("b2=2 a_small=1");
  expect(scoresBySeed(project.cases("resume", "--seeds", "7"))).toBe("b2=2 a_small=1 7=7");
  expect(scoresBySeed(project.cases("run"))).toBe("7=7 a_small=1 b2=2 b10=3");
  expect(project.ok("output", "last", "b10")).toBe("3\n");
  expect(project.ok("output", "last", "a_small", "--log")).not.toContain("a_small");
  expect(scoresBySeed(project.cases("show", "--where", "seed=b2 or seed=7"))).toBe("7=7 b2=2");
  expect(project.ok("show", "--by", "seed")).toContain("seed=a_small");
  project.ok("gen", "--seeds", "b2,7", "--out", "made");
  expect([project.read("made/b2.txt"), project.read("made/0007.txt")]).toEqual(["2", "7"]);
  expect(project.read("results/latest/main/b2.txt")).toBe("2\n");
});

it.each([
  ["./tests/*/input.txt", "tests/big/input.txt", "big"],
  ["data (1)/*/*.in", "data (1)/easy/01.in", "easy_01"],
  ["in/case-*", "in/case-問題, 1.txt", "問題__1.txt"],
  ["in/*.in", "in/1-5.in", "1_5"],
])("%s gives %s the name %s", (inputs, file, name) => {
  expect(scoresBySeed(contest(inputs, { [file]: "4" }).cases("run"))).toBe(`${name}=4`);
});

it("refuses a wrong name, two files of one name, and a solver that asks for the name", () => {
  const project = contest("in/*.in", FILES);
  expect(project.refusal("run", "--seeds", "a_smal")).toContain('did you mean "a_small"');
  project.write({ "in/a small.in": "1" });
  expect(project.refusal("run")).toMatch(/a small\.in and .*a_small\.in would both be/);
  project.write({ "seedbed.toml": config("in/*.in", '["echo", "{seed}"]') });
  expect(project.refusal("run")).toContain("solvers.main.command");
  project.write({ "seedbed.toml": config("in/{seed:03}.in") });
  expect(project.refusal("run", "--seeds", "b2")).toContain("expected a seed");
});

it("any file's name gives a seed that a stored list keeps", () => {
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.stringMatching(/^[\d ,.a-]{0,25}$/));
  fc.assert(
    fc.property(fc.array(text, { minLength: 1 }), (texts) => {
      const seeds = [...new Set(texts.map(seedNamed))];
      expect([seeds.every(isSeed), parseSeedList(formatSeeds(seeds))]).toEqual([true, seeds]);
    }),
    { seed: 1, numRuns: 300 },
  );
});
