import { expect, it } from 'vitest';
import { enter, row, useRealClock } from '../../support/real-clock.js';

const visit = useRealClock();
const AGREE = 'hero.transform.position.distanceTo(ghost.transform.position) < 0.001';

it('predicts, is corrected after a shove, and keeps its keys after a click on the panel, twice', async () => {
  const tab = await visit('rollback/', { viewport: { width: 700, height: 300 } });
  const { read, until, hold } = tab;
  await row(tab, 'Shove every 5 s').click();
  for (const latency of [100, 400]) {
    await enter(tab, 'Latency (ms)', latency);
    const corrections = await read('client.stats.corrections');
    await row(tab, 'Shove it on the server').click();
    await until(`client.stats.corrections > ${corrections}`, 5);
    await until(AGREE, 10);

    // With the button that was just clicked, Space must jump and not shove again.
    const shoved = await read('hero.transform.position.x');
    await hold(['Space'], 'ghost.transform.position.y > 0.5', 5);
    await until(`hero.controller.grounded && ${AGREE}`, 10);
    expect(await read('hero.transform.position.x')).toBeCloseTo(shoved, 1);
  }

  await read('ghost.controller.teleport({ x: 110, y: 0, z: 0 })');
  await until('hero.transform.position.x > 100', 5);
  await until(`hero.transform.position.length() < 0.5 && ${AGREE}`, 10);
});
