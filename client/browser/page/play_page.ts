// The page at /play.
import { showActionButtons } from "./action_bar.ts";
import { AudioPlayer } from "./audio.ts";
import { getElement, setParagraphs, setText, showStatus } from "./dom.ts";
import { startFrameLoop } from "./frame_loop.ts";
import { GameModule } from "./game_module.ts";
import { GamepadInput } from "./gamepad_input.ts";
import { listenToKeyboard } from "./keyboard_input.ts";
import { MenuPanel } from "./menu_panel.ts";
import { PageAddress } from "./page_address.ts";
import type { PageModel } from "./page_model.ts";
import { listenToPointers } from "./pointer_input.ts";
import { Sockets } from "./sockets.ts";
import { Stage } from "./stage.ts";
import { loadGame, startGame } from "./startup.ts";
import { PageStorage } from "./storage.ts";
import { VersionCheck } from "./version_check.ts";

/** A hidden page gets no frames. The browser may slow this timer to 1 s, which still holds the seat. */
const HIDDEN_UPDATE_INTERVAL_MS = 100;
const STORAGE_WARNING =
  "This browser blocks storage, so your records will not stay yours after you leave, unless you export your key under Settings.";

export class PlayPage {
  private readonly game = new GameModule();
  private readonly stage = new Stage(getElement("stage"), this.game);
  private readonly menuPanel = new MenuPanel(getElement("menu"), this.game);
  private readonly storage = new PageStorage("localStorage");
  private readonly sockets = new Sockets(this.game);
  private readonly audio = new AudioPlayer();
  private readonly address = new PageAddress();
  private readonly root = getElement("game");
  private readonly versionCheck = new VersionCheck(this.root.dataset.version!, new PageStorage("sessionStorage"));
  private model: PageModel | null = null;
  private isUsingTouch = false;

  async startPage(): Promise<void> {
    const { game, stage, storage, sockets, audio } = this;
    showStatus("Loading…");
    void this.versionCheck.fetchServerVersion();
    await loadGame(game, this.root, {
      stage, storage, sockets, audio,
      takeChosenFile: () => this.menuPanel.takeChosenFile(),
      showPageModel: (model) => this.showPageModel(model),
    });
    startGame(game, this.address.readOptions());
    showStatus("");
    this.listenToInput();
    this.listenToNetwork();
    game.exports.update(performance.now());
    stage.observeSize();

    const gamepads = new GamepadInput(game);
    startFrameLoop((timestamp) => {
      gamepads.pollGamepads();
      game.exports.update(timestamp);
      stage.drawFrame();
    });
  }

  private listenToInput(): void {
    this.setUsingTouch(matchMedia("(pointer: coarse)").matches);
    addEventListener("pointerdown", (event) => this.setUsingTouch(event.pointerType !== "mouse"), { capture: true });
    listenToKeyboard(this.game, (name, target) => this.isGameKey(name, target));
    // A menu must follow a key at once, or the next key of a fast typist would reach the previous control.
    addEventListener("keydown", (event) => this.model?.isRacing || this.game.exports.update(event.timeStamp));
    listenToPointers(getElement("stage"), this.game, () => !this.model?.menu);
    this.audio.enableOnInput();
  }

  private setUsingTouch(isUsingTouch: boolean): void {
    this.isUsingTouch = isUsingTouch;
    this.game.exports.setUsingTouch(isUsingTouch);
  }

  /** The browser keeps the keys that edit text, move the focus, or press a control that is not a menu item. */
  private isGameKey(name: string, target: HTMLElement): boolean {
    if (this.model?.isCapturingKey) return true;
    if (name === "Tab" || /^F\d/.test(name)) return false;
    if (target.closest("form, .file")) return ["Escape", "Up", "Down"].includes(name);
    this.setUsingTouch(false);
    const isOtherButton = target.matches("button") && !this.menuPanel.containsItem(target);
    return !(isOtherButton && (name === "Enter" || (name === "Space" && Boolean(this.model?.menu))));
  }

  private listenToNetwork(): void {
    const { exports } = this.game;
    const updateNow = (): void => exports.update(performance.now());
    this.sockets.onEvent = (isOpenEvent) => {
      if (isOpenEvent) void this.versionCheck.fetchServerVersion();
      // In a run a message waits for the frame, by when every earlier key has been delivered.
      if (document.hidden || !this.model?.isRacing) updateNow();
    };
    setInterval(() => document.hidden && updateNow(), HIDDEN_UPDATE_INTERVAL_MS);
    addEventListener("online", () => exports.handleNetworkReturn());
    document.addEventListener("visibilitychange", (event) =>
      document.hidden ? exports.handleFocusLoss(event.timeStamp) : exports.handleNetworkReturn());
  }

  private showPageModel(model: PageModel): void {
    this.model = model;
    this.menuPanel.showMenu(model.menu, this.isUsingTouch);
    showActionButtons(getElement("actions"), model.actions, this.game);
    setText(getElement("hint"), model.hint);
    const storageWarning = model.menu && !this.storage.isPersistent ? STORAGE_WARNING : "";
    setText(getElement("notice"), model.notice || storageWarning);
    setText(getElement("announcement"), model.announcement);
    setParagraphs(getElement("chat"), model.chat);
    this.address.followLobby(model);
    this.versionCheck.setRacing(model.isRacing);
  }
}
