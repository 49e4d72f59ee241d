import { fileURLToPath } from 'node:url';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { serve, type Site, type Tab } from '../support/site.js';

const root = fileURLToPath(new URL('./avatar', import.meta.url));

let site: Site;
let tab: Tab;
beforeAll(async () => {
  site = await serve({ root, optimizeDeps: { entries: ['index.html'] } });
  tab = await site.open('', { realTime: true });
});
afterEach(() => expect(tab.problems).toEqual([]));
afterAll(() => site.close());

it.each([
  ['a morph', 'happy', 1],
  ['a colour and its alpha', 'blush', 1],
  ['a shade colour', 'gloom', 1],
  ['an emission', 'glow', 1],
  ['a texture transform', 'dizzy', 1],
  ['a scrolling texture', 'neutral', 60],
])('draws %s of a toon material as three-vrm does, on one copy only', async (_, name, ticks) => {
  const { changed, different, leaked } = await tab.page.evaluate<Record<string, number>>(
    `compare('${name}', ${ticks})`,
  );
  expect(changed).toBeGreaterThan(500);
  expect(different).toBeLessThan(0.02 * changed);
  expect(leaked).toBeLessThan(0.02 * changed);
});

it("obeys a VRM's first-person flags, for the first-person camera alone", async () => {
  const { before, own, other, after } = await tab.page.evaluate<Record<string, number[]>>('lookOut()');
  // The face has a plain box and two of 2 × 2 × 2 segments, and the jewel is a plain box. Hair is part of the body.
  const [body] = before;
  expect(body).toBeGreaterThan(1000);
  expect(own).toEqual([body, 0, 12]);
  for (const counts of [before, other, after]) expect(counts).toEqual([body, 12 + 2 * 48, 0]);
});
