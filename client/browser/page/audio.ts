/** Plays the module's sounds. A browser allows that only after the player has pressed something. */
export class AudioPlayer {
  private context: AudioContext | null = null;
  /** By the address of the samples, which the module keeps. */
  private readonly buffers = new Map<number, AudioBuffer>();

  enableOnInput(): void {
    const enableAudio = (): void => {
      this.context ??= new AudioContext();
      if (this.context.state !== "running") void this.context.resume();
    };
    // A touch counts as a press only when it ends.
    for (const type of ["keydown", "pointerup"]) addEventListener(type, enableAudio, { capture: true });
  }

  /** `volume` is from 0 to 100. */
  playSamples(samples: Int16Array, sampleRate: number, volume: number): void {
    if (this.context?.state !== "running" || document.hidden) return;
    let buffer = this.buffers.get(samples.byteOffset);
    if (!buffer) {
      buffer = new AudioBuffer({ length: samples.length, sampleRate });
      buffer.copyToChannel(Float32Array.from(samples, (sample) => sample / 0x8000), 0);
      this.buffers.set(samples.byteOffset, buffer);
    }
    const source = new AudioBufferSourceNode(this.context, { buffer });
    source.connect(new GainNode(this.context, { gain: volume / 100 })).connect(this.context.destination);
    source.start();
  }
}
