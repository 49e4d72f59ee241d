import { Allocator } from './allocator.js';
import { getKernel } from './kernel.js';

const PAGE_BYTES = 65536;
const CACHE_LINE_BYTES = 64;

interface Span {
  start: number;
  end: number;
}

/** Address 0 stands for "none". */
const allocator = /* @__PURE__ */ new Allocator(1024);
const NO_VIEW = /* @__PURE__ */ new Float32Array(0);
let collected: FinalizationRegistry<Span> | undefined;

function take(bytes: number): Span {
  const { memory } = getKernel();
  const start = allocator.take(bytes);
  const span = { start, end: start + bytes };
  const missing = span.end - memory.buffer.byteLength;
  try {
    // Growing by a quarter at least keeps it rare: it detaches every view.
    if (missing > 0) memory.grow(Math.ceil(Math.max(missing, memory.buffer.byteLength / 4) / PAGE_BYTES));
  } catch (error) {
    giveBack(span);
    throw error;
  }
  return span;
}

function giveBack({ start, end }: Span): void {
  allocator.giveBack(start, end);
}

/** Zeroed memory that the kernel can address. It is freed when the block is collected. */
export class Block {
  readonly address: number;
  private readonly span: Span;
  private view: Float32Array = NO_VIEW;

  /** @param length In 32-bit words. */
  constructor(readonly length: number) {
    this.span = take(Math.max(1, Math.ceil((length * 4) / CACHE_LINE_BYTES)) * CACHE_LINE_BYTES);
    this.address = this.span.start;
    (collected ??= new FinalizationRegistry(giveBack)).register(this, this.span, this);
    this.floats.fill(0);
  }

  static ofFloats(values: ArrayLike<number>): Block {
    const block = new Block(values.length);
    block.floats.set(values);
    return block;
  }

  static ofIntegers(values: ArrayLike<number>): Block {
    const block = new Block(values.length);
    block.integers.set(values);
    return block;
  }

  static ofDoubles(values: ArrayLike<number>): Block {
    const block = new Block(values.length * 2);
    new Float64Array(getKernel().memory.buffer, block.address, values.length).set(values);
    return block;
  }

  /** Do not keep this across the making of another block, which may move the memory. */
  get floats(): Float32Array {
    if (this.view.length === 0)
      this.view = new Float32Array(getKernel().memory.buffer, this.address, this.length);
    return this.view;
  }

  get integers(): Int32Array {
    return new Int32Array(getKernel().memory.buffer, this.address, this.length);
  }

  /** Frees a temporary block now. It must not be used again. */
  free(): void {
    if (collected?.unregister(this)) giveBack(this.span);
  }
}
