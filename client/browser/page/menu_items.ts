// One HTML control for each kind of menu item.
import { createElement, setText } from "./dom.ts";
import { FIELD_KIND, ITEM_KIND, type MenuItem } from "./page_model.ts";

export interface ItemHandlers {
  /** `step` moves a choice by that many values; 0 activates the item. */
  activateItem(step: number): void;
  setText(text: string): void;
  chooseFile(file: File): void;
}

export interface ItemControl {
  element: HTMLElement;
  getFocusTarget(): HTMLElement;
  showItem(item: MenuItem): void;
}

/** Items with equal shapes can share a control, which keeps its focus and its caret. */
export function getItemShape(item: MenuItem): string {
  return JSON.stringify([item.kind, item.fieldKind, item.options, item.kind === ITEM_KIND.textField && item.label]);
}

function createButton(handlers: ItemHandlers): ItemControl {
  const label = createElement("span");
  const value = createElement("span", { className: "value" });
  const button = createElement("button", { onclick: () => handlers.activateItem(0) }, label, " ", value);
  return {
    element: button,
    getFocusTarget: () => button,
    showItem(item) {
      setText(label, item.label);
      setText(value, item.value);
      button.classList.toggle("primary", item.isPrimary);
    },
  };
}

function createToggle(handlers: ItemHandlers): ItemControl {
  const button = createButton(handlers);
  button.element.setAttribute("role", "switch");
  button.element.lastElementChild?.setAttribute("aria-hidden", "true");
  return {
    ...button,
    showItem(item) {
      button.showItem(item);
      button.element.setAttribute("aria-checked", String(item.value === "on"));
    },
  };
}

function createStepper(handlers: ItemHandlers): ItemControl {
  const button = createButton(handlers);
  button.element.setAttribute("aria-live", "polite");
  const [previous, next] = [-1, 1].map((step) =>
    createElement("button", { tabIndex: -1, onclick: () => handlers.activateItem(step) }, step < 0 ? "‹" : "›"));
  return {
    ...button,
    element: createElement("div", { className: "stepper" }, button.element, previous, next),
    showItem(item) {
      button.showItem(item);
      previous.setAttribute("aria-label", `${item.label}: previous`);
      next.setAttribute("aria-label", `${item.label}: next`);
    },
  };
}

function createRadioGroup(handlers: ItemHandlers, { label, options }: MenuItem, name: string): ItemControl {
  let checkedIndex = 0;
  const inputs = options.map((_option, index) =>
    createElement("input", { type: "radio", name, onchange: () => handlers.activateItem(index - checkedIndex) }));
  const labels = options.map((option, index) => createElement("label", {}, inputs[index], option));
  const group = createElement("div", { className: "options" }, ...labels);
  group.setAttribute("role", "radiogroup");
  group.setAttribute("aria-label", label || options.join(", "));
  return {
    element: group,
    getFocusTarget: () => inputs[checkedIndex],
    showItem(item) {
      checkedIndex = Math.max(item.options.indexOf(item.value), 0);
      inputs[checkedIndex].checked = true;
    },
  };
}

function createTextField(handlers: ItemHandlers, { label, fieldKind, maxLength }: MenuItem): ItemControl {
  const isPassword = fieldKind === FIELD_KIND.password;
  const input = createElement("input", {
    type: isPassword ? "password" : "text",
    autocomplete: (isPassword ? "current-password" : "off") as AutoFill,
    enterKeyHint: "go",
  });
  input.oninput = () => {
    // The `maxlength` attribute counts UTF-16 units, and the game counts code points.
    const codePoints = [...input.value];
    if (codePoints.length > maxLength) input.value = codePoints.slice(0, maxLength).join("");
    handlers.setText(input.value);
  };
  const form = createElement("form", {}, createElement("label", {}, label, input), createElement("button", {}, "OK"));
  form.onsubmit = (event) => {
    event.preventDefault();
    handlers.activateItem(0);
  };
  return {
    element: form,
    getFocusTarget: () => input,
    showItem({ value }) {
      // The model has only the length of a password.
      if (isPassword ? value === "" : value !== input.value) input.value = value;
    },
  };
}

function createFileField(handlers: ItemHandlers, { label }: MenuItem): ItemControl {
  const input = createElement("input", { type: "file" });
  input.onchange = () => {
    if (input.files?.length) handlers.chooseFile(input.files[0]);
    // Otherwise choosing the same file again would raise no event.
    input.value = "";
  };
  return { element: createElement("label", { className: "file" }, label, input), getFocusTarget: () => input, showItem() {} };
}

/** `name` is unique in the page. */
export function createItemControl(item: MenuItem, name: string, handlers: ItemHandlers): ItemControl {
  switch (item.kind) {
    case ITEM_KIND.toggle:
      return createToggle(handlers);
    case ITEM_KIND.choice:
      return item.options.length > 0 ? createRadioGroup(handlers, item, name) : createStepper(handlers);
    case ITEM_KIND.textField:
      return (item.fieldKind === FIELD_KIND.filePath ? createFileField : createTextField)(handlers, item);
    default:
      return createButton(handlers);
  }
}
