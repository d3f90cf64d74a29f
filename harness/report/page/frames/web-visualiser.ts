/** Runs first in the frame of a saved web visualiser. It fills in a case, and tells the page what goes wrong. */

import { isNumbered } from "../../../model/seeds.ts";
import "./picture.ts";
import type { CaseMessage } from "./messages.ts";
import { tellPage } from "./messages.ts";

const CHECK_MS = 100;
/** After a file has come, the visualiser needs a moment to start it. */
const SETTLE_MS = 300;

let given: CaseMessage | undefined;
let filled: string | undefined;
let isFilling = false;
let isUsersNow = false;

const field = (id: string): HTMLTextAreaElement | null =>
  document.getElementById(id) as HTMLTextAreaElement | null;
const contents = (): string => JSON.stringify([field("input")?.value, field("output")?.value]);

function put(id: string, text: string, isAnnounced = true): void {
  const target = field(id);
  if (target === null) return;
  target.value = text;
  if (isAnnounced)
    for (const type of ["input", "change"])
      target.dispatchEvent(new Event(type, { bubbles: true }));
}

function fill(): void {
  if (given === undefined || isUsersNow) return;
  const { seed, input, output } = given;
  const hasInput = input !== null && field("input") !== null;
  isFilling = true;
  // A change of the seed makes the visualiser generate an input, which is wanted only if the real one cannot be given.
  if (isNumbered(seed)) put("seed", seed, !hasInput);
  if (hasInput) put("input", input);
  put("output", output);
  isFilling = false;
  filled = contents();
}

addEventListener("message", ({ source, data }) => {
  if (source !== parent) return;
  given = data;
  if (field("output") === null)
    tellPage({
      fault: 'The visualiser has no field with the id "output". Use Copy input and Copy output.',
    });
  fill();
});
addEventListener("load", () => tellPage({ isReady: true }));

// When its wasm has loaded, the official visualiser overwrites the input with that of its own seed.
setInterval(() => contents() !== filled && fill(), CHECK_MS);
for (const type of ["pointerdown", "keydown"])
  addEventListener(
    type,
    () => {
      isUsersNow = true;
    },
    true,
  );

function tellMissing(url: string): void {
  const name = url.split("/").at(-1);
  tellPage({
    fault: `The visualiser asked for ${name}, which is not in the saved copy. Save it beside the page.`,
  });
}

// The status of a plain script is hidden from a sandbox, so its element's error is used too.
addEventListener(
  "error",
  ({ target }) => {
    if (
      target instanceof HTMLScriptElement &&
      target.src.startsWith(new URL(".", location.href).href)
    )
      tellMissing(target.src);
  },
  true,
);
new PerformanceObserver((list) => {
  for (const { name, responseStatus } of list.getEntries() as PerformanceResourceTiming[])
    if (responseStatus === 404) tellMissing(name);
  setTimeout(fill, SETTLE_MS);
}).observe({ type: "resource", buffered: true });
addEventListener("securitypolicyviolation", ({ blockedURI }) =>
  tellPage({
    fault: `The visualiser has no network here, so it did not get ${blockedURI}${/\.(js|css)$/.test(blockedURI) ? ". If it needs that file, save it beside the page." : ""}`,
  }),
);
// Filling in may come before the visualiser is ready. It is tried again, so that error is not shown.
addEventListener(
  "error",
  ({ message }) => isFilling || tellPage({ fault: `The visualiser failed: ${message}` }),
);
addEventListener("unhandledrejection", ({ reason }) =>
  tellPage({ fault: `The visualiser failed: ${reason}` }),
);
