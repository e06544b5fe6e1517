// The JSON of page_model.hpp.

/** The values of `MenuItemKind`. */
export const ITEM_KIND = { button: 0, choice: 1, toggle: 2, textField: 3 } as const;
/** The values of `TextFieldKind`. */
export const FIELD_KIND = { text: 0, password: 1, filePath: 2 } as const;

export interface MenuItem {
  kind: number;
  fieldKind: number;
  label: string;
  value: string;
  options: string[];
  maxLength: number;
  help: string;
  isPrimary: boolean;
}

export interface TableRow {
  place: string;
  name: string;
  detail: string;
  isHighlighted: boolean;
  /** The runner's CSS colour, or empty. */
  colour: string;
}

export interface Invitation {
  url: string;
  qrSize: number;
  /** Empty if only this computer can open `url`. */
  qrPath: string;
}

export interface Menu {
  title: string;
  invitation: Invitation | null;
  paragraphs: string[];
  table: TableRow[];
  items: MenuItem[];
  selectedIndex: number;
  footer: string[];
}

export interface ActionButton {
  action: number;
  name: string;
  label: string;
}

export interface PageModel {
  menu: Menu | null;
  actions: ActionButton[];
  hint: string;
  notice: string;
  announcement: string;
  chat: string[];
  lobbyCode: string;
  rejoinRequest: string;
  isRacing: boolean;
  isCapturingKey: boolean;
}
