// Runs one benchmark in this page, when `chromium.ts` asks.
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { watchWasmMemory } from '../../support/wasm-memory.js';
import type { Host } from './host.js';

declare const inspect: Host['inspect'];

const wasmBytes = watchWasmMemory();
const benchmarks = import.meta.glob(['../*.bench.ts', '!../size.bench.ts'], { import: 'default' });

async function heldBytes() {
  for (let pass = 0; pass < 3; pass++) await inspect('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await inspect('Runtime.getHeapUsage');
  return usedSize + backingStorageSize + wasmBytes();
}

Object.assign(window, {
  async runBenchmark(name: string, files: Host['files']) {
    const run = await benchmarks[`../${name}.bench.ts`]();
    await run({
      name: 'Chromium',
      now: () => performance.now() * 1000,
      inspect,
      heldBytes,
      files,
      loadStock: (file) => new GLTFLoader().loadAsync(file),
    } satisfies Host);
  },
});
