import crc32 from "crc-32";
import type { Picture } from "../../lab/export/svg.tsx";

const DOTS_PER_INCH = 300;
/** The signature and the IHDR chunk, which must come first. */
const HEADER_BYTES = 33;

const bigEndian = (value: number): number[] => [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);

function chunk(type: string, data: ArrayLike<number>): Uint8Array<ArrayBuffer> {
  const body = Uint8Array.from([...new TextEncoder().encode(type), ...Array.from(data)]);
  return Uint8Array.from([...bigEndian(data.length), ...body, ...bigEndian(crc32.buf(body))]);
}

/** The picture at print resolution, which the file records along with the link. */
export async function pngOf({ svg, width, height }: Picture, link: string | undefined): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(Math.round(width * DOTS_PER_INCH), Math.round(height * DOTS_PER_INCH));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const plain = await canvas.convertToBlob();

  const dotsPerMetre = bigEndian(Math.round(DOTS_PER_INCH / 0.0254));
  const chunks = [
    chunk("pHYs", [...dotsPerMetre, ...dotsPerMetre, 1]),
    ...(link ? [chunk("tEXt", new TextEncoder().encode(`Source\0${link}`))] : []),
  ];
  return new Blob([plain.slice(0, HEADER_BYTES), ...chunks, plain.slice(HEADER_BYTES)], { type: "image/png" });
}
