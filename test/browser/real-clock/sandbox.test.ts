import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { enter, row, useRealClock } from '../../support/real-clock.js';
import { MANNEQUIN_PATH } from '../../support/stage.js';

const visit = useRealClock();
const HEAD = `hero.ragdoll.limb('head').body.worldCom()`;
const LINES = `sandbox.scene.getObjectByName('surefoot-debug').children.reduce((sum, { geometry }) => sum + geometry.drawRange.count, 0)`;

it('leads, shoves and lifts a dummy, inspects it, adds things and resets, twice, the second time with a character from a file', async () => {
  const tab = await visit('sandbox/', { viewport: { width: 500, height: 280 } });
  const { page, read, until, pick } = tab;
  const togglePanel = () => page.getByRole('button', { name: 'Sandbox' }).click();
  const press = (label: string) => row(tab, label).click();
  const pixelOf = (point: string) =>
    read<number[]>(`{
      const { x, y } = hero.object3d.position.clone().copy(${point}).project(sandbox.camera);
      [(x + 1) / 2 * innerWidth, (1 - y) / 2 * innerHeight];
    }`);
  const entities = await read('sim.world.size');

  for (const character of ['The mannequin', 'mine.glb']) {
    expect(await read('sandbox.dummies.map(({ character }) => character.name)')).toEqual(
      Array(3).fill(character),
    );
    await until(`hero.ragdoll.limb('head').body`);
    const [handX, handY] = await pixelOf(`hero.ragdoll.limb('leftLowerArm').body.worldCom()`);
    await page.mouse.move(handX, handY);
    await page.mouse.down();
    await page.mouse.move(handX - 55, handY + 5);
    await until(`hero.lead && hero.transform.position.distanceTo(hero.home) > 0.3`, 5);
    await page.mouse.up();
    await until(
      `!hero.lead && hero.ragdoll.state === 'standing' && hero.controller.velocity.length() === 0`,
      3,
    );

    await togglePanel();
    await press('Shove one');
    await until('hero.ragdoll.staggering', 1);
    await until(`!hero.ragdoll.staggering && hero.ragdoll.state === 'standing'`, 3);
    await togglePanel();

    const [x, y] = await pixelOf(HEAD);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x, y - 45);
    await until(`${HEAD}.y > 2.2 && sandbox.scene.getObjectByName('tether').visible`, 5);
    await page.mouse.up();
    await until(`hero.ragdoll.state === 'gettingUp' && !sandbox.scene.getObjectByName('tether').visible`, 10);

    await togglePanel();
    await press('Show colliders');
    await until(`${LINES} > 0`);
    await press('Pause');
    const tick = await read('sim.tick');
    await press('Step one tick');
    expect(await read('sim.tick')).toBe(tick + 1);

    if (character === 'The mannequin') await page.getByRole('button', { name: 'By limb' }).click();
    await enter(tab, 'Left upper arm', 0);
    await press('Add a dummy');
    await press('Add a crate');
    const arms = `sandbox.dummies.map(({ ragdoll }) => ragdoll.limb('leftUpperArm').strength)`;
    expect([await read(arms), await read('sim.world.size')]).toEqual([[0, 0, 0, 0], entities + 2]);

    await press('Reset everything');
    await until(`${LINES} === 0 && sim.tick > ${tick + 10} && sim.world.size === ${entities}`);
    expect(await read(arms)).toEqual([1, 1, 1]);
    await togglePanel();

    if (character === 'mine.glb') break;
    await page.click('summary');
    await pick({ 'mine.glb': readFileSync(MANNEQUIN_PATH) });
    await page.click('summary');
  }
});
