import type { GameModule } from "./game_module.ts";

/** Makes each half of `stage` a key that is down while any finger is on it, and the mouse button another. */
export function listenToPointers(stage: HTMLElement, game: GameModule, isEnabled: () => boolean): void {
  const pointerKeys = new Map<number, string>();
  const reportIfUnshared = (name: string, isDown: boolean, event: Event): void => {
    if (![...pointerKeys.values()].includes(name)) game.exports.handleKey(game.createString(name), isDown, event.timeStamp);
  };

  stage.addEventListener("pointerdown", (event) => {
    if (!isEnabled() || event.button !== 0) return;
    const touchKey = event.clientX < innerWidth / 2 ? "TouchLeft" : "TouchRight";
    const name = event.pointerType === "mouse" ? "Click" : touchKey;
    reportIfUnshared(name, true, event);
    pointerKeys.set(event.pointerId, name);
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    addEventListener(type, (event) => {
      const name = pointerKeys.get(event.pointerId);
      pointerKeys.delete(event.pointerId);
      if (name) reportIfUnshared(name, false, event);
    });
  }
  // Safari ignores `touch-action` for its magnifier and for a double tap, and a long press opens a menu.
  for (const type of ["touchstart", "contextmenu"]) {
    stage.addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }
}
