import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { serve, shareDrawn, type Site } from '../support/site.js';

let site: Site;
beforeAll(async () => void (site = await serve()));
afterAll(() => site.close());

it('walks both characters with one key, draws the paths, and takes dropped files', async () => {
  const tab = await site.open('matching/');
  const { page, problems } = tab;
  const drop = async (files: Record<string, Uint8Array>) => {
    await page.evaluate(
      (given) => {
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of given) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
        dispatchEvent(new DragEvent('drop', { dataTransfer }));
      },
      Object.entries(files).map(([name, bytes]) => [name, [...bytes]] as const),
    );
    await page.waitForFunction(`document.getElementById('picker').ariaBusy === 'false'`, null, {
      polling: 100,
    });
  };

  await page.keyboard.down('KeyW');
  await tab.ticks(120);
  await tab.draw();
  for (const one of ['hero', 'twin'])
    expect(await page.evaluate(`${one}.controller.velocity.z`)).toBeCloseTo(1.4, 0);
  expect(await page.evaluate('twin.motionMatching')).toBeUndefined();
  expect(await page.textContent('#take')).toBe('Walk');
  expect(await shareDrawn(tab, 'paths.matched')).toBeGreaterThan(0);
  // The last arrow is 0.8 s ahead.
  expect(
    await page.evaluate('paths.wanted.children.at(-1).position.z - hero.object3d.position.z'),
  ).toBeCloseTo(1.1, 0);

  const baked = readFileSync(new URL('../matching/samples/mannequin-v1.motion', import.meta.url));
  await drop({ '<b>cut.motion': baked.subarray(0, 900) });
  expect(await page.textContent('#banner')).toMatch(/^<b>cut\.motion could not be loaded: it is cut off/);
  await drop({ 'hero.motion': baked });
  expect(await page.textContent('#coverage')).toMatch(/Tags +sneak/);
  await tab.ticks(60);
  expect(await page.evaluate('hero.controller.velocity.z')).toBeCloseTo(1.4, 0);
  expect(problems).toEqual([]);
});
