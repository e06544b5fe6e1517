/** Web Storage, or memory for the life of the page if the browser blocks that. */
export class PageStorage {
  private readonly fallbackItems = new Map<string, string>();
  private readonly storage: Storage | null = null;

  /** With a `kind` of null, nothing is read from or written to the browser. */
  constructor(kind: "localStorage" | "sessionStorage" | null) {
    try {
      const storage = kind && window[kind];
      storage?.getItem("stampede");
      this.storage = storage;
    } catch {
      // A SecurityError: the player's settings block storage.
    }
  }

  get isPersistent(): boolean {
    return this.storage !== null;
  }

  loadItem(key: string): string | null {
    return this.fallbackItems.get(key) ?? this.storage?.getItem(key) ?? null;
  }

  /** Returns false if the storage is full. The item then lasts until the page closes. */
  saveItem(key: string, value: string): boolean {
    this.fallbackItems.set(key, value);
    try {
      this.storage?.setItem(key, value);
    } catch {
      return false;
    }
    if (this.storage) this.fallbackItems.delete(key);
    return true;
  }
}
