import fc from "fast-check";
import { expect, it } from "vitest";
import { Track } from "../../harness/system/clock/track.ts";
import { physicalCores } from "../../harness/system/machine.ts";

it("a track never stands still, stays near the true time, and is replayed exactly", () => {
  const gap = fc.oneof(fc.nat(100), fc.nat(5000), fc.nat(5_000_000));
  const bursts = fc.array(fc.tuple(gap, fc.integer({ min: 1, max: 50 })), { maxLength: 40 });
  fc.assert(
    fc.property(bursts, (parts) => {
      let now = 0;
      const truths = parts.flatMap(([size, count]) =>
        Array.from({ length: count }, () => (now += size + 1)),
      );
      const track = new Track();
      const readings = truths.map((truth) => track.reading(truth));
      expect(readings.filter((value, at) => value <= (readings[at - 1] ?? 0))).toEqual([]);
      expect(readings.filter((value, at) => Math.abs(value - truths[at]) > 1100)).toEqual([]);
      const again = new Track(track.stored());
      expect(truths.map(() => again.reading(0))).toEqual(readings);
      expect(again.replayEnd()).toEqual({ tookAll: true, wentBeyond: false });
      again.reading(0);
      expect(again.replayEnd().wentBeyond).toBe(true);
    }),
    { seed: 23, numRuns: 60 },
  );
});

it.each([
  ["threads that share cores", "0-7", {}, 4],
  ["a few of the threads", "0,4-5", {}, 2],
  ["a container's quota", "0-7", { "/sys/fs/cgroup/a/cpu.max": "250000 100000" }, 2],
  ["no quota", "0-7", { "/sys/fs/cgroup/a/b/cpu.max": "max 100000" }, 4],
  [
    "less than a core",
    "0-7",
    { "/sys/fs/cgroup/cpu/cpu.cfs_quota_us": "5", "/sys/fs/cgroup/cpu/cpu.cfs_period_us": "10" },
    1,
  ],
])("the usual number of jobs counts %s", (_, allowed, others, jobs) => {
  const files = {
    "/proc/self/status": `Cpus_allowed_list:\t${allowed}`,
    "/proc/self/cgroup": "0::/a/b",
    ...others,
  };
  const read = (path) =>
    files[path] ?? String(/cpu(\d)\/topology/.exec(path)?.[1] % 4).replace("NaN", "");
  expect(physicalCores(read, 8)).toBe(jobs);
});
