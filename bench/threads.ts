import { watchMemory } from "./memory.ts";
import { inScratch, type Report, seedbed, sideBySide } from "./support.ts";

/** The harness's own cost, start-up and the final table included. */
export function threads(report: Report): Promise<void> {
  return inScratch(async (folder) => {
    const [bare, help] = sideBySide(folder, 21, [process.execPath, "-e", "0"], seedbed("--help"));
    report({ what: "start-up of bare Node", value: bare, unit: "ms" });
    report({ what: "--help against that", value: help / bare, unit: "times", atMost: 3 });

    const noop = (count: number): string[] =>
      seedbed("run", "noop", "--seeds", `0-${count - 1}`, "--jobs", "2", "--results", `r${count}`);
    const [small] = sideBySide(folder, 5, noop(10_000));
    report({ what: "10,000 noop cases", value: small / 10_000, unit: "ms a case", atMost: 0.5 });
    const { ms, peakMb } = await watchMemory(folder, noop(100_000));
    report({ what: "100,000 against 10,000", value: ms / small, unit: "times", atMost: 11 });
    report({ what: "100,000: all processes' memory", value: peakMb, unit: "MB", atMost: 400 });
  });
}
