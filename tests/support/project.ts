import { spawn, spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished } from "vitest";
import { runCommand } from "./commands.ts";
import { CLI } from "./places.ts";

export { CLI, ROOT } from "./places.ts";

export const solver = (body, top = "") =>
  `${top}\nexport default { async solve(input, context) { ${body} } };\n`;

export async function until(condition, what = "the condition") {
  for (let tries = 0; tries < 3000; tries++) {
    if (await condition()) return;
    await sleep(20);
  }
  throw new Error(`${what} never came true`);
}

/** The letter by which `ps` gives a process's state, such as "T" if it is paused. */
export function stateOf(pid) {
  const options = { encoding: "utf8" };
  return spawnSync("ps", ["-o", "stat=", "-p", String(pid)], options).stdout.trim()[0];
}

export const isRunning = (pid) => ![undefined, "Z"].includes(stateOf(pid));

/** A scratch folder, with a space and Japanese letters in its name, and seedbed run inside it. */
export class Project {
  folder = realpathSync(mkdtempSync(join(tmpdir(), "seedbed 試験 ")));
  env = {
    ...process.env,
    // Reading them would triple the time that each Node process takes to start.
    NODE_EXTRA_CA_CERTS: undefined,
    // Tests that run at the same time do not wait for each other's cores.
    SEEDBED_TURNS_FOLDER: join(this.folder, ".turns"),
  };

  constructor(files = {}, whenDone = onTestFinished) {
    const { folder } = this;
    whenDone(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
    this.write(files);
  }

  path(...parts) {
    return join(this.folder, ...parts);
  }

  write(files) {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      writeFileSync(this.path(name), text);
    }
  }

  read(name) {
    return readFileSync(this.path(name), "utf8");
  }

  has(name) {
    return existsSync(this.path(name));
  }

  /** Runs a command in a process that is already there. `ok`, `json`, `cases` and `refusal` use it. */
  cli(...args) {
    return runCommand(args, this.folder, this.env);
  }

  /** Slower than `cli`. It is for what Node reads as it starts, such as NODE_OPTIONS. */
  newProcess(...args) {
    const options = { cwd: this.folder, env: this.env, encoding: "utf8", maxBuffer: 2 ** 28 };
    return spawnSync(process.execPath, [CLI, ...args], options);
  }

  /** As on a full disk: the command can write no file of more than this many blocks of 512 bytes. */
  withFileLimit(blocks, ...args) {
    const words = ["-c", `ulimit -f ${blocks}; exec "$@"`, "sh", process.execPath, CLI, ...args];
    return spawnSync("sh", words, { cwd: this.folder, env: this.env, encoding: "utf8" });
  }

  ok(...args) {
    const { status, stdout, stderr } = this.cli(...args);
    expect(status, stderr + stdout).toBe(0);
    return stdout;
  }

  json(...args) {
    return JSON.parse(this.ok(...args, "--json"));
  }

  cases(...args) {
    return this.json(...args).runs[0].cases;
  }

  /** The message of a command that must be refused cleanly. */
  refusal(...args) {
    const { status, stdout, stderr } = this.cli(...args);
    expect({ status, stdout }, stderr).toEqual({ status: 2, stdout: "" });
    expect(stderr).not.toMatch(/\n\s+at /);
    return stderr;
  }

  start(...args) {
    const child = spawn(process.execPath, [CLI, ...args], { cwd: this.folder, env: this.env });
    const seen = { stdout: "", stderr: "" };
    child.stdout.on("data", (chunk) => (seen.stdout += chunk));
    child.stderr.on("data", (chunk) => (seen.stderr += chunk));
    const done = new Promise((resolve) =>
      child.on("close", (status) => resolve({ status, ...seen })),
    );
    onTestFinished(() => void child.kill("SIGKILL"));
    return { child, done, seen };
  }

  journals() {
    const ids = this.has("results/runs") ? readdirSync(this.path("results/runs")) : [];
    return ids.map((id) => `results/runs/${id}/journal.jsonl`).filter((name) => this.has(name));
  }

  journalled() {
    return this.journals().reduce(
      (count, name) => count + this.read(name).split("\n").length - 1,
      0,
    );
  }
}

export const verdicts = (cases) => cases.map(({ verdict }) => verdict);
export const scores = (cases) => cases.map(({ score }) => score);
