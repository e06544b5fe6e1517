// Loads the WebAssembly module, and moves text and bytes across its boundary.

/** The address of a `std::string` in the module, or 0 for none. The module destroys it. */
export type StringHandle = number;
/** The address of a zero-terminated message, or 0 for success. */
type ErrorText = number;

/** exports.cpp documents these. */
export interface GameExports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  createString(size: number): StringHandle;
  getStringData(text: StringHandle): number;
  setOption(name: StringHandle, value: StringHandle): void;
  addReplay(name: StringHandle, fileHex: StringHandle): ErrorText;
  startGame(timestamp: number): ErrorText;
  update(timestamp: number): void;
  drawFrame(width: number, height: number, pixelRatio: number, isCanvasBlank: boolean): void;
  getPlaybackProgress(): number;
  handleSocketEvent(id: number, kind: number, message: StringHandle, timestamp: number): void;
  handleNetworkReturn(): void;
  handleKey(name: StringHandle, isDown: boolean, timestamp: number): number;
  setUsingTouch(isUsingTouch: boolean): void;
  handleFocusLoss(timestamp: number): void;
  performAction(action: number, timestamp: number): void;
  selectItem(index: number): void;
  activateItem(index: number, step: number, timestamp: number): void;
  setFieldText(index: number, text: StringHandle): void;
  seekTimeline(fraction: number): void;
}

const WASI_NOT_SUPPORTED = 52;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export class GameModule {
  /** Set by `loadModule`. */
  exports!: GameExports;

  /** `hostImports` has the functions of host.hpp. */
  async loadModule(url: string, hostImports: WebAssembly.ModuleImports): Promise<void> {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const { instance } = await WebAssembly.instantiateStreaming(response, {
      host: hostImports,
      wasi_snapshot_preview1: this.createWasiImports(),
    });
    this.exports = instance.exports as unknown as GameExports;
    this.exports._initialize();
  }

  /** The C library links some system calls. It only ever writes the message of a failed assertion. */
  private createWasiImports(): WebAssembly.ModuleImports {
    const implemented: Record<string, (...parameters: number[]) => number> = {
      fd_write: (_descriptor, vectors, vectorCount, writtenAddress) => {
        const words = new Uint32Array(this.exports.memory.buffer);
        let totalSize = 0;
        for (let index = 0; index < vectorCount; ++index) {
          const size = words[vectors / 4 + 2 * index + 1];
          if (size > 0) console.error(this.readText(words[vectors / 4 + 2 * index], size));
          totalSize += size;
        }
        words[writtenAddress / 4] = totalSize;
        return 0;
      },
      environ_sizes_get: (countAddress, sizeAddress) => {
        const words = new Uint32Array(this.exports.memory.buffer);
        words[countAddress / 4] = words[sizeAddress / 4] = 0;
        return 0;
      },
    };
    return new Proxy(implemented, { get: (target, name: string) => target[name] ?? (() => WASI_NOT_SUPPORTED) });
  }

  /** A view that is valid until the next call into the module. */
  viewBytes(address: number, size: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.exports.memory.buffer, address, size);
  }

  readText(address: number, size: number): string {
    return decoder.decode(this.viewBytes(address, size));
  }

  createString(content: string | Uint8Array | null): StringHandle {
    if (content === null) return 0;
    const bytes = typeof content === "string" ? encoder.encode(content) : content;
    const handle = this.exports.createString(bytes.length);
    this.viewBytes(this.exports.getStringData(handle), bytes.length).set(bytes);
    return handle;
  }

  throwIfFailed(errorText: ErrorText): void {
    if (errorText === 0) return;
    const end = new Uint8Array(this.exports.memory.buffer).indexOf(0, errorText);
    throw new Error(this.readText(errorText, end - errorText));
  }
}
