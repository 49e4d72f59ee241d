import { build, type Rolldown } from 'vite';
import { expect, it } from 'vitest';
import { checkout } from '../support/project.js';

/** The packages that a bundle of all that these entry points export asks for, and the files that are in it. */
async function contentsOf(...entries: string[]) {
  const { output } = (await build({
    configFile: false,
    logLevel: 'error',
    build: {
      write: false,
      minify: false,
      rolldownOptions: {
        input: entries.map((entry) => `${checkout}dist/${entry}/index.js`),
        external: /^[@a-z]/,
        preserveEntrySignatures: 'strict',
      },
    },
  })) as Rolldown.RolldownOutput;
  const names = output.flatMap((chunk) =>
    chunk.type === 'chunk' ? [...chunk.imports, ...chunk.moduleIds] : [],
  );
  return names.map((name) => name.replace(checkout, ''));
}

it('keeps React out of a bundle that does not use it, and @react-three/rapier out of one that uses React', async () => {
  const [plain, react] = [await contentsOf('.', 'core', 'player', 'stage'), await contentsOf('react')];
  expect(plain).toContain('three');
  expect(plain.filter((name) => /react/.test(name))).toEqual([]);
  expect(react).toContain('@react-three/fiber');
  expect(react.filter((name) => /react-(three.)?rapier/.test(name))).toEqual([]);
});

it('keeps motion matching out of a bundle that does not use it', async () => {
  const isMatching = (name: string) => name.includes('features/matching');
  expect((await contentsOf('.', 'core', 'net')).filter(isMatching)).toEqual([]);
  expect((await contentsOf('matching')).some(isMatching)).toBe(true);
});
