import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { useRealClock } from '../../support/real-clock.js';
import { MANNEQUIN_PATH } from '../../support/stage.js';

const visit = useRealClock();
const GUARDS = `sim.world.with('guard').entities`;
/** Under each gem but the one behind the crates, or at it where that is in the air. */
const GEMS = [
  [4.5, 2, 13.5],
  [-3.5, 5, 15.5],
  [15, 0, -0.5],
  [-16.5, 0, -8],
  [-11, 3.8, 9],
  [14.5, 3.8, -10],
];

it('is lost, got up from, won and played again, twice, the second time as a character from a file', async () => {
  const { page, read, until, hold, pick, takeErrors } = await visit('playground/');
  // The ways between these places are walked in the tests on a stopped clock.
  const place = (x: number, y: number, z: number) =>
    read(
      `hero.controller.teleport({ x: ${x}, y: ${y}, z: ${z} }, { x: 0, y: 0, z: 0, w: 1 }), player.view.settings.yaw = 0`,
    );

  for (const character of ['The mannequin', 'mine.glb']) {
    expect(await read('hero.character.name')).toBe(character);
    await read(
      `${GUARDS}.forEach(({ controller }, index) => controller.teleport({ x: 1.2 * (index - 1), y: 0, z: 4 }))`,
    );
    await hold(['KeyE'], 'player.view.lockOn', 5);
    await until(`hero.ragdoll.state === 'fallen'`, 20);
    await read('void (window.fellAt = hero.transform.position.clone())');
    await until(`hero.ragdoll.state === 'standing'`, 7);
    expect(await read('player.view.lockOn')).toBe(null);
    expect(await read('hero.transform.position.distanceTo(fellAt)')).toBeLessThan(3);
    await hold(['Space'], 'hero.transform.position.y > 0.5', 5);

    await place(-4.1, 0, 10);
    await hold(['KeyS'], 'game.score.gems === 1', 5);
    for (const [index, [x, y, z]] of GEMS.entries()) {
      // Crouched, to fit the crawl space.
      await hold(
        ['KeyC'],
        `(hero.controller.teleport({ x: ${x}, y: ${y}, z: ${z} }), game.score.gems === ${index + 2})`,
        5,
      );
    }
    await place(-18, 5, 13.6);
    await hold(['KeyW'], 'game.score.won', 5);
    expect(await page.textContent('#banner')).toMatch(/^You made it in/);

    await page.click('#again');
    await until(
      `document.getElementById('gems').textContent === '0 / 7' && document.getElementById('again').hidden`,
    );
    expect(await read('hero.transform.position.length()')).toBeLessThan(0.1);
    expect(await read(`${GUARDS}.map(({ guard }) => guard.chasing)`)).toEqual([false, false, false]);

    if (character === 'mine.glb') break;
    await page.click('summary');
    await pick({ 'mine.glb': readFileSync(MANNEQUIN_PATH) });
  }

  await pick({ 'notes.txt': 'No model here.' });
  expect(await takeErrors()).toEqual([expect.stringMatching(/^notes\.txt is no character/)]);
  await place(0, 0, 30);
  await until('hero.transform.position.length() < 0.1', 5);
  expect(await page.textContent('#banner')).toMatch(/^Splash/);
});

it('is swum, climbed, hung from, run along, ridden and carried in, by its keys', async () => {
  const { page, read, until, hold, play } = await visit('playground/');
  /** Faces the hero and the camera at an angle from +Z. */
  const place = (x: number, z: number, yaw: number) =>
    read(
      `hero.controller.teleport({ x: ${x}, y: 0, z: ${z} }, { x: 0, y: ${Math.sin(yaw / 2)}, z: 0, w: ${Math.cos(yaw / 2)} }), player.view.settings.yaw = ${yaw}`,
    );
  const did = (mode: string) => `modes.includes('${mode}')`;
  const at = 'hero.transform.position';
  await read(`window.modes = [], void sim.on('traversalStart', ({ mode }) => modes.push(mode))`);
  await read(`[...${GUARDS}].forEach((guard) => sim.world.remove(guard))`);

  await place(4, -6, Math.PI);
  await hold(['KeyW'], did('swim'), 4);
  await play(1);
  await hold(['KeyC'], `${at}.y < -2.6`, 3);
  await hold(['KeyW', 'ShiftLeft'], `${at}.z < -13 && hero.controller.grounded`, 10);
  expect(await read('modes.splice(0)')).toEqual(['swim', 'mantle']);

  await place(-2.2, 11.5, 0);
  await hold(['KeyW', 'ShiftLeft'], `${at}.y > 4.9 && hero.controller.grounded`, 8);

  await place(-5.35, -10.6, -Math.PI / 2);
  await hold(['Space'], did('hang'), 3);
  await hold(['KeyD'], `${at}.x > -4.6`, 8);
  await hold(['Space'], `${at}.y > 3 && hero.controller.grounded`, 4);

  await place(6.15, -4, Math.PI);
  await page.keyboard.down('ShiftLeft');
  await page.keyboard.down('KeyW');
  await until(`${at}.z < -5.4`, 3);
  await hold(['Space'], did('wallRun'), 2);
  await page.keyboard.up('KeyW');
  await page.keyboard.up('ShiftLeft');

  await place(0, 0, 0);
  await hold(['KeyZ'], did('dash'), 2);
  await play(0.5);
  await place(-2.5, 1.2, 0);
  await hold(['KeyX'], 'hero.carrying', 2);
  await play(0.8);
  await hold(['KeyX'], '!hero.carrying', 2);

  await place(2.6, 2.5, Math.PI / 2);
  await hold(['KeyX'], 'hero.attachment', 2);
  await hold(['KeyW'], `${at}.x > 5`, 6);
  await hold(['KeyX'], '!hero.attachment && hero.controller.grounded', 3);
  await page.click('summary');
});
