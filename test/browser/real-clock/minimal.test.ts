import { expect, it } from 'vitest';
import { useRealClock } from '../../support/real-clock.js';

const visit = useRealClock();

it('runs, jumps, and comes back from beyond the edge of the floor, twice', async () => {
  const { read, until, hold } = await visit('minimal/');
  for (let round = 0; round < 2; round++) {
    await hold(['ShiftLeft', 'KeyW'], 'hero.transform.position.z > 4', 10);
    await hold(['Space'], 'hero.transform.position.y > 0.5', 5);
    await until('hero.controller.grounded', 5);

    await read('hero.controller.teleport({ x: 1010, y: 0, z: 0 })');
    await until('hero.transform.position.x < 1 && hero.controller.grounded', 5);
    expect(await read('hero.transform.position.length()')).toBeLessThan(0.5);
  }
});
