import type { Animation } from "../../../contracts/index.ts";
import { h, remark } from "./dom.ts";

const FRAMES_A_SECOND = 20;
const STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  Home: -Infinity,
  End: Infinity,
};

/** Plays several animations in step. Their SVG comes from seedbed's own problems, never from a user. */
export function player(animations: readonly Animation[]): {
  controls: HTMLElement;
  boards: HTMLElement[];
} {
  const last = Math.max(...animations.map(({ frames }) => frames)) - 1;
  const parts = animations.map(() => ({
    picture: h("div", { className: "board" }),
    caption: remark("", "remark caption"),
  }));
  const slider = h("input", { type: "range", min: "0", max: String(last), ariaLabel: "Move" });
  const button = h("button", { className: "play" }, "Play");
  let timer: number | undefined;

  const show = (wanted: number): void => {
    const move = Math.max(0, Math.min(last, wanted));
    slider.valueAsNumber = move;
    animations.forEach((animation, at) => {
      const { svg, caption } = animation.frame(Math.min(move, animation.frames - 1));
      parts[at].picture.innerHTML = svg;
      parts[at].caption.textContent = caption;
    });
  };
  const pause = (): void => {
    clearInterval(timer);
    timer = undefined;
    button.textContent = "Play";
  };
  const step = (by: number): void => {
    pause();
    show(slider.valueAsNumber + by);
  };
  const toggle = (): void => {
    if (timer !== undefined) {
      pause();
      return;
    }
    if (slider.valueAsNumber === last) show(0);
    button.textContent = "Pause";
    timer = window.setInterval(
      () =>
        slider.isConnected && slider.valueAsNumber < last
          ? show(slider.valueAsNumber + 1)
          : pause(),
      1000 / FRAMES_A_SECOND,
    );
  };
  button.onclick = toggle;
  slider.oninput = () => step(0);
  document.onkeydown = (event) => {
    const typing =
      event.target instanceof HTMLSelectElement ||
      (event.key === " " && event.target instanceof HTMLButtonElement);
    if (
      !slider.isConnected ||
      typing ||
      event.altKey ||
      event.metaKey ||
      !(event.key === " " || event.key in STEPS)
    )
      return;
    event.preventDefault();
    if (event.key === " ") toggle();
    else step(STEPS[event.key] * (event.shiftKey ? 10 : 1));
  };
  show(last);
  const stepper = (by: number, title: string, text: string): HTMLElement =>
    h("button", { onclick: () => step(by), ariaLabel: title }, text);
  const controls = h(
    "div",
    { className: "controls", hidden: last === 0 },
    button,
    stepper(-1, "Back", "←"),
    stepper(1, "Forward", "→"),
    slider,
    remark("Space, ← →, Shift for ten, Home, End"),
  );
  return { controls, boards: parts.map(({ picture, caption }) => h("div", {}, picture, caption)) };
}
