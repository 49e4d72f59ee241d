import { expect, it } from 'vitest';
import { useRealClock } from '../../support/real-clock.js';

const visit = useRealClock();

it('fills the plaza in each of its three ways, and the people walk, twice', async () => {
  const { page, read, until } = await visit('crowd/?count=0', { viewport: { width: 360, height: 300 } });
  for (const count of [10, 20]) {
    await page.locator('[name=count]').fill(String(count));
    for (const mode of ['plain', 'glue', 'instanced']) {
      await page.locator(`label:has([value=${mode}])`).click();
      await until(
        `crowds.${mode}.count === ${count} && document.forms[0].people.value === '${count} characters'`,
      );
      const places = `crowds.${mode}.people.map((one) => (one.model ?? one.entity.object3d).position)`;
      await read(`void (window.before = ${places}.map((place) => place.clone()))`);
      await until(`${places}.every((place, index) => place.distanceTo(before[index]) > 0.01)`);
    }
    expect(await read('[crowds.plain.count, crowds.glue.count, sim.world.size]')).toEqual([0, 0, count]);
  }
});
