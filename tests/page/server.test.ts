import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { createServer, get } from "node:http";
import { expect, it, onTestFinished } from "vitest";
import { contest } from "../support/contest.ts";
import { serve } from "../support/page.ts";
import { isRunning, Project, until } from "../support/project.ts";

function status(url, path, headers = {}) {
  const { hostname: host, port } = new URL(url);
  return new Promise((resolve) =>
    get({ host, port, path, headers }, (response) => resolve(response.resume().statusCode)),
  );
}
const json = async (url, path) => (await fetch(new URL(path, url))).json();

it("is on the loopback address, and gives out results alone, to this machine alone", async () => {
  const { url } = await serve(new Project({ "secret.txt": "secret" }));
  expect(new URL(url).hostname).toBe("127.0.0.1");
  const absent = [
    "/secret.txt",
    "/../secret.txt",
    "/case?run=..&seed=0",
    "/page/run?run=..",
    "/page/study?study=..",
    "/page/constructor",
  ];
  expect(await Promise.all(["/", ...absent].map((path) => status(url, path)))).toEqual([
    200,
    ...absent.map(() => 404),
  ]);
  expect(await json(url, "/page/source?hash=../../secret.txt")).toBe(null);
  expect([
    await status(url, "/page/catalogue", { host: "example.com" }),
    await status(url, "/", { host: "localhost.example.com" }),
    await status(url, "/page/catalogue", { "sec-fetch-site": "cross-site" }),
  ]).toEqual([403, 403, 403]);
});

it("keeps its port when it is started again, and takes another if that is in use", async () => {
  const project = new Project();
  const first = await serve(project);
  await first.stop();
  const again = await serve(project);
  expect(again.url).toBe(first.url);
  expect((await serve(project)).url).not.toBe(first.url);
  const other = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void other.close());
  await once(other, "listening");
  expect(project.refusal("view", "--port", String(other.address().port))).toContain(
    "Choose another with --port",
  );
});

it("answers while a visualiser runs, and ends one that nobody waits for", async () => {
  const project = contest("echo $n");
  project.write({
    "slow.sh": `echo $$ > "${project.path("pid")}"; exec sleep 60`,
    "seedbed.toml": project
      .read("seedbed.toml")
      .replace("[solvers", 'vis = ["sh", "slow.sh"]\n[solvers'),
  });
  const { id } = project.json("run", "--seeds", "0").runs[0];
  const { url } = await serve(project);
  const request = new AbortController();
  const picture = fetch(new URL(`/page/picture?run=${id}&seed=0`, url), request).catch(
    () => "given up",
  );
  await until(() => project.has("pid") && project.read("pid").endsWith("\n"));
  expect((await json(url, `/page/case?run=${id}&seed=0`)).output).toBe("10\n");
  request.abort();
  expect(await picture).toBe("given up");
  await until(() => !isRunning(Number(project.read("pid"))));
});

it("serves the files that a saved visualiser names, and nothing else in its folder", async () => {
  const project = contest("echo $n", {
    problem: 'web_vis = "web/my vis.html"',
    files: {
      "web/my vis.html": `<script src="./my%20vis_files/gif.js.download"></script><script src="//example.invalid/lib/zip.js"></script><script type="module">import "./a.js"; "../outside.js"; "link.js"; "notes.txt"</script>`,
      "web/my vis_files/gif.js.download": "",
      "web/a.js": "",
      "web/zip.js": "",
      "web/a_bg.wasm": "",
      "web/other.js": "",
      "web/notes.txt": "",
      "outside.js": "",
    },
  });
  symlinkSync(project.path("outside.js"), project.path("web/link.js"));
  const { url } = await serve(project);
  const page = await json(url, "/page/webVisualiser");
  const folder = page.replace(/[^/]*$/, "");
  const statuses = (names) =>
    Promise.all(
      names.map((name) => status(url, folder + name, { "sec-fetch-site": "cross-site" })),
    );
  expect(
    await statuses(["my%20vis.html", "my%20vis_files/gif.js.download", "a.js", "a_bg.wasm"]),
  ).toEqual([200, 200, 200, 200]);
  expect(await statuses(["other.js", "notes.txt", "link.js", "..%2Foutside.js", "%", ""])).toEqual([
    404, 404, 404, 404, 404, 404,
  ]);
  expect([await statuses(["zip.js"]), await (await fetch(new URL(page, url))).text()]).toEqual([
    [200],
    expect.stringContaining('src="zip.js"'),
  ]);
  expect(await status(url, "/visualiser/guess/a.js")).toBe(404);
  expect((await fetch(new URL(page, url))).headers.get("content-security-policy")).toContain(
    `sandbox allow-scripts; default-src ${new URL(folder, url)} `,
  );

  project.write({
    "seedbed.toml": project.read("seedbed.toml").replace("my vis.html", "gone.html"),
  });
  await json(url, "/page/stamp");
  expect(await (await fetch(new URL("/page/webVisualiser", url))).text()).toMatch(
    /^seedbed.toml: problem.web_vis: cannot read .*gone.html: no such file/,
  );
});
