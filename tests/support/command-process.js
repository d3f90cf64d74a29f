/**
 * Runs the command line many times in one process, which saves most of a short command's time.
 * Each command gets new module variables, and is over when nothing is left to do, as a process is.
 * commands.ts starts this file.
 */
import { readFileSync, readSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { runInThisContext } from "node:vm";

const [STARTS, ENDS] = [3, 4];
const [cli, script, requestFile] = process.argv.slice(2);
const main = runInThisContext(readFileSync(script, "utf8"), script);

function runNextCommand() {
  if (readSync(STARTS, Buffer.alloc(1)) === 0) return process.off("exit", reportExit);
  const { args, folder, env } = JSON.parse(readFileSync(requestFile, "utf8"));
  process.chdir(folder);
  process.argv = [process.execPath, cli, ...args];
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.once("beforeExit", endCommand);
  // As in Node, a module that never gets to its end has the status 13.
  unfinished = 13;
  setImmediate(async () => {
    await main(createRequire(cli));
    unfinished = 0;
  });
}

function endCommand() {
  const status = process.exitCode ?? unfinished;
  process.exitCode = undefined;
  process.removeAllListeners("SIGHUP");
  for (const stream of [process.stdout, process.stderr]) stream.removeAllListeners("error");
  writeSync(ENDS, Buffer.of(status, 1));
  runNextCommand();
}

function reportExit(status) {
  writeSync(ENDS, Buffer.of(status, 0));
}

let unfinished = 0;
process.on("exit", reportExit);
runNextCommand();
