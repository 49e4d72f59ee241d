import { afterAll, beforeAll, expect, it } from 'vitest';
import { serve, shareDrawn, type Site, type Tab } from '../support/site.js';

let site: Site;
let tab: Tab;
beforeAll(async () => {
  site = await serve();
  tab = await site.open('rollback/');
});
afterAll(() => site.close());

const read = (expression: string) => tab.page.evaluate<never>(expression);
const control = (name: string) =>
  `panel.controllersRecursive().find(({ _name }) => _name.startsWith('${name}'))`;
const gap = () => read('hero.transform.position.distanceTo(ghost.transform.position)');

/** Runs the page's own frames, a tick each, with nothing to draw. */
const frames = (count: number) =>
  read(`{
    hero.object3d.parent.visible = false;
    for (let i = 0; i < ${count}; i++) drawFrame(1000 / 60);
    hero.object3d.parent.visible = true;
  }`);

it('moves at once, ahead of the ghost by the latency, with no correction', async () => {
  await read(`${control('Shove every')}.setValue(false), ${control('Latency')}.setValue(400), 0`);
  await tab.page.keyboard.down('KeyD');
  await frames(90);
  // A walk of 1.4 m/s, and the 0.2 s that a command takes to the server.
  expect(await gap()).toBeCloseTo(0.28, 1);
  expect(Math.abs((await read('client.stats.replayed')) - 0.4 * 60)).toBeLessThanOrEqual(1);
  expect(await read('client.stats.corrections')).toBe(0);
  expect(await shareDrawn(tab, 'ghost.object3d')).toBeGreaterThan(0.001);
  await tab.page.keyboard.up('KeyD');
});

it('is corrected after a shove that only the server knows of', async () => {
  await frames(60);
  await tab.page.keyboard.press('KeyE');
  await frames(10);
  expect(await gap()).toBeGreaterThan(0.3);
  await frames(90);
  expect(await gap()).toBeLessThan(0.001);
  expect(await read('client.stats.corrections')).toBe(1);
  expect(tab.problems).toEqual([]);
});
