// The functions of host.hpp.
import nacl from "tweetnacl";

import type { AudioPlayer } from "./audio.ts";
import { createElement } from "./dom.ts";
import type { GameModule } from "./game_module.ts";
import type { PageModel } from "./page_model.ts";
import { QUAD_SIZE } from "./quad_layout.ts";
import type { Sockets } from "./sockets.ts";
import type { Stage } from "./stage.ts";
import type { PageStorage } from "./storage.ts";
import { getCharacterProperties, TEXT_CONVERSIONS } from "./unicode.ts";

/** What differs between the game's page and a run's. */
export interface Host {
  stage: Stage;
  storage: PageStorage;
  sockets?: Sockets;
  audio?: AudioPlayer;
  takeChosenFile?(): Uint8Array | null;
  showPageModel(model: PageModel): void;
}

function downloadFile(name: string, content: Uint8Array<ArrayBuffer>): void {
  const url = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  createElement("a", { href: url, download: name }).click();
  // The download starts asynchronously.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

function splitUrl(text: string): string | null {
  try {
    // Older browsers parse a host only after a scheme that they know. They refuse to connect to this one's port.
    const url = new URL(text.replace(/^stampede:/, "ftp:"));
    const pathSegments = url.pathname.split("/").slice(1).map(decodeURIComponent);
    return [url.protocol.slice(0, -1), url.hostname.replace(/[[\]]/g, ""), url.port, ...pathSegments].join("\n");
  } catch {
    return null;
  }
}

export function createHostImports(game: GameModule, host: Host): WebAssembly.ModuleImports {
  const imports: Record<string, (...parameters: number[]) => unknown> = {
    convertText: (conversion, text, size) => game.createString(TEXT_CONVERSIONS[conversion](game.readText(text, size))),
    getCharacterProperties,
    splitUrl: (text, size) => game.createString(splitUrl(game.readText(text, size))),

    fillRandom: (bytes, size) => crypto.getRandomValues(game.viewBytes(bytes, size)),
    derivePublicKey: (secret) =>
      game.createString(nacl.sign.keyPair.fromSeed(game.viewBytes(secret, nacl.sign.seedLength)).publicKey),
    signMessage: (keyPair, message, size) =>
      game.createString(nacl.sign.detached(game.viewBytes(message, size), game.viewBytes(keyPair, nacl.sign.secretKeyLength))),

    loadItem: (key, size) => game.createString(host.storage.loadItem(game.readText(key, size))),
    saveItem: (key, keySize, value, valueSize) =>
      host.storage.saveItem(game.readText(key, keySize), game.readText(value, valueSize)),
    takeChosenFile: () => game.createString(host.takeChosenFile?.() ?? null),
    downloadFile: (name, nameSize, content, size) =>
      downloadFile(game.readText(name, nameSize), game.viewBytes(content, size)),

    openSocket: (id) => host.sockets?.openSocket(id),
    sendMessage: (id, bytes, size) => host.sockets?.sendMessage(id, game.viewBytes(bytes, size)),
    closeSocket: (id) => host.sockets?.closeSocket(id),
    navigateTo: (url, size) => location.assign(game.readText(url, size)),

    showPageModel: (json, size) => {
      const model = JSON.parse(game.readText(json, size));
      // A change of focus calls back into the module, which must have returned by then.
      queueMicrotask(() => host.showPageModel(model));
    },
    loadAtlas: (pixels, side) => host.stage.renderer.loadAtlas(game.viewBytes(pixels, 4 * side * side), side),
    drawQuads: (quads, count, background) => host.stage.drawQuads(game.viewBytes(quads, count * QUAD_SIZE), background),
    drawText: (text, size, x, baseline, fontSize, maxWidth, colour) =>
      host.stage.drawText(game.readText(text, size), x, baseline, fontSize, maxWidth, colour),
    playSamples: (samples, count, sampleRate, volume) =>
      host.audio?.playSamples(new Int16Array(game.exports.memory.buffer, samples, count), sampleRate, volume),
  };
  return imports;
}
