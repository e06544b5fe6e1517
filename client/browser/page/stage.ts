import { createElement } from "./dom.ts";
import type { GameModule } from "./game_module.ts";
import { formatColour, type QuadRenderer } from "./quad_layout.ts";
import { SoftwareRenderer } from "./software_renderer.ts";
import { WebGlRenderer } from "./webgl_renderer.ts";

/** An emulated GPU is slower than `SoftwareRenderer`. */
function hasGpu(): boolean {
  const gl = createElement("canvas").getContext("webgl2", { failIfMajorPerformanceCaveat: true });
  const information = gl?.getExtension("WEBGL_debug_renderer_info");
  const name = information ? gl?.getParameter(information.UNMASKED_RENDERER_WEBGL) : "";
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return gl !== null && !/swiftshader|llvmpipe/i.test(name);
}

/** The canvas of the race, with one pixel for each of the device's, and an overlay for text in the system's fonts. */
export class Stage {
  readonly renderer: QuadRenderer;
  private readonly canvas = createElement("canvas");
  private readonly overlay = createElement("canvas", { hidden: true });
  private readonly game: GameModule;
  private isBlank = true;

  constructor(container: HTMLElement, game: GameModule) {
    this.game = game;
    container.append(this.canvas, this.overlay);
    const gl = hasGpu() ? this.canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false }) : null;
    this.renderer = gl ? new WebGlRenderer(gl) : new SoftwareRenderer(this.canvas.getContext("2d", { alpha: false })!);
    // A phone discards the context of a page in the background. It is restored only if this event is cancelled.
    this.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    this.canvas.addEventListener("webglcontextrestored", () => (this.isBlank = true));
  }

  /** Call it once the game has started. */
  observeSize(): void {
    const observer = new ResizeObserver(([entry]) => this.resizeCanvas(entry));
    // Only this box reports a change of zoom or of monitor. Safari lacks it.
    const hasDevicePixelBox = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
    observer.observe(this.canvas, { box: hasDevicePixelBox ? "device-pixel-content-box" : "content-box" });
  }

  private resizeCanvas(entry: ResizeObserverEntry): void {
    // The exact size is wrong while a device is emulated.
    const chooseSize = (cssSize: number, exactSize = Infinity): number =>
      Math.abs(exactSize - cssSize * devicePixelRatio) <= 1 ? exactSize : Math.round(cssSize * devicePixelRatio);
    const exactBox = entry.devicePixelContentBoxSize?.[0];
    this.overlay.width = this.canvas.width = chooseSize(entry.contentRect.width, exactBox?.inlineSize);
    this.overlay.height = this.canvas.height = chooseSize(entry.contentRect.height, exactBox?.blockSize);
    this.isBlank = true;
    this.drawFrame();
  }

  drawFrame(): void {
    this.game.exports.drawFrame(this.canvas.width, this.canvas.height, devicePixelRatio, this.isBlank);
    this.isBlank = false;
  }

  drawQuads(quads: Uint8Array<ArrayBuffer>, background: number): void {
    this.renderer.drawQuads(quads, background);
    if (!this.overlay.hidden) this.overlay.getContext("2d")!.clearRect(0, 0, this.overlay.width, this.overlay.height);
    this.overlay.hidden = true;
  }

  drawText(text: string, x: number, baseline: number, fontSize: number, maxWidth: number, colour: number): void {
    const context = this.overlay.getContext("2d")!;
    this.overlay.hidden = false;
    context.font = `${fontSize}px monospace`;
    context.fillStyle = formatColour(colour);
    context.fillText(text, x, baseline, maxWidth);
  }
}
