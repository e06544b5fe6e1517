// The start-up steps that every page shares.
import type { GameModule } from "./game_module.ts";
import { createHostImports, type Host } from "./imports.ts";

/** `root` has the game's version as `data-version`. Throws an Error with a message for the player. */
export async function loadGame(game: GameModule, root: HTMLElement, host: Host): Promise<void> {
  if (typeof WebAssembly !== "object") {
    throw new Error("This browser has no WebAssembly, which the game needs. Turn it on, or use a current Firefox, Chrome, Edge or Safari.");
  }
  try {
    await game.loadModule(`/assets/game.wasm?v=${root.dataset.version}`, createHostImports(game, host));
  } catch (error) {
    const message = error instanceof WebAssembly.CompileError
      ? "This browser's WebAssembly is too old for the game, or is blocked. Use a current Firefox, Chrome, Edge or Safari."
      : "The game could not be loaded from the server. Check your connection, and reload the page.";
    throw new Error(message, { cause: error });
  }
}

/** `options` has values of `PageOptions`. */
export function startGame(game: GameModule, options: Record<string, string> = {}): void {
  const prefersReducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const values = { ...options, origin: location.origin, reduced_motion: prefersReducedMotion ? "on" : "" };
  for (const [name, value] of Object.entries(values)) game.exports.setOption(game.createString(name), game.createString(value));
  game.throwIfFailed(game.exports.startGame(performance.now()));
}
