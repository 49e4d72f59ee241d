// Runs one job in this page, when `chromium.ts` asks.
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { watchWasmMemory } from '../../support/wasm-memory.js';
import type { Host } from './host.js';

declare const inspect: Host['inspect'];

const wasmBytes = watchWasmMemory();
const jobs = import.meta.glob(['../*.bench.ts', '../../soak/soak.ts', '!../size.bench.ts'], {
  import: 'default',
});

async function held() {
  for (let pass = 0; pass < 3; pass++) await inspect('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await inspect('Runtime.getHeapUsage');
  return { heap: usedSize + backingStorageSize, wasm: wasmBytes() };
}

Object.assign(window, {
  async runJob(job: string, files: Host['files'], options: object) {
    const run = await jobs[`../${job}`]();
    await run(
      {
        name: 'Chromium',
        now: () => performance.now() * 1000,
        inspect,
        held,
        files,
        loadStock: (file) => new GLTFLoader().loadAsync(file),
      } satisfies Host,
      options,
    );
  },
});
