import { readFileSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Alias } from 'vite';

const source = fileURLToPath(new URL('./src', import.meta.url));
const manifest = JSON.parse(readFileSync(new URL('./package.json', import.meta.url), 'utf8')) as {
  exports: Record<string, unknown>;
};
const entries = Object.keys(manifest.exports)
  .filter((subpath) => !subpath.endsWith('.json'))
  .map((subpath) => `src/${subpath}/index.ts`)
  .concat('src/cli/main.ts');

/** Lets examples and tests import the package by its name, as a user does, and get the source. */
export const packageAliases: Alias[] = [
  { find: /^surefoot$/, replacement: `${source}/index.ts` },
  { find: /^surefoot\/([\w-]+)$/, replacement: `${source}/$1/index.ts` },
];

export default defineConfig({
  assetsInclude: ['**/*.glb'],
  build: {
    target: 'es2022',
    minify: false,
    lib: { entry: entries, formats: ['es'] },
    rolldownOptions: {
      external: (id: string) =>
        !id.startsWith('.') && !id.startsWith('\0') && !isAbsolute(id) && !entries.includes(id),
      output: { preserveModules: true, preserveModulesRoot: 'src', entryFileNames: '[name].js' },
    },
  },
});
