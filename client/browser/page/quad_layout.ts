// The memory layout of `DrawList::Quad`: two rectangles of four 32-bit integers each, and then RGBA bytes.
export const QUAD_SIZE = 36;
export const DESTINATION_OFFSET = 0;
export const SOURCE_OFFSET = 16;
export const COLOUR_OFFSET = 32;

/** Draws a `DrawList` on a canvas. */
export interface QuadRenderer {
  loadAtlas(pixels: Uint8Array<ArrayBuffer>, sideLength: number): void;
  /** `background` is 0xRRGGBB. */
  drawQuads(quads: Uint8Array<ArrayBuffer>, background: number): void;
}

/** `rgba` is 0xRRGGBBAA. */
export function formatColour(rgba: number): string {
  return `#${(rgba >>> 0).toString(16).padStart(8, "0")}`;
}
