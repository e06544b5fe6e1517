import type { GameModule } from "./game_module.ts";

/** By the button numbers of the standard mapping. */
const BUTTON_KEYS: Record<number, string> = {
  0: "PadA", 1: "PadB", 2: "PadX", 3: "PadY", 4: "PadL", 5: "PadR", 8: "PadSelect", 9: "PadStart",
  12: "PadUp", 13: "PadDown", 14: "PadLeft", 15: "PadRight",
};
/** By the axis numbers of the left stick: the keys of the negative and the positive direction. */
const AXIS_KEYS = [["PadLeft", "PadRight"], ["PadUp", "PadDown"]];
const AXIS_THRESHOLD = 0.6;

function listPressedKeys(gamepad: Gamepad): string[] {
  const buttonKeys = gamepad.buttons.flatMap((button, index) => (button.pressed && BUTTON_KEYS[index]) || []);
  const axisKeys = AXIS_KEYS.flatMap((keys, axis) =>
    Math.abs(gamepad.axes[axis]) > AXIS_THRESHOLD ? keys[Number(gamepad.axes[axis] > 0)] : []);
  return [...buttonKeys, ...axisKeys];
}

/** Gamepads raise no events, so they are polled in each frame. */
export class GamepadInput {
  private pressedKeys: string[] = [];
  private isConnected = false;
  private readonly game: GameModule;

  constructor(game: GameModule) {
    this.game = game;
    addEventListener("gamepadconnected", () => (this.isConnected = true));
  }

  pollGamepads(): void {
    if (!this.isConnected) return;
    const gamepads = navigator.getGamepads().filter((gamepad) => gamepad !== null);
    const pressedKeys = gamepads.flatMap(listPressedKeys);
    const timestamp = Math.min(Math.max(0, ...gamepads.map((gamepad) => gamepad.timestamp)), performance.now());
    for (const name of new Set([...this.pressedKeys, ...pressedKeys])) {
      const isDown = pressedKeys.includes(name);
      if (isDown !== this.pressedKeys.includes(name)) this.game.exports.handleKey(this.game.createString(name), isDown, timestamp);
    }
    this.pressedKeys = pressedKeys;
  }
}
