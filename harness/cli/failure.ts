/** How a command that fails ends: its message, in prose or as JSON, and its exit code. */

import type { Command } from "commander";
import { CommanderError } from "commander";
import { MachineError, UsageError } from "../model/errors.ts";
import { EXIT, interruption, STOP_SIGNALS } from "./exit-codes.ts";
import { stopSignals } from "./hang-up.ts";
import { hasPrinted, printJson, say } from "./terminal.ts";

function messageOf(error: unknown): string {
  if (error instanceof UsageError || error instanceof MachineError) return error.message;
  if (!(error instanceof CommanderError))
    return `${error instanceof Error ? error.message : error} (set SEEDBED_DEBUG=1 for the stack trace)`;
  if (error.code === "commander.help") return "give one of seedbed's commands";
  // A mistyped flag is quoted back, and may hold a queue's password.
  return error.message.replace(/^error: /, "").replace(/(?<=:\/\/)\S*@/g, "");
}

/** With `asJson` it is a document. A person sees that only if stdout is the terminal, so otherwise stderr has the message too. */
export function reportError(error: unknown, asJson = false): void {
  const message = messageOf(error);
  if (asJson) void printJson({ error: { message } });
  if (!asJson || !process.stdout.isTTY) say(`error: ${message}`);
  if (process.env.SEEDBED_DEBUG) console.error(error);
}

/** Runs the command that was typed. Under `--json` it prints one document, however it ends. */
export async function reportingErrors(program: Command): Promise<void> {
  // Until the words are parsed, `--json` counts wherever it stands.
  let json = process.argv.includes("--json");
  let printsMany = false;
  const fail = (error: unknown): void => {
    reportError(error, json && (printsMany || !hasPrinted()));
    const isUsage = error instanceof UsageError || error instanceof CommanderError;
    process.exitCode = isUsage ? EXIT.usage : EXIT.fault;
  };
  const crash = (error: unknown): void => {
    fail(error);
    process.exit();
  };
  const reportInterruption = (): void => {
    const document = interruption();
    if (json && !hasPrinted() && document.error) void printJson(document);
  };
  // Without a listener, a signal would end seedbed before it could print.
  const stop = (signal: keyof typeof STOP_SIGNALS): void => {
    if (process.listenerCount(signal) === 1) process.exit(STOP_SIGNALS[signal]);
  };
  program.hook("preAction", (_program, command) => {
    json = command.opts().json === true;
    printsMany = command.name() === "watch";
    if (json) for (const signal of stopSignals()) process.on(signal, stop);
  });
  process.on("uncaughtException", crash).on("exit", reportInterruption);
  try {
    await program.parseAsync();
    reportInterruption();
  } catch (error) {
    if (!(error instanceof CommanderError && error.exitCode === 0)) fail(error);
  } finally {
    process.off("uncaughtException", crash).off("exit", reportInterruption);
    for (const signal of stopSignals()) process.off(signal, stop);
  }
}
