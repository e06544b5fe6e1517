import type { GameModule } from "./game_module.ts";

/** The values of `SocketEvent::Kind`. */
const EVENT_KIND = { open: 0, message: 1, close: 2 } as const;

/** The WebSockets of browser_transport.cpp. */
export class Sockets {
  /** Called after an event has been queued in the module. */
  onEvent: (isOpenEvent: boolean) => void = () => {};
  private readonly sockets = new Map<number, WebSocket>();
  private readonly game: GameModule;

  constructor(game: GameModule) {
    this.game = game;
  }

  openSocket(id: number): void {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/play`);
    const queueEvent = (kind: number, message: Uint8Array | null, event: Event): void => {
      this.game.exports.handleSocketEvent(id, kind, this.game.createString(message), event.timeStamp);
      this.onEvent(kind === EVENT_KIND.open);
    };
    socket.binaryType = "arraybuffer";
    socket.onopen = (event) => queueEvent(EVENT_KIND.open, null, event);
    socket.onmessage = (event) => queueEvent(EVENT_KIND.message, new Uint8Array(event.data), event);
    socket.onclose = (event) => queueEvent(EVENT_KIND.close, null, event);
    this.sockets.set(id, socket);
  }

  sendMessage(id: number, message: Uint8Array<ArrayBuffer>): void {
    const socket = this.sockets.get(id);
    if (socket?.readyState === WebSocket.OPEN) socket.send(message);
  }

  closeSocket(id: number): void {
    this.sockets.get(id)?.close();
    this.sockets.delete(id);
  }
}
