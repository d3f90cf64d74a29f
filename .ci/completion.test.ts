/** Presses Tab in real shells. */
import { spawn } from "node:child_process";
import { chmodSync } from "node:fs";
import { expect, it, onTestFinished } from "vitest";
import { contest } from "../tests/support/contest.ts";
import { CLI, until } from "../tests/support/project.ts";

const SHELLS = {
  bash: ["bash --norc -i", 'eval "$(seedbed completion bash)"'],
  // With its usual binding, Tab makes zsh itself expand a command in the word.
  zsh: [
    "zsh -fi",
    'bindkey -e; bindkey ^I complete-word; autoload compinit; compinit -uD; eval "$(seedbed completion zsh)"',
  ],
  fish: ["fish --no-config -i", "seedbed completion fish | source"],
};
const [TO_START, TO_END, CLEAR] = ["\x01", "\x05", "\x15"];

it.each(Object.entries(SHELLS))("Tab completes in %s", async (_, [shell, setUp]) => {
  const project = contest("echo 1", {
    files: { "bin/seedbed": `#!/bin/sh\nexec node '${CLI}' "$@"\n`, "my answer.txt": "" },
  });
  chmodSync(project.path("bin/seedbed"), 0o755);
  const [{ id }] = project.json("run", "--seeds", "0", "--note", "$(touch ran) `touch ran`").runs;
  project.write({
    "seedbed.toml": `${project.read("seedbed.toml")}\n[solvers."ma$(touch ran)"]\ncommand = ["true"]\n`,
  });
  const PATH = `${project.path("bin")}:${process.env.PATH}`;
  const env = { ...project.env, PATH, HOME: project.path("bin"), TERM: "xterm", LANG: "C.UTF-8" };
  const child = spawn("script", ["-qc", shell, "/dev/null"], { cwd: project.folder, env });
  onTestFinished(() => void child.kill("SIGKILL"));
  let screen = "";
  child.stdout.on("data", (chunk) => (screen += chunk));

  let count = 0;
  /** Types some keys, and returns the words that they leave on the line. */
  async function wordsAfter(keys) {
    const file = `line-${count++}`;
    child.stdin.write(`${keys}${TO_START}printf '%s\\n' ${TO_END} end > ${file}\n`);
    await until(() => project.has(file) && project.read(file).endsWith("end\n"), keys);
    return project.read(file).split("\n").slice(1, -2);
  }

  child.stdin.write(`${setUp}\n`);
  await wordsAfter("ready");
  for (const [keys, words] of [
    ["bu\t", ["bundle"]],
    ["run --unt\t", ["run", "--until-decided"]],
    ["run --clock w\t", ["run", "--clock", "wall"]],
    ["compare --scale=rel\t", ["compare", "--scale=relative"]],
    ["run --note 'a b' bes\t ma\t", ["run", "--note", "a b", "best", "main"]],
    [`debug ${id.slice(0, 5)}\t`, ["debug", id]],
    ["score my\t", ["score", "my answer.txt"]],
    ["bundle best --out my\t", ["bundle", "best", "--out", "my answer.txt"]],
  ])
    expect(await wordsAfter(`seedbed ${keys}`), screen).toEqual(words);

  for (const typed of ["run --note $(touch ran) la", "run --note=`>ran`=", "list > ran "])
    await wordsAfter(`seedbed ${typed}\t${CLEAR}ready`);
  expect(project.has("ran")).toBe(false);
  expect(screen).not.toMatch(/error|not found|readonly/i);
});
