import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { BodyMessage, FrameMessage } from "../frames/messages.ts";
import type { Size } from "../parts/use-size.ts";
import { useSize } from "../parts/use-size.ts";

/** A frame is laid out at this size until its page says how much room it needs. */
const FIRST_SIZE = { width: 320, height: 200 };
const MOST_PIXELS = 8000;

interface Props {
  source: { src: string } | { srcdoc: string };
  title?: string;
  /** Whose picture it is, for when it fills the window. */
  name: string;
  /** Takes the place of what a picture's page shows. */
  body?: string;
  /** Gets each message of the frame's page. Anything there can send one, so it is not to be trusted. */
  onMessage?(message: FrameMessage, frame: Window): void;
}

/** Somebody's page, with scripts but in an origin of its own. It is made smaller to fit, and can fill the window. */
export function FittedFrame({
  source,
  title = "The contest's own visualiser",
  name,
  body,
  onMessage,
}: Props): VNode {
  const frame = useRef<HTMLIFrameElement>(null);
  const [box, room] = useSize();
  const [needed, setNeeded] = useState<Size>(FIRST_SIZE);
  /** While it fills the window: the height that it leaves in the page, and whether it is made to fit. */
  const [large, setLarge] = useState<{ height: number; fits: boolean } | null>(null);
  const place = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const listen = ({ source: sender, data }: MessageEvent): void => {
      if (sender === null || sender !== frame.current?.contentWindow) return;
      const message: FrameMessage = Object(data);
      const [width, height] = [message.size?.width, message.size?.height].map((side) =>
        Math.min(MOST_PIXELS, Number(side)),
      );
      if (width > 0 && height > 0) setNeeded({ width, height });
      if (message.isEscape) setLarge(null);
      onMessage?.(message, sender as Window);
    };
    const leave = ({ key }: KeyboardEvent): void => {
      if (key === "Escape") setLarge(null);
    };
    addEventListener("message", listen);
    addEventListener("keydown", leave);
    return () => {
      removeEventListener("message", listen);
      removeEventListener("keydown", leave);
    };
  });
  const sendBody = (): void => {
    if (body !== undefined)
      frame.current?.contentWindow?.postMessage({ body } satisfies BodyMessage, "*");
  };
  useLayoutEffect(sendBody, [body]);
  const fit = Math.min(room.width / needed.width, large ? room.height / needed.height : 1);
  const scale = large?.fits === false ? 1 : fit;
  const width = large ? needed.width : Math.max(needed.width, room.width);
  const enlarge = (): void => setLarge({ height: place.current?.offsetHeight ?? 0, fits: true });
  return (
    <div ref={place} style={{ height: large ? `${large.height}px` : undefined }}>
      <div class={large ? "picture large" : "picture"}>
        <div class="controls">
          {large && <h2>{name}</h2>}
          {large && fit < 1 && (
            <button type="button" onClick={() => setLarge({ ...large, fits: !large.fits })}>
              {large.fits ? "Full size" : "Fit"}
            </button>
          )}
          <button type="button" onClick={large ? () => setLarge(null) : enlarge}>
            {large ? "Close" : "Enlarge"}
          </button>
        </div>
        <div ref={box} class={large?.fits === false ? "room scrolls" : "room"}>
          <div style={{ width: `${width * scale}px`, height: `${needed.height * scale}px` }}>
            <iframe
              ref={frame}
              title={title}
              onLoad={sendBody}
              sandbox="allow-scripts"
              {...source}
              style={{
                width: `${width}px`,
                height: `${needed.height}px`,
                transform: `scale(${scale})`,
              }}
            />
          </div>
        </div>
      </div>
    </div>
  );
}
