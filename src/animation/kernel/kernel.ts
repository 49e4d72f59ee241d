import { KERNEL_HEX } from './bytes.generated.js';

/** The functions of `assembly/`. Rigs, clips, poses and masks are addresses in `memory`. */
export interface Kernel {
  memory: WebAssembly.Memory;
  follow(rig: number, floor: number, start: number, end: number): void;
  walkHierarchy(rig: number, pose: number, models: number): void;
  skin(binding: number, models: number, out: number, sphere: number): void;
}

let kernel: Kernel | undefined;

/**
 * The one kernel, started on first use. Every rig shares it, since an engine has address space for only
 * about a hundred WebAssembly memories. Chrome compiles one of this size synchronously from version 115.
 */
export function getKernel(): Kernel {
  if (kernel) return kernel;
  const bytes = Uint8Array.from(KERNEL_HEX.match(/../g)!, (pair) => parseInt(pair, 16));
  if (!WebAssembly.validate(bytes)) {
    throw new Error(
      'surefoot needs WebAssembly SIMD. Use Chrome 115, Firefox 89, Safari 16.4, Node 20 or later.',
    );
  }
  kernel = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports as unknown as Kernel;
  return kernel;
}
