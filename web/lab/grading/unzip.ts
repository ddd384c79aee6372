// The files of a ZIP. Each pass reads its whole directory, so they are unpacked many at a time.
import { strFromU8, type UnzipFileFilter, type Unzipped, unzipSync } from "fflate";

interface Packed {
  name: string;
  size: number;
  /** In the ZIP's directory. */
  place: number;
}

const BATCH_BYTES = 32_000_000;
const BATCH_FILES = 1000;
/** Each damaged file costs a pass. */
const MOST_DAMAGED = 50;

/** Many programs write names in UTF-8 without saying so. */
const unzip = (data: Uint8Array, filter: UnzipFileFilter): Unzipped =>
  unzipSync(data, { filter, filenameDecoder: (name) => strFromU8(name) });

class Unpacker {
  private batch = new Map<Packed, Uint8Array | undefined>();
  private readonly damaged = new Set<Packed>();

  constructor(
    private readonly data: Uint8Array,
    private readonly files: Packed[],
  ) {}

  read(file: Packed): Uint8Array {
    while (!this.batch.has(file)) {
      if (this.damaged.has(file) || this.damaged.size >= MOST_DAMAGED)
        throw new Error("its ZIP is damaged, has a password, or is compressed in an unusual way");
      this.unpackFrom(file);
    }
    return this.batch.get(file) as Uint8Array;
  }

  private unpackFrom(first: Packed): void {
    const start = this.files.indexOf(first);
    const wanted = new Map<number, Packed>();
    let bytes = 0;
    for (const [at, file] of this.files.slice(start, start + BATCH_FILES).entries()) {
      bytes += file.size;
      // Files come back by name, so a second one of the same name waits for the next pass.
      if (at > 0 && (bytes > BATCH_BYTES || file.name === this.files[start + at - 1]?.name)) break;
      if (!this.damaged.has(file)) wanted.set(file.place, file);
    }
    let place = 0;
    let latest = first;
    try {
      const unpacked = unzip(this.data, () => {
        latest = wanted.get(place) ?? latest;
        return wanted.has(place++);
      });
      this.batch = new Map([...wanted.values()].map((file) => [file, unpacked[file.name]]));
    } catch {
      this.damaged.add(latest);
    }
  }
}

/** By name, which is the order to read them in. Those over `mostBytes` must not be read. Undefined if it is no ZIP. */
export function filesInZip(
  data: Uint8Array,
  mostBytes: number,
): { name: string; size: number; read(): Promise<Uint8Array> }[] | undefined {
  const files: Packed[] = [];
  try {
    unzip(data, ({ name, size, originalSize }) => {
      files.push({ name, size: Math.max(size, originalSize), place: files.length });
      return false;
    });
  } catch {
    return undefined;
  }
  files.sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
  const unpacker = new Unpacker(
    data,
    files.filter(({ size }) => size <= mostBytes),
  );
  // Some Windows programs put backslashes between folders.
  return files.map((file) => ({
    name: file.name.replaceAll("\\", "/"),
    size: file.size,
    read: async () => unpacker.read(file),
  }));
}
