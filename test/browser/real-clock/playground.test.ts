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
