import type { PageStorage } from "./storage.ts";

const RELOAD_KEY = "stampede/reloaded-for";

/** Reloads a page that is older than its server's game, once the player is not in a run. */
export class VersionCheck {
  private readonly pageVersion: string;
  private readonly tabStorage: PageStorage;
  private serverVersion: string;
  private isRacing = false;

  constructor(pageVersion: string, tabStorage: PageStorage) {
    this.serverVersion = this.pageVersion = pageVersion;
    this.tabStorage = tabStorage;
  }

  async fetchServerVersion(): Promise<void> {
    try {
      const response = await fetch("/assets/game-version", { cache: "no-store" });
      if (response.ok) this.serverVersion = await response.text();
    } catch {
      // The next connection checks again.
    }
    this.reloadIfStale();
  }

  setRacing(isRacing: boolean): void {
    this.isRacing = isRacing;
    this.reloadIfStale();
  }

  private reloadIfStale(): void {
    if (this.serverVersion === this.pageVersion || this.isRacing) return;
    // A cache that keeps serving the old page must not cause a loop.
    const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    const mayHaveReloaded = !this.tabStorage.isPersistent && navigation?.type === "reload";
    if (mayHaveReloaded || this.tabStorage.loadItem(RELOAD_KEY) === this.serverVersion) return;
    this.tabStorage.saveItem(RELOAD_KEY, this.serverVersion);
    location.reload();
  }
}
