/** Gives commands to command-process.js, and waits for them. All tests of one worker share that process. */
import { execFileSync, spawn } from "node:child_process";
import {
  closeSync,
  mkdtempSync,
  openSync,
  readFileSync,
  readSync,
  truncateSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { join } from "node:path";
import { inject } from "vitest";
import { CLI, ROOT } from "./places.ts";

/** A pipe whose reads wait. Those of `spawn` do not. */
function openPipe(path) {
  execFileSync("mkfifo", [path]);
  const both = openSync(path, "r+");
  const ends = { read: openSync(path, "r"), write: openSync(path, "w") };
  closeSync(both);
  return ends;
}

/** Each command makes its functions and objects again. So optimised code is soon thrown away, and there is much garbage. */
const V8_FLAGS = ["--no-opt", "--min-semi-space-size=32", "--max-semi-space-size=32"];

function startProcess() {
  const folder = mkdtempSync(join(inject("sharedFolder"), "commands-"));
  const [request, ...outputs] = ["request", "stdout", "stderr"].map((name) => join(folder, name));
  const [starts, ends] = ["starts", "ends"].map((name) => openPipe(join(folder, name)));
  const files = [...outputs.map((path) => openSync(path, "a")), starts.read, ends.write];
  const entry = join(ROOT, "tests/support/command-process.js");
  spawn(process.execPath, [...V8_FLAGS, entry, CLI, inject("commandScript"), request], {
    env: {},
    stdio: ["ignore", ...files],
  }).unref();
  files.forEach(closeSync);
  return { request, outputs, starts: starts.write, ends: ends.read };
}

let current = null;

/** Returns `status`, `stdout` and `stderr`. The status is null if a signal ended the command. */
export function runCommand(args, folder, env) {
  current ??= startProcess();
  const { request, outputs, starts, ends } = current;
  for (const path of outputs) truncateSync(path);
  writeFileSync(request, JSON.stringify({ args: args.map(String), folder, env }));
  writeSync(starts, "x");
  const reply = Buffer.alloc(2);
  const [status = null, isAlive] = reply.subarray(0, readSync(ends, reply));
  if (!isAlive) {
    // This returns when the process has gone.
    readFileSync(ends);
    [starts, ends].forEach(closeSync);
    current = null;
  }
  const [stdout, stderr] = outputs.map((path) => readFileSync(path, "utf8"));
  return { status, stdout, stderr };
}
