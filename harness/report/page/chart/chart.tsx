import type { VNode } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { Remark } from "../parts/basics.tsx";
import { useSize } from "../parts/use-size.ts";
import type { Drawing } from "./draw.ts";
import { DEFAULT_HEIGHT, draw } from "./draw.ts";

/** As wide as its place. It is drawn again only when that, or what it shows, has changed. A dot keeps the focus. */
export function Chart({ note, ...drawing }: Drawing & { note?: string }): VNode {
  const [box, { width }] = useSize();
  const drawn = useMemo(
    () => (width === 0 ? null : draw(drawing, width)),
    [width, JSON.stringify(drawing)],
  );
  useLayoutEffect(() => {
    const element = box.current as HTMLDivElement;
    const focused = element.querySelector(":focus")?.getAttribute("href");
    element.replaceChildren(drawn?.picture ?? "");
    [...element.querySelectorAll("a")]
      .find((dot) => dot.getAttribute("href") === focused)
      ?.focus({ preventScroll: true });
  }, [drawn]);
  const notes = [note ?? [], drawn?.notes ?? []].flat().join(" ");
  return (
    <figure>
      <div class="axis-title">↑ {drawing.y.title}</div>
      <div ref={box} class="plot" style={{ height: `${drawing.height ?? DEFAULT_HEIGHT}px` }} />
      <div class="axis-title across">{drawing.x.title} →</div>
      {notes !== "" && <Remark text={notes} />}
    </figure>
  );
}
