import { expect, it } from "vitest";
import { contest } from "../../tests/support/contest.ts";
import { Project, scores } from "../../tests/support/project.ts";
import { TestServer } from "../support/redis.ts";

const ADVICE = "--requirepass";

function expectRefusals(url) {
  expect(contest("echo 1").refusal("run", "--seeds", "0", "--queue", url)).toContain(ADVICE);
  expect(new Project().refusal("worker", "--queue", url)).toContain(ADVICE);
}

it("a run and a worker refuse a server with no password, even if they give one", async () => {
  const server = await TestServer.start();
  await server.use((redis) => redis.config("SET", "requirepass", ""));
  expectRefusals(server.url);
  expectRefusals(`redis://127.0.0.1:${server.port}`);
});

it.each([
  ["default", ["nopass"]],
  ["default", ["nopass", "-@all"]],
  ["me", ["nopass"]],
])("they refuse it if the user %s has %j", async (user, rules) => {
  const server = await TestServer.start();
  await server.use(async (redis) => {
    await redis.acl("SETUSER", "me", "on", ">word", "~*", "&*", "+@all");
    await redis.acl("SETUSER", user, ...rules);
  });
  expectRefusals(`redis://me:word@127.0.0.1:${server.port}`);
});

it("a worker ends if the server has no password when it connects again", async () => {
  const server = await TestServer.start();
  const { done } = await server.worker("one");
  await server.use(async (redis) => {
    await redis.config("SET", "requirepass", "");
    await redis.client("KILL", "TYPE", "normal");
  });
  expect(await done).toMatchObject({ status: 2, stderr: expect.stringContaining(ADVICE) });
});

it("on a worker, a case does not see what the one before has written", async () => {
  const server = await TestServer.start();
  await server.worker("one");
  const project = contest("read count < data/deep/count; echo $count; echo 9 > data/deep/count", {
    entry: 'files = ["data/**"]',
    files: { "data/deep/count": "1\n" },
  });
  expect(scores(project.cases("run", "--seeds", "0-2", "--queue", server.url))).toEqual([1, 1, 1]);
});
