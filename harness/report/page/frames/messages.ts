/** What passes between the page and our scripts in a visualiser's frame. */

export interface FrameMessage {
  /** The room that the frame's page needs. */
  size?: { width: number; height: number };
  /** Asks for a `CaseMessage`. */
  isReady?: boolean;
  fault?: string;
  /** The user pressed Escape while the frame had the focus. */
  isEscape?: boolean;
}

/** The next frame of an animation. A new page for each would flicker. */
export interface BodyMessage {
  body: string;
}

export interface CaseMessage {
  seed: string;
  input: string | null;
  output: string;
}

export function tellPage(message: FrameMessage): void {
  parent.postMessage(message, "*");
}
