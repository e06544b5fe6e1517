import { COLOUR_OFFSET, DESTINATION_OFFSET, QUAD_SIZE, SOURCE_OFFSET, type QuadRenderer } from "./quad_layout.ts";

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec4 destination;
layout(location = 1) in vec4 source;
layout(location = 2) in vec4 colour;
uniform vec2 canvasSize;
out vec2 texel;
flat out vec4 texelBounds;
flat out vec4 tint;
void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  vec2 position = (destination.xy + corner * destination.zw) / canvasSize;
  gl_Position = vec4(2.0 * position.x - 1.0, 1.0 - 2.0 * position.y, 0, 1);
  texel = source.xy + corner * source.zw;
  texelBounds = vec4(source.xy, source.xy + source.zw - 1.0);
  tint = colour;
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform sampler2D atlas;
in vec2 texel;
flat in vec4 texelBounds;
flat in vec4 tint;
out vec4 result;
void main() {
  result = tint * texelFetch(atlas, ivec2(clamp(texel, texelBounds.xy, texelBounds.zw)), 0);
}`;

/** Draws a whole frame with one instanced call, straight from the module's memory. */
export class WebGlRenderer implements QuadRenderer {
  private readonly gl: WebGL2RenderingContext;
  private program: WebGLProgram | null = null;
  private canvasSizeLocation: WebGLUniformLocation | null = null;

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
  }

  loadAtlas(pixels: Uint8Array<ArrayBuffer>, sideLength: number): void {
    const gl = this.gl;
    // The program does not survive the loss of the context.
    if (gl.isContextLost() || gl.isProgram(this.program)) return;
    this.createProgram();
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, sideLength, sideLength, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.enable(gl.BLEND);
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);

    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    [DESTINATION_OFFSET, SOURCE_OFFSET, COLOUR_OFFSET].forEach((offset, location) => {
      const isColour = offset === COLOUR_OFFSET;
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, 4, isColour ? gl.UNSIGNED_BYTE : gl.INT, isColour, QUAD_SIZE, offset);
      gl.vertexAttribDivisor(location, 1);
    });
  }

  private createProgram(): void {
    const gl = this.gl;
    this.program = gl.createProgram();
    for (const [type, source] of [[gl.VERTEX_SHADER, VERTEX_SHADER], [gl.FRAGMENT_SHADER, FRAGMENT_SHADER]] as const) {
      const shader = gl.createShader(type)!;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
    }
    gl.linkProgram(this.program);
    gl.useProgram(this.program);
    this.canvasSizeLocation = gl.getUniformLocation(this.program, "canvasSize");
  }

  drawQuads(quads: Uint8Array<ArrayBuffer>, background: number): void {
    const gl = this.gl;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.uniform2f(this.canvasSizeLocation, gl.canvas.width, gl.canvas.height);
    gl.clearColor((background >> 16) / 255, ((background >> 8) & 255) / 255, (background & 255) / 255, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.bufferData(gl.ARRAY_BUFFER, quads, gl.STREAM_DRAW);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, quads.length / QUAD_SIZE);
  }
}
