import { createElement, setParagraphs, setText } from "./dom.ts";
import type { GameModule } from "./game_module.ts";
import { createItemControl, getItemShape, type ItemControl } from "./menu_items.ts";
import { ITEM_KIND, type Invitation, type Menu, type MenuItem, type TableRow } from "./page_model.ts";

/** Above the limit of any file that the game opens, so that the module still reports an oversized one. */
const MAX_FILE_READ_SIZE = 1 << 20;

function createQrCode({ qrSize, qrPath }: Invitation): Element {
  const namespace = "http://www.w3.org/2000/svg";
  const image = document.createElementNS(namespace, "svg");
  image.setAttribute("viewBox", `0 0 ${qrSize} ${qrSize}`);
  image.setAttribute("role", "img");
  image.setAttribute("aria-label", "QR code of the link");
  image.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", qrPath);
  return image;
}

function createInvitation(invitation: Invitation): Node[] {
  const link = createElement("code", {}, invitation.url);
  const copyLink = (): void => {
    getSelection()?.selectAllChildren(link);
    // The Clipboard API does not exist on a page served over plain HTTP.
    setText(button, document.execCommand("copy") ? "Copied" : "Copy it by hand");
  };
  const button = createElement("button", { onclick: copyLink }, "Copy the link");
  const caption = invitation.qrPath ? "Invite others with" : "On this computer, others can open";
  const text = createElement("div", {}, createElement("p", {}, `${caption} `, link), button);
  return invitation.qrPath ? [createQrCode(invitation), text] : [text];
}

function createTableRow(row: TableRow): HTMLElement {
  const cells = [row.place, row.name, row.detail].map((text) => createElement("td", {}, createElement("bdi", {}, text)));
  if (row.colour) {
    const colourKey = createElement("span", { className: "colour-key" });
    colourKey.style.background = row.colour;
    cells[1].prepend(colourKey);
  }
  return createElement("tr", { className: row.isHighlighted ? "highlighted" : "" }, ...cells);
}

/** Shows a `MenuModel` as HTML controls, and reports their use to the module. */
export class MenuPanel {
  private readonly title = createElement("h2", { id: "menu-title" });
  private readonly invitation = createElement("div", { className: "invitation" });
  private readonly paragraphs = createElement("div", { className: "paragraphs" });
  private readonly tableBody = createElement("tbody");
  private readonly itemList = createElement("div", { className: "items" });
  private readonly help = createElement("p", { id: "menu-help" });
  private readonly footer = createElement("div", { className: "footer" });
  private readonly controls: (ItemControl & { shape: string })[] = [];
  /** The JSON of what each part shows. */
  private readonly shownContent = new Map<HTMLElement, string>();
  private readonly container: HTMLElement;
  private readonly game: GameModule;
  private selectedControl: ItemControl | null = null;
  private chosenFile: Uint8Array | null = null;

  constructor(container: HTMLElement, game: GameModule) {
    this.container = container;
    this.game = game;
    this.paragraphs.setAttribute("aria-live", "polite");
    this.footer.setAttribute("role", "log");
    const table = createElement("div", { className: "table" }, createElement("table", {}, this.tableBody));
    container.append(this.title, this.invitation, this.paragraphs, table, this.itemList, this.help, this.footer);
  }

  /** Whether `target` is one of the menu's items, or a part of one. */
  containsItem(target: Node): boolean {
    return this.itemList.contains(target);
  }

  takeChosenFile(): Uint8Array | null {
    const file = this.chosenFile;
    this.chosenFile = null;
    return file;
  }

  showMenu(menu: Menu | null, isUsingTouch: boolean): void {
    this.container.hidden = menu === null;
    if (menu === null) {
      this.selectedControl = null;
      return;
    }
    if (this.title.textContent !== menu.title) this.container.scrollTop = 0;
    setText(this.title, menu.title);
    this.showPart(this.invitation, menu.invitation, (invitation) => (invitation ? createInvitation(invitation) : []));
    setParagraphs(this.paragraphs, menu.paragraphs);
    this.showPart(this.tableBody, menu.table, (rows) => rows.map(createTableRow));
    setParagraphs(this.footer, menu.footer);
    setText(this.help, menu.items[menu.selectedIndex].help);

    for (const control of this.controls.splice(menu.items.length)) control.element.remove();
    menu.items.forEach((item, index) => this.showItem(item, index));
    this.focusSelectedItem(menu, isUsingTouch);
  }

  private showPart<Content>(part: HTMLElement, content: Content, createNodes: (content: Content) => Node[]): void {
    const json = JSON.stringify(content);
    if (this.shownContent.get(part) !== json) part.replaceChildren(...createNodes(content));
    this.shownContent.set(part, json);
  }

  private showItem(item: MenuItem, index: number): void {
    const previous = this.controls.at(index);
    if (previous?.shape !== getItemShape(item)) {
      const control = { ...this.createControl(item, index), shape: getItemShape(item) };
      if (previous) previous.element.replaceWith(control.element);
      else this.itemList.append(control.element);
      this.controls[index] = control;
    }
    this.controls[index].showItem(item);
    if (item.help) this.controls[index].getFocusTarget().setAttribute("aria-description", item.help);
    else this.controls[index].getFocusTarget().removeAttribute("aria-description");
  }

  private createControl(item: MenuItem, index: number): ItemControl {
    const { game } = this;
    const activateItem = (step: number): void => game.exports.activateItem(index, step, performance.now());
    const setFieldText = (text: string): void => game.exports.setFieldText(index, game.createString(text));
    const control = createItemControl(item, `item-${index}`, {
      activateItem,
      setText: setFieldText,
      chooseFile: async (file) => {
        const content = await file.slice(0, MAX_FILE_READ_SIZE).arrayBuffer().catch(() => null);
        this.chosenFile = content && new Uint8Array(content);
        setFieldText(file.name);
        activateItem(0);
      },
    });
    control.element.addEventListener("focusin", () => game.exports.selectItem(index));
    return control;
  }

  /** The focus moves when the selection does. Otherwise it stays where the player has put it. */
  private focusSelectedItem(menu: Menu, isUsingTouch: boolean): void {
    const control = this.controls[menu.selectedIndex];
    const hasSelectionChanged = this.selectedControl !== control;
    this.selectedControl = control;
    const focused = document.activeElement;
    const isInsideControl = control.element.contains(focused);
    if (isInsideControl ? !focused?.matches("[type=radio]") : !hasSelectionChanged && focused !== document.body) return;
    // On a phone the focus raises a keyboard, which would hide the rest of a long menu.
    if (isUsingTouch && menu.items[menu.selectedIndex].kind === ITEM_KIND.textField && menu.items.length > 2) return;
    control.getFocusTarget().focus({ preventScroll: isUsingTouch });
  }
}
