import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';

/** What a benchmark or the soak needs of the engine that it runs in. */
export interface Host {
  name: 'Node' | 'Chromium';
  /** In microseconds: CPU time where the engine tells it, since a shared machine stretches the wall clock. */
  now(): number;
  /** Sends a command to V8's inspector. */
  inspect(method: string, params?: object): Promise<unknown>;
  /** The bytes that are held after a full collection: on the heap and in array buffers, and as WebAssembly memory. */
  held(): Promise<{ heap: number; wasm: number }>;
  /** A path or a URL for each character that there is. */
  files: { mannequin: string; quaternius?: string; knight?: string };
  loadStock(file: string): Promise<GLTF>;
}
