import type { PageModel } from "./page_model.ts";

const QUERY_OPTIONS = ["name", "mode", "difficulty", "seed", "ghost"];

/** Reads the game's options from the page's address, and keeps that address leading back to the player's lobby. */
export class PageAddress {
  private hasBeenInLobby = false;

  /** The values of `PageOptions`. */
  readOptions(): Record<string, string> {
    const query = new URLSearchParams(location.search);
    const options = Object.fromEntries(QUERY_OPTIONS.map((name) => [name, query.get(name) ?? ""]));
    options.page = location.pathname.split("/")[1] ?? "";
    options.code = decodeURIComponent(location.pathname.split("/")[2] ?? "");
    // A history entry keeps its state through a reload, and a new link starts without one.
    options.rejoin = history.state?.rejoinRequest ?? "";
    return options;
  }

  followLobby({ lobbyCode, rejoinRequest }: PageModel): void {
    this.hasBeenInLobby ||= rejoinRequest !== "";
    const path = lobbyCode ? `/play/${lobbyCode}` : "/play";
    const isCurrent = location.pathname + location.search === path && history.state?.rejoinRequest === rejoinRequest;
    if (this.hasBeenInLobby && !isCurrent) history.replaceState({ rejoinRequest }, "", path);
  }
}
