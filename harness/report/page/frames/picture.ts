/** Runs in a visualiser's frame, and tells the page how much room the picture needs, and of the Escape key. */

import type { BodyMessage } from "./messages.ts";
import { tellPage } from "./messages.ts";

/** A page that is as large as its frame, and a little more, would grow for ever. So its size is followed only this often. */
const MAX_CHANGES = 3;
const CHECK_MS = 250;

addEventListener("keydown", ({ key }) => key === "Escape" && tellPage({ isEscape: true }), true);

addEventListener("DOMContentLoaded", () => {
  const root = document.documentElement;
  let [told, changes] = ["", 0];
  const measure = (): void => {
    // The frame grows to fit, so it needs no scroll bars.
    root.style.overflow = "hidden";
    const size = {
      width: root.scrollWidth,
      height: Math.max(root.scrollHeight, document.body.scrollHeight),
    };
    const isCut = size.width > innerWidth || size.height > innerHeight;
    changes = isCut ? changes : 0;
    if (!isCut || JSON.stringify(size) === told || changes++ >= MAX_CHANGES) return;
    told = JSON.stringify(size);
    tellPage({ size });
  };
  measure();
  setInterval(measure, CHECK_MS);
  addEventListener("message", ({ source, data }: MessageEvent<Partial<BodyMessage> | null>) => {
    if (source === parent && typeof data?.body === "string") document.body.innerHTML = data.body;
  });
});
