import { expect, it } from 'vitest';
import { useRealClock } from '../../support/real-clock.js';
import { takesOf } from '../../support/takes.js';

const visit = useRealClock();
const shows = (take: string) => `document.getElementById('take').textContent === '${take}'`;

it('builds a database from opened takes, walks with them, and goes back to its own clips, twice', async () => {
  const { walk } = await takesOf('walk');
  const { page, read, until, hold, pick, takeErrors } = await visit('matching/', {
    viewport: { width: 400, height: 360 },
  });
  await page.click('#menu summary');
  for (const name of ['first', 'second']) {
    await pick({ [`${name}.bvh`]: walk, 'broken.bvh': 'HIERARCHY' });
    expect(await takeErrors()).toEqual([expect.stringMatching(/^broken\.bvh could not be loaded/)]);
    expect(await page.textContent('#warnings')).toMatch(/The takes have no run/);
    await hold(['KeyW'], `${shows(name)} && twin.controller.velocity.length() > 1`, 4);
    await until(shows('Idle'), 3);
    await page.click('#forget');
    expect(await read('hero.motionMatching.database.takes.every(({ isFiller }) => isFiller)')).toBe(true);
  }
  await page.click('#strafe');
  await hold(
    ['KeyA'],
    `/Left/.test(hero.motionMatching.current.take.name) && hero.controller.velocity.x > 0.5`,
    4,
  );
});
