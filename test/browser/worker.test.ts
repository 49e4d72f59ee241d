import { fileURLToPath } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { serve } from '../support/site.js';

const root = fileURLToPath(new URL('./worker', import.meta.url));

it('runs in a Web Worker, to the same bytes as in the page', async () => {
  const site = await serve({ root, optimizeDeps: { entries: ['index.html', 'worker.ts'] } });
  onTestFinished(site.close);
  const { page, problems } = await site.open('', { realTime: true, ready: '!!window.results' });
  const [inWorker, inPage] = await page.evaluate('results');
  expect([inWorker.hasPage, inPage.hasPage]).toEqual([false, true]);
  expect(inWorker.rolled).toBeCloseTo(3, 2);
  expect(inWorker.snapshot).toEqual(inPage.snapshot);
  expect(problems).toEqual([]);
});
