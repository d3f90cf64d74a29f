import { expect, it, onTestFinished, vi } from "vitest";
import { slowDown } from "../../harness/system/processes/slowdown.ts";

it.each([
  [1.2, 0],
  [3, 0],
  [20, 0],
  [3, 30],
])(
  "a process that is %d times slower runs for that part of the time, with timers %i ms late",
  (factor, lateMs) => {
    const signals = [];
    let [now, next] = [0, null];
    vi.spyOn(performance, "now").mockImplementation(() => now);
    vi.spyOn(process, "kill").mockImplementation((_, signal) => signals.push({ signal, at: now }));
    vi.spyOn(globalThis, "setTimeout").mockImplementation((action, ms) => {
      next = { action, at: now + ms + lateMs };
    });
    onTestFinished(() => vi.restoreAllMocks());

    const end = slowDown(12_345, factor);
    while (now < 10_000) {
      now = next.at;
      next.action();
    }
    end();
    vi.restoreAllMocks();

    const pausedMs = signals.reduce(
      (sum, { signal, at }, place) => sum + (signal === "SIGSTOP" ? signals[place + 1].at - at : 0),
      0,
    );
    expect((now - pausedMs) / now).toBeCloseTo(1 / factor, 2);
    expect(signals.at(-1).signal).toBe("SIGCONT");
  },
);
