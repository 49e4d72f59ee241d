import { expect, it } from 'vitest';
import { useRealClock } from '../../support/real-clock.js';

const visit = useRealClock();

const CRATE = `hero.object3d.parent.getObjectByName('crate').parent.position`;
const SWORD = `hero.object3d.getObjectByName('sword')`;

it('pushes a crate, rides the lift, changes props with no respawn, and restarts, twice', async () => {
  const { page, read, until, hold } = await visit('react/');
  const press = (name: string) => page.getByRole('button', { name }).click();
  for (let round = 0; round < 2; round++) {
    await read('void (window.first = { sim, hero })');
    await hold(['KeyW'], `${CRATE}.z > 3.5`, 15);

    // It is put above the lift's highest, and must then go both down and up with it.
    await read('hero.controller.teleport({ x: -3, y: 2.2, z: 4 })');
    await until('hero.controller.grounded && hero.transform.position.y < 0.5', 10);
    await until('hero.controller.grounded && hero.transform.position.y > 1', 10);

    const hadSword = await read(`!!${SWORD}`);
    const tint = await read('hero.tint.getHex()');
    for (const name of ['Sword', 'Paint', 'From above']) await press(name);
    await until(
      `!!${SWORD} !== ${hadSword} && hero.tint.getHex() !== ${tint} && player.view.mode === 'topDown'`,
      5,
    );
    expect(await read('hero === first.hero && sim.world.size')).toBe(1);

    await press('From above');
    await until(`player.view.mode === 'thirdPerson'`, 5);

    await press('Pause');
    await page.locator('[aria-pressed=true]', { hasText: 'Pause' }).waitFor();
    const frames = (count: number) =>
      read('drawCalls').then((calls) => until(`drawCalls > ${calls + 20 * count}`));
    await frames(2);
    const tick = await read('sim.tick');
    await frames(3);
    expect(await read('sim.tick')).toBe(tick);
    await press('Pause');

    await press('Restart');
    await until('sim !== first.sim && !sim.disposed && hero.controller.grounded');
    expect(await read('[first.sim.disposed, hero.transform.position.length() < 0.1]')).toEqual([true, true]);
    expect(await read(`${CRATE}.z`)).toBeCloseTo(2.5, 1);
  }
});
