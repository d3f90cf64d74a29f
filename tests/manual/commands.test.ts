/** What can be checked of the manual's commands without running them. .ci/examples/manual.test.ts runs them. */
import { globSync } from "tinyglobby";
import { expect, it } from "vitest";
import { createProgram } from "../../harness/cli/program.ts";
import { ALL_COMMANDS } from "../../harness/options/commands.ts";
import { maskedOutput, patternOf, proseOf, readPage, stepsOf } from "../support/manual.ts";
import { ROOT } from "../support/project.ts";
import { parseLine } from "../support/typed.ts";

const READMES = ["README.md", "README.ja.md"];
const PLAYED = [...READMES, "docs/guide.md"];
const spansOf = (page) => [...proseOf(page).matchAll(/`([^`\n]+)`/g)].map(([, code]) => code);
const commandsOf = (page) => spansOf(page).filter((code) => /^(seedbed|npm) /.test(code));

it("the two READMEs have the same commands and pages, and link to each other", () => {
  expect(stepsOf("README.ja.md")).toEqual(stepsOf("README.md"));
  const [english, japanese] = READMES.map((page) => readPage(page).match(/(?<=\]\()[^)]+/g));
  expect([english[0], japanese[0]]).toEqual(READMES.toReversed());
  expect(japanese.slice(1)).toEqual(english.slice(1));
});

it.each(READMES)("the first screen of %s has the commands that start", (page) => {
  expect(readPage(page).split("\n").slice(0, 30).join("\n")).toMatch(
    /npm start.*npm test.*seedbed init.*seedbed run.*--until-decided.*seedbed bundle/s,
  );
});

it("the README links to every page", () => {
  const pages = globSync("docs/*.md", { cwd: ROOT });
  expect(pages.filter((page) => !readPage("README.md").includes(`(${page})`))).toEqual([]);
});

it.each(PLAYED)("every command of %s is in a block, where a test runs it", (page) => {
  expect(stepsOf(page).length).toBeGreaterThan(5);
  expect(commandsOf(page)).toEqual([]);
});

it.each([...PLAYED, "docs/commands.md"])("every flag that %s names exists", (page) => {
  const flags = createProgram().commands.flatMap(({ options }) => options.map(({ long }) => long));
  const named = spansOf(page).flatMap((code) => code.match(/(?<!\S)--[a-z-]+/g) ?? []);
  expect(named.filter((flag) => !flags.includes(flag))).toEqual([]);
});

it("docs/commands.md has a valid example of every command", () => {
  const examples = commandsOf("docs/commands.md").filter((line) => !line.includes("|"));
  examples.forEach(parseLine);
  expect(examples.map((line) => line.split(" ")[1]).sort()).toEqual(
    Object.keys(ALL_COMMANDS).sort(),
  );
});

it.each([
  ["run  x7k2mq took 1,204ms\n", true],
  ["3/12 · 2s left\nrun bcd234 took 2.5s\nmore\n", true],
  ["run x7k2mq needed 12ms\n", false],
  ["first\nrun x7k2mq took 12ms\n", false],
])("shown output is compared without its ids and numbers: %j", (printed, isSame) => {
  expect(patternOf(["run nfg6cn took 9ms", "..."]).test(maskedOutput(printed))).toBe(isSame);
});
