import type { GameModule } from "./game_module.ts";

/** Returns the name that `parse_key_name` accepts. */
function getKeyName(event: KeyboardEvent): string {
  return event.key === " " ? "Space" : event.key.replace(/^Arrow/, "");
}

/**
 * Passes to the game each key for which `isGameKey` is true, at its event's timestamp. The browser's own action is
 * prevented for those that the game uses.
 */
export function listenToKeyboard(game: GameModule, isGameKey: (name: string, target: HTMLElement) => boolean): void {
  // By physical key, since Shift may change the character between a press and its release.
  const pressedKeys = new Map<string, string>();
  const reportKey = (name: string, isDown: boolean, event: Event): void => {
    if (game.exports.handleKey(game.createString(name), isDown, event.timeStamp)) event.preventDefault();
  };

  addEventListener("keydown", (event) => {
    // Autofill raises events that have no key.
    if (!event.key || event.isComposing) return;
    const name = pressedKeys.get(event.code) ?? getKeyName(event);
    const isShortcut = event.metaKey || (event.ctrlKey && name !== "Control") || (event.altKey && name !== "Alt");
    if (isShortcut || !isGameKey(name, event.target as HTMLElement)) return;
    pressedKeys.set(event.code, name);
    reportKey(name, true, event);
  });
  addEventListener("keyup", (event) => {
    const name = pressedKeys.get(event.code);
    pressedKeys.delete(event.code);
    if (name) reportKey(name, false, event);
  });
  addEventListener("blur", (event) => {
    pressedKeys.clear();
    game.exports.handleFocusLoss(event.timeStamp);
  });
}
