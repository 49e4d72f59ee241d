import { KERNEL_HEX } from './bytes.generated.js';

/** As `animation/kernel/assembly/search.ts` has them. */
export const FEATURES = 28;
const LANES = 4;
const ROW_GROUP = (FEATURES + 1) * LANES;
const BOX_GROUP = (2 * FEATURES + 1) * LANES;
/** Rows in a box of each level. Frames that follow each other are alike, so boxes round runs of them are tight. */
const SPANS = [8, 32, 128];
const TOP_GROUP = LANES * SPANS[SPANS.length - 1];
/** In words. The kernel is built to leave the first kilobyte alone. */
const [LEVELS_AT, QUERY_AT, ROWS_AT] = [256, 272, 384];
const PAGE_WORDS = 16384;

interface Kernel {
  memory: WebAssembly.Memory;
  search(
    query: number,
    levels: number,
    topLevel: number,
    topGroups: number,
    styles: number,
    kinds: number,
    shunned: number,
    limit: number,
  ): number;
  bestCost(): number;
}

let compiled: WebAssembly.Module | undefined;

/** Rows of features with flags, and the exact search for the one nearest to a query. Its memory goes when it does. */
export class SearchIndex {
  /** The squared distance of the row that `search` last found. */
  cost = 0;
  private readonly kernel: Kernel;
  private readonly floats: Float32Array;
  private readonly words: Int32Array;
  private readonly topGroups: number;

  /** `write` fills in a row's features and returns its flags. A row with none is never found. */
  constructor(
    readonly size: number,
    write: (row: number, features: Float32Array) => number,
  ) {
    compiled ??= new WebAssembly.Module(
      Uint8Array.from(KERNEL_HEX.match(/../g)!, (pair) => parseInt(pair, 16)),
    );
    this.kernel = new WebAssembly.Instance(compiled).exports as unknown as Kernel;
    this.topGroups = Math.ceil(size / TOP_GROUP);
    const groups = (this.topGroups * TOP_GROUP) / LANES;
    const starts = [ROWS_AT, ROWS_AT + groups * ROW_GROUP];
    for (const span of SPANS) starts.push(starts[starts.length - 1] + (groups / span) * BOX_GROUP);
    const { memory } = this.kernel;
    memory.grow(Math.ceil(starts.pop()! / PAGE_WORDS));
    const floats = (this.floats = new Float32Array(memory.buffer));
    const words = (this.words = new Int32Array(memory.buffer));
    starts.forEach((start, level) => (words[LEVELS_AT + level] = 4 * start));

    const features = new Float32Array(FEATURES);
    for (let row = 0; row < size; row++) {
      const at = startOfRow(row);
      words[at + FEATURES * LANES] = write(row, features);
      for (let feature = 0; feature < FEATURES; feature++) floats[at + feature * LANES] = features[feature];
    }
    SPANS.forEach((span, level) => {
      for (let box = 0; box < (groups * LANES) / span; box++) {
        const at = starts[level + 1] + (box >> 2) * BOX_GROUP + (box & 3);
        if (level === 0) this.enclose(at, starts[0] + 2 * box * ROW_GROUP, 2, 1);
        else this.enclose(at, starts[level] + box * BOX_GROUP, 1, 2);
      }
    });
  }

  /** Writes a row's features to `out`, and returns its flags. */
  read(row: number, out: Float32Array): number {
    const at = startOfRow(row);
    for (let feature = 0; feature < FEATURES; feature++) out[feature] = this.floats[at + feature * LANES];
    return this.words[at + FEATURES * LANES];
  }

  /** The nearest row with one of `styles`, one of `kinds` and none of `shunned`, or -1 if none costs less than `limit`. */
  search(query: Float32Array, styles: number, kinds: number, shunned: number, limit: number): number {
    const { floats, kernel } = this;
    for (let at = 0; at < FEATURES * LANES; at++) floats[QUERY_AT + at] = query[at >> 2];
    const row = kernel.search(
      4 * QUERY_AT,
      4 * LEVELS_AT,
      SPANS.length,
      this.topGroups,
      styles,
      kinds,
      shunned,
      limit,
    );
    this.cost = kernel.bestCost();
    return row;
  }

  /** Fits the box at `box` round `groups` groups from `first` on, which have `vectors` for each feature. */
  private enclose(box: number, first: number, groups: number, vectors: number): void {
    const { floats, words } = this;
    const flagsAt = vectors * FEATURES * LANES;
    const greatestAt = (vectors - 1) * LANES;
    let flags = 0;
    for (let member = 0; member < groups * LANES; member++) {
      const at = first + (member >> 2) * (flagsAt + LANES) + (member & 3);
      if (words[at + flagsAt] === 0) continue;
      for (let feature = 0; feature < FEATURES; feature++) {
        const from = at + feature * vectors * LANES;
        const to = box + feature * 2 * LANES;
        if (flags === 0 || floats[from] < floats[to]) floats[to] = floats[from];
        if (flags === 0 || floats[from + greatestAt] > floats[to + LANES])
          floats[to + LANES] = floats[from + greatestAt];
      }
      flags |= words[at + flagsAt];
    }
    words[box + 2 * FEATURES * LANES] = flags;
  }
}

const startOfRow = (row: number): number => ROWS_AT + (row >> 2) * ROW_GROUP + (row & 3);
