/** Makes a program slower that cannot have seedbed's clock, by pausing it many times a second. */

/** One run and one pause. It is short, so that a solver's deadline is not passed by much. */
const PERIOD_MS = 12;

function signalGroup(leader: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-leader, signal);
  } catch {
    // It has ended.
  }
}

/**
 * Lets a process group run for only `1 / factor` of the time since `startedAt`, until the function that it
 * returns is called. A pause that was too long or too short is made up for by the next.
 */
export function slowDown(
  leader: number,
  factor: number,
  startedAt = performance.now(),
): () => void {
  let pausedMs = 0;
  let timer: NodeJS.Timeout;
  const run = (): void => {
    timer = setTimeout(pause, PERIOD_MS / factor);
  };
  const pause = (): void => {
    const now = performance.now();
    const owedMs = (now - startedAt - pausedMs) * (factor - 1) - pausedMs;
    if (owedMs < 1) {
      run();
      return;
    }
    signalGroup(leader, "SIGSTOP");
    timer = setTimeout(() => {
      signalGroup(leader, "SIGCONT");
      pausedMs += performance.now() - now;
      run();
    }, owedMs);
  };
  run();
  return () => {
    clearTimeout(timer);
    signalGroup(leader, "SIGCONT");
  };
}
