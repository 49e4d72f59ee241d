// Compiles the kernel into a module that holds its bytes, so that users' bundlers meet no .wasm file.
import asc from 'assemblyscript/asc';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

const flags = ['--enable', 'simd', '--runtime', 'stub', '--noAssert', '-O3', '--initialMemory', '1'];
const { error, stderr } = await asc.main(
  ['assembly/index.ts', '--baseDir', import.meta.dirname, '--outFile', 'kernel.wasm', ...flags],
  {
    writeFile(_name: string, contents: string | Uint8Array): void {
      const base64 = Buffer.from(contents).toString('base64');
      const source = `export const KERNEL_BASE64: string = '${base64}';\n`;
      writeFileSync(join(import.meta.dirname, 'bytes.generated.ts'), source);
    },
  },
);
if (error)
  throw new Error(`The pose kernel did not compile:\n${(stderr as { toString(): string }).toString()}`);
