import { COLOUR_OFFSET, QUAD_SIZE, SOURCE_OFFSET, type QuadRenderer } from "./quad_layout.ts";

const OPAQUE = 0xff000000;
/** A call of `fill` costs as much as storing this many pixels in a loop. */
const MIN_FILL_LENGTH = 48;
/** A shape is rectangles of equal texels, each as left, top, right, bottom and alpha. */
const SHAPE_STRIDE = 5;

/** For a browser with no GPU. The atlas is white, so a quad is one colour through a mask. */
export class SoftwareRenderer implements QuadRenderer {
  private readonly context: CanvasRenderingContext2D;
  private atlasAlpha = new Uint8Array();
  private atlasSideLength = 0;
  /** By the position of an atlas region, and then by its size. */
  private readonly shapes = new Map<number, Map<number, Int32Array>>();
  private image = new ImageData(1, 1);
  /** Little-endian RGBA. */
  private pixels = new Int32Array();
  private width = 0;
  private height = 0;

  constructor(context: CanvasRenderingContext2D) {
    this.context = context;
  }

  loadAtlas(pixels: Uint8Array<ArrayBuffer>, sideLength: number): void {
    if (this.atlasSideLength === 0) {
      this.atlasAlpha = new Uint8Array(sideLength * sideLength);
      for (let index = 0; index < this.atlasAlpha.length; ++index) this.atlasAlpha[index] = pixels[4 * index + 3];
    }
    this.atlasSideLength = sideLength;
    ({ width: this.width, height: this.height } = this.context.canvas);
    this.image = new ImageData(this.width, this.height);
    this.pixels = new Int32Array(this.image.data.buffer);
  }

  drawQuads(quads: Uint8Array<ArrayBuffer>, background: number): void {
    this.pixels.fill(OPAQUE | (background >> 16) | (background & 0xff00) | ((background & 0xff) << 16));
    const words = new Int32Array(quads.buffer, quads.byteOffset, quads.length / 4);
    for (let start = 0; start < words.length; start += QUAD_SIZE / 4) this.drawQuad(words, start);
    this.context.putImageData(this.image, 0, 0);
  }

  /** A pixel belongs to the texel under its centre. */
  private drawQuad(words: Int32Array, start: number): void {
    const source = start + SOURCE_OFFSET / 4;
    const shape = this.getShape(words[source], words[source + 1], words[source + 2], words[source + 3]);
    const x = words[start], y = words[start + 1];
    const scaleX = words[start + 2] / words[source + 2], scaleY = words[start + 3] / words[source + 3];
    const colour = words[start + COLOUR_OFFSET / 4];
    const weightScale = ((colour >>> 24) * 256) / (255 * 255);
    for (let index = 0; index < shape.length; index += SHAPE_STRIDE) {
      const left = Math.max(x + ((shape[index] * scaleX + 0.5) | 0), 0);
      const top = Math.max(y + ((shape[index + 1] * scaleY + 0.5) | 0), 0);
      const right = Math.min(x + ((shape[index + 2] * scaleX + 0.5) | 0), this.width);
      const bottom = Math.min(y + ((shape[index + 3] * scaleY + 0.5) | 0), this.height);
      const weight = (shape[index + 4] * weightScale + 0.5) | 0;
      if (left >= right || top >= bottom) continue;
      if (weight === 256) this.fillArea(left, top, right, bottom, colour);
      else this.blendArea(left, top, right, bottom, colour, weight);
    }
  }

  private getShape(x: number, y: number, width: number, height: number): Int32Array {
    const position = y * this.atlasSideLength + x, size = height * this.atlasSideLength + width;
    let shapesBySize = this.shapes.get(position);
    if (!shapesBySize) this.shapes.set(position, (shapesBySize = new Map<number, Int32Array>()));
    let shape = shapesBySize.get(size);
    if (!shape) shapesBySize.set(size, (shape = this.traceShape(position, width, height)));
    return shape;
  }

  /** Each run of equal texels extends an equal run in the row above, or starts a rectangle. */
  private traceShape(position: number, width: number, height: number): Int32Array {
    const rectangles: number[][] = [];
    for (let row = 0; row < height; ++row) {
      const texels = this.atlasAlpha.subarray(position + row * this.atlasSideLength);
      for (let left = 0, right = 1; left < width; left = right++) {
        const alpha = texels[left];
        while (right < width && texels[right] === alpha) ++right;
        if (alpha === 0) continue;
        const above = rectangles.findLast((area) =>
          area[3] === row && area[0] === left && area[2] === right && area[4] === alpha);
        if (above) ++above[3];
        else rectangles.push([left, row, right, row + 1, alpha]);
      }
    }
    return Int32Array.from(rectangles.flat());
  }

  private fillArea(left: number, top: number, right: number, bottom: number, colour: number): void {
    const { pixels, width } = this;
    const length = right - left;
    if (length === width) {
      pixels.fill(colour, top * width, bottom * width);
      return;
    }
    for (let first = top * width + left; first < bottom * width; first += width) {
      if (length >= MIN_FILL_LENGTH) pixels.fill(colour, first, first + length);
      else for (let index = first; index < first + length; ++index) pixels[index] = colour;
    }
  }

  /** `weight` is that of `colour`, from 0 to 256. */
  private blendArea(left: number, top: number, right: number, bottom: number, colour: number, weight: number): void {
    const { pixels, width } = this;
    const redBlue = Math.imul(colour & 0xff00ff, weight), green = Math.imul(colour & 0xff00, weight);
    // The scenery is flat, so the last result usually applies again. No pixel is 0, since all are opaque.
    let target = 0, result = 0;
    for (let first = top * width + left; first < bottom * width; first += width) {
      for (let index = first, end = first + right - left; index < end; ++index) {
        if (pixels[index] !== target) {
          target = pixels[index];
          result = OPAQUE | (((redBlue + Math.imul(target & 0xff00ff, 256 - weight)) >>> 8) & 0xff00ff) |
            (((green + Math.imul(target & 0xff00, 256 - weight)) >>> 8) & 0xff00);
        }
        pixels[index] = result;
      }
    }
  }
}
