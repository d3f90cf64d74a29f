export const EXIT = { ok: 0, verdict: 1, usage: 2, fault: 3, interrupted: 130 } as const;

/** The signals that stop a command, and its exit code after each. */
export const STOP_SIGNALS = { SIGINT: EXIT.interrupted, SIGTERM: 143, SIGHUP: 129 };

/** If a signal has stopped the command, the field of its JSON document that says so. */
export function interruption(): { error?: { message: string } } {
  const [signal] = Object.entries(STOP_SIGNALS).find(([, code]) => code === process.exitCode) ?? [];
  return signal === undefined ? {} : { error: { message: `interrupted by ${signal}` } };
}
