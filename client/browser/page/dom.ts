// Helpers that build the page from text, never from markup.

export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function getElement(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no element #${id}`);
  return element;
}

/** An unchanged text is not written, since a screen reader would announce it again. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Makes `container` a paragraph for each of `lines`. Those that it has already stay, and are not announced again. */
export function setParagraphs(container: Element, lines: string[]): void {
  let next = container.firstElementChild;
  for (const line of lines.filter((text) => text !== "")) {
    let match = next;
    while (match && match.textContent !== line) match = match.nextElementSibling;
    if (!match) {
      container.insertBefore(createElement("p", {}, line), next);
      continue;
    }
    while (next !== match) next = removeElement(next!);
    next = match.nextElementSibling;
  }
  while (next) next = removeElement(next);
}

/** Returns the element that followed. */
function removeElement(element: Element): Element | null {
  const next = element.nextElementSibling;
  element.remove();
  return next;
}

/** Shows `message` in the page's status line, or hides that if it is empty. */
export function showStatus(message: string): void {
  const status = getElement("status");
  setText(status, message);
  status.hidden = message === "";
}
