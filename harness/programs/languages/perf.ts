/** Profiles native code with Linux's `perf`. */

import { basename } from "node:path";
import type { SourcePlace } from "../../model/diagnosis.ts";
import { UsageError } from "../../model/errors.ts";
import { capture } from "../../system/processes/capture.ts";
import { findProgram } from "../../system/processes/find-program.ts";
import type { FunctionTime, ProgramProfiler } from "./solver-code.ts";

const SAMPLES_PER_SECOND = 997;
const SAMPLE_MS = 1000 / SAMPLES_PER_SECOND;
const SAMPLE = /^\s*(\d+)\s+[\da-f]+ (.*?)(?:\+0x([\da-f]+))? \((.*)\)$/gm;
/** The code of the standard libraries and of seedbed's, which counts in the solver's function that it is inlined into. */
const STANDARD =
  /^\/(usr|rustc|opt\/homebrew)\/|\/(\.cargo|\.rustup|\.seedbed-include|include\/c\+\+)\/|^\?/;

/** A software clock works in virtual machines too, and the program's own code needs no special rights. */
const record = (file: string): string[] => [
  ...["perf", "record", "--quiet", "--no-buildid", "--no-buildid-cache", "--no-bpf-event"],
  ...["-e", "cpu-clock:u", "-F", String(SAMPLES_PER_SECOND), "-o", file, "--"],
];

async function check(): Promise<void> {
  if (process.platform !== "linux")
    throw new UsageError("--profile needs `perf` for a compiled solver, and only Linux has it");
  const missing = ["perf", "nm", "addr2line"].find((name) => findProgram(name) === undefined);
  if (missing !== undefined) {
    const packages =
      missing === "perf" ? "linux-perf (Debian) or linux-tools-generic (Ubuntu)" : "binutils";
    throw new UsageError(
      `--profile needs \`${missing}\` for a compiled solver, but it is not on the PATH. Install ${packages}.`,
    );
  }
  const { ok, stderr } = await capture([
    ...record("-").filter((word) => word !== "--quiet"),
    "true",
  ]);
  if (ok) return;
  const remedy = /paranoid|permission/i.test(stderr)
    ? "\nTo permit it: sudo sysctl kernel.perf_event_paranoid=2"
    : "";
  throw new UsageError(
    `--profile needs \`perf\`, which does not work here:\n${stderr.trim().split("\n").slice(0, 3).join("\n")}${remedy}`,
  );
}

/** For each address, the innermost function there that is the solver's own, or else the outermost. */
async function placesOf(addresses: readonly number[], program: string): Promise<SourcePlace[]> {
  const input = addresses.map((address) => `0x${address.toString(16)}\n`).join("");
  const { stdout } = await capture(["addr2line", "-afiC", "-e", program], ".", input);
  return stdout
    .split(/^0x[\da-f]+\n/m)
    .slice(1)
    .map((part) => {
      const chain = [...part.matchAll(/^(.*)\n(.*):(\d+|\?).*$/gm)].map(([, name, file, line]) => ({
        function: name,
        file,
        line: Number(line) || 0,
      }));
      return chain.find(({ file }) => !STANDARD.test(file)) ?? chain[chain.length - 1];
    });
}

/** Samples in the program by their addresses, and those in shared libraries by their functions. */
async function countSamples(
  profiles: readonly string[],
  program: string,
): Promise<Map<number | string, number>> {
  const symbols = (await capture(["nm", program])).stdout.matchAll(/^([\da-f]+) \w (.*)/gm);
  const starts = new Map([...symbols].map(([, start, name]) => [name, Number.parseInt(start, 16)]));
  const counts = new Map<number | string, number>();
  for (const profile of profiles) {
    const { stdout } = await capture([
      "perf",
      "script",
      "--no-demangle",
      "-F",
      "pid,ip,sym,symoff,dso",
      "-i",
      profile,
    ]);
    const samples = [...stdout.matchAll(SAMPLE)];
    const isOwn = (file: string): boolean => basename(file) === basename(program);
    // A tester or a shell that started the solver has been sampled too.
    const pids = new Set(samples.filter((sample) => isOwn(sample[4])).map(([, pid]) => pid));
    for (const [, , name, offset, file] of samples.filter(([, pid]) => pids.has(pid))) {
      const start = isOwn(file) ? starts.get(name) : undefined;
      const key =
        start === undefined
          ? `${name === "[unknown]" ? "code" : name} in ${basename(file)}`
          : start + Number.parseInt(offset, 16);
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  return counts;
}

async function read(profiles: readonly string[], program: string): Promise<FunctionTime[]> {
  const counts = await countSamples(profiles, program);
  const addresses = [...counts.keys()].filter((key) => typeof key === "number");
  const places = await placesOf(addresses, program);
  const shared = [...counts.keys()].filter((key) => typeof key === "string");
  const readable = (await capture(["c++filt", "--no-params"], ".", shared.join("\n"))).stdout.split(
    "\n",
  );
  const timeOf = (key: number | string): number => (counts.get(key) ?? 0) * SAMPLE_MS;
  return [
    ...places.map(({ function: name, file, line }, at) => ({
      name:
        name === "operator()" ? `a lambda near line ${10 * Math.round(line / 10)}` : (name ?? ""),
      ...(line === 0 ? { file: null, line: null } : { file, line }),
      selfMs: timeOf(addresses[at]),
    })),
    ...shared.map((key, at) => ({
      name: (readable[at] || key).replace(/@@\S+/, ""),
      file: null,
      line: null,
      selfMs: timeOf(key),
    })),
  ];
}

export const perfProfiler: ProgramProfiler = {
  check,
  wrap: (command, file) => [...record(file), ...command],
  read,
};
