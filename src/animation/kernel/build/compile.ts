// Compiles the kernel into a module that holds its bytes, so that users' bundlers meet no .wasm file.
import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** In expressions. It takes in every helper, and leaves the largest functions apart. */
const LARGEST_INLINED = 300;

/** AssemblyScript inlines only the smallest functions, and a call costs more than most of ours do. */
function inlineHelpers(bytes: Uint8Array): Uint8Array {
  const module = binaryen.readBinary(bytes);
  const { SIMD128, BulkMemory, BulkMemoryOpt, NontrappingFPToInt, SignExt } = binaryen.Features;
  module.setFeatures(SIMD128 | BulkMemory | BulkMemoryOpt | NontrappingFPToInt | SignExt);
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setFlexibleInlineMaxSize(LARGEST_INLINED);
  binaryen.setAllowInliningFunctionsWithLoops(true);
  // Nothing is stored below address 1024, which lets small offsets go into the loads themselves.
  binaryen.setLowMemoryUnused(true);
  // An export stays in the module, so inlining it would only add a copy.
  for (let index = 0; index < module.getNumExports(); index++) {
    const { kind, value } = binaryen.getExportInfo(module.getExportByIndex(index));
    if (kind !== binaryen.ExternalFunction) continue;
    binaryen.setPassArgument('no-inline', value);
    module.runPasses(['no-inline']);
  }
  module.optimize();
  module.optimize();
  return module.emitBinary();
}

const kernel = dirname(import.meta.dirname);
const flags = ['--enable', 'simd', '--runtime', 'stub', '--noAssert', '--initialMemory', '1'];

async function compile(entry: string, target: string): Promise<void> {
  const { error, stderr } = await asc.main(
    [entry, '--baseDir', kernel, '--outFile', 'kernel.wasm', ...flags],
    {
      writeFile(_name: string, contents: string | Uint8Array): void {
        // Hex gzips a quarter smaller than base 64, which hides repeated bytes.
        const hex = Buffer.from(inlineHelpers(contents as Uint8Array)).toString('hex');
        writeFileSync(join(kernel, target), `export const KERNEL_HEX: string = '${hex}';\n`);
      },
    },
  );
  if (error) throw new Error(`${entry} did not compile:\n${(stderr as { toString(): string }).toString()}`);
}

await compile('assembly/index.ts', 'bytes.generated.ts');
// Motion matching's search is a module of its own, so that other games do not download it.
await compile('assembly/search.ts', '../../features/matching/search/bytes.generated.ts');
