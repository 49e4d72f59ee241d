import { afterAll, beforeAll, expect, it } from 'vitest';
import { serve, type Site } from '../support/site.js';

let site: Site;
beforeAll(async () => void (site = await serve()));
afterAll(() => site.close());

it('walks the same crowd in each of its three ways, as many as the slider asks for', async () => {
  const viewport = { width: 360, height: 300 };
  const { page, problems } = await site.open('crowd/?count=10', { ready: '!!window.crowds', viewport });
  const reading = (name: string) => page.locator(`output[name=${name}]`).textContent();
  const calls = {};
  await page.locator('[name=count]').fill('20');
  for (const mode of ['instanced', 'plain', 'glue']) {
    await page.locator(`[value=${mode}]`).dispatchEvent('click');
    const speed = await page.evaluate<number>(`{
      drawFrame(300);
      const crowd = crowds.${mode};
      const models = crowd.people.map((person) => person.model ?? person.entity.object3d);
      const walk = (ticks) => {
        for (let tick = 0; tick < ticks; tick++) crowd.tick();
        crowd.present(1, ticks / 60);
        return models.map(({ position }) => position.clone());
      };
      const [before, after] = [walk(30), walk(6)];
      before.map((place, index) => 10 * place.distanceTo(after[index])).sort()[10];
    }`);
    // The mannequin walks at 1.4 m/s, and each of them at 0.85 to 1.1 of that.
    expect(speed).toBeGreaterThan(1.1);
    expect(speed).toBeLessThan(1.6);
    expect(await reading('people')).toBe('20 characters');
    calls[mode] = Number(await reading('calls'));
  }
  expect(calls.instanced).toBeLessThan(calls.plain / 2);
  expect(await page.evaluate('sim.world.size')).toBe(0);
  expect(problems).toEqual([]);
});
