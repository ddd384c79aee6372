declare module "gifenc" {
  type Colours = number[][];
  interface FrameOptions {
    palette?: Colours;
    delay: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
  }
  const gifenc: {
    quantize(rgba: Uint8Array, most: number): Colours;
    applyPalette(rgba: Uint8Array, palette: Colours): Uint8Array;
    GIFEncoder(): {
      writeFrame(indices: Uint8Array, width: number, height: number, options: FrameOptions): void;
      finish(): void;
      bytes(): Uint8Array;
    };
  };
  export default gifenc;
}
