import { isatty } from "node:tty";
import { STOP_SIGNALS } from "./exit-codes.ts";

const AT_START = isatty(1) || isatty(2);

/** The signals that stop this command. */
export function stopSignals(): string[] {
  return Object.keys(STOP_SIGNALS).filter((name) => name !== "SIGHUP" || AT_START);
}

/**
 * `nohup` makes a program ignore SIGHUP, but Node undoes that as it starts, and leaves no trace of it.
 * `nohup` also takes both outputs away from the terminal, so that is the sign that seedbed goes by.
 */
export function outliveTerminal(): void {
  if (!AT_START) process.on("SIGHUP", () => {});
}
