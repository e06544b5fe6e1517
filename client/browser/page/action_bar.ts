import { createElement, setText } from "./dom.ts";
import type { GameModule } from "./game_module.ts";
import type { ActionButton } from "./page_model.ts";

/** Makes the children of `container` one button for each of `actions`. A button that stays keeps its focus. */
export function showActionButtons(container: HTMLElement, actions: ActionButton[], game: GameModule): void {
  while (container.children.length > actions.length) container.lastElementChild?.remove();
  actions.forEach(({ action, label }, index) => {
    const button = container.querySelectorAll("button")[index] ?? container.appendChild(createElement("button"));
    setText(button, label);
    button.onclick = () => game.exports.performAction(action, performance.now());
  });
}
