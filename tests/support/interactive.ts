import { Project } from "./project.ts";

/** The body starts on line 3. */
export const interactive = (body, params = "{}") =>
  `export default { params: ${params},
  async interact({ readLine, writeLine }, { params, deadline, random, metric, best }) {
${body}
} };\n`;

/** It asks three times, and waits for each answer. The score is the sum. The input's second word stays hidden. */
const threeTurns = (ending) => `import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
const [n] = readFileSync(0, "utf8").split(" ");
const child = spawn(process.argv[2], process.argv.slice(3), { stdio: ["pipe", "pipe", "inherit"] });
const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
let sum = 0;
for (let turn = 0; turn < 3; turn++) {
  child.stdin.write(n + "\\n");
  const { value } = await lines.next();
  console.log(value);
  sum += Number(value);
}
console.error("Score = " + sum);
${ending}`;

export function threeTurnContest(module, ending = "") {
  return new Project({
    "in/0.txt": "10 hidden\n",
    "in/1.txt": "10 other\n",
    "tester.mjs": threeTurns(ending),
    "s.ts": module,
    "seedbed.toml": `[problem]
name = "sum"
objective = "max"
inputs = "in/{seed}.txt"
tester = ["node", "tester.mjs"]
[run]
seeds = "0"`,
  });
}

export const TIMES = interactive(
  "for (let turn = 0; turn < 3; turn++) writeLine(params.times * Number(readLine()));",
  "{ times: { type: 'int', default: 1, min: 1, max: 3 } }",
);
