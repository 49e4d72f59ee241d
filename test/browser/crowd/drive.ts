// Drives page.ts from a test.
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { corpusPath } from '../../support/corpus.js';
import { serve, type Site, type Tab } from '../../support/site.js';

const root = fileURLToPath(new URL('.', import.meta.url));
export const SIX = `6, ['Run', 'Wave', 'Attack2', 'CrouchWalk']`;
/** The mannequin has three meshes, each drawn for the camera and for the light. */
export const CALLS = 6;

export const serveCrowd = () =>
  serve({ root, optimizeDeps: { entries: ['index.html'] } }, ['--enable-unsafe-webgpu']);

export const openCrowd = (site: Site, query: string) =>
  site.open(query, {
    ready: '!!window.compare',
    realTime: true,
    prepare: (page) =>
      page.route('**/corpus/**', (route) =>
        route.fulfill({ path: corpusPath(route.request().url().split('/corpus/')[1]) }),
      ),
  });

export const runIn = ({ page }: Tab, script: string) => page.evaluate<never>(`(async () => { ${script} })()`);

export async function expectAlikeIn(tab: Tab, script: string) {
  const result: Record<string, number> = await runIn(tab, `${script}; return compare();`);
  expect(result.covered).toBeGreaterThan(500);
  expect(result.different).toBeLessThan(0.005 * result.covered);
  return result;
}
