import { showStatus } from "./dom.ts";

/** Calls `runFrame` at the display's rate, until it throws. */
export function startFrameLoop(runFrame: (timestamp: number) => void): void {
  const handleFrame = (timestamp: number): void => {
    try {
      runFrame(timestamp);
    } catch (error) {
      showStatus(`The game has stopped (${error}). Reload the page to continue.`);
      throw error;
    }
    requestAnimationFrame(handleFrame);
  };
  requestAnimationFrame(handleFrame);
}
