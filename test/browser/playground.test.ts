import { afterAll, beforeAll, expect, it } from 'vitest';
import { serve, shareDrawn, type Site } from '../support/site.js';

let site: Site;
beforeAll(async () => void (site = await serve()));
afterAll(() => site.close());

it.each(['playground/', 'minimal/'])('%s moves the hero by keys, and draws it', async (path) => {
  const tab = await site.open(path);
  await tab.page.keyboard.down('KeyW');
  await tab.ticks(120);
  expect(await tab.page.evaluate('hero.transform.position.z')).toBeCloseTo(2.7, 0);
  expect(await shareDrawn(tab, 'hero.object3d.children[0]')).toBeGreaterThan(0.005);
  expect(tab.problems).toEqual([]);
});
