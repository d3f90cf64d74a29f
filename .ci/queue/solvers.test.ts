import { expect, it } from "vitest";
import { TIMES, threeTurnContest } from "../../tests/support/interactive.ts";
import { tunable } from "../../tests/support/pahcer.ts";
import { scores } from "../../tests/support/project.ts";
import { TestServer } from "../support/redis.ts";

it("a pahcer config runs on a worker", async () => {
  const [server, project] = [await TestServer.start(), tunable()];
  await server.worker("far");
  const { runs } = project.json("sweep", "--grid", "x=3,5", "--queue", server.url);
  expect(runs.map(({ cases }) => scores(cases))).toEqual([
    [11, 12, 13],
    [15, 16, 17],
  ]);
  expect(runs[0].cases[0].worker).toBe("far");
});

it("a worker runs an interactive module", async () => {
  const server = await TestServer.start();
  await server.worker("w");
  expect(
    scores(threeTurnContest(TIMES).cases("run", "s.ts:times=2", "--queue", server.url)),
  ).toEqual([60]);
});
