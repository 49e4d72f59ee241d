import { expect, it } from 'vitest';
import { enter, useRealClock } from '../../support/real-clock.js';

const visit = useRealClock();
const AGREE = 'hero.transform.position.distanceTo(connection.entity.transform.position) < 0.01';
const BOT = `match.sim.world.with('contestant').entities.find(({ contestant }) => contestant.isBot)`;
const SEEN = `client.entityOf(match.sim.idOf(${BOT}))`;

it('rolls, knocks a bot down and scores, on a bad network and a worse one', async () => {
  const tab = await visit('multiplayer/?fighters=2', { viewport: { width: 700, height: 300 } });
  const { page, read, until, play } = tab;
  // The bot stands still and throws no punch, so that the outcome is certain.
  await read(
    `void match.sim.addSystem('control', () => (${BOT}.control.move.set(0, 0, 0), ${BOT}.animator.stop(0)))`,
  );
  // Events are counted, since a slow page may be read only once they are over.
  await read(`{
    window.counts = { rolls: 0, falls: 0 };
    match.sim.on('actionEnd', ({ entity, action }) => entity === connection.entity && action.clip.name === 'Roll' && counts.rolls++);
    void sim.on('fell', ({ entity }) => entity === ${SEEN} && counts.falls++);
  }`);

  for (const [round, latency] of [100, 300].entries()) {
    await enter(tab, 'Latency (ms)', latency);
    await until(`hero.controller.grounded && !hero.animator.isPlaying('Attack2')`, 3);
    await page.keyboard.press('KeyQ');
    await until(`counts.rolls === ${round + 1}`, 3);
    await until(`!hero.animator.isPlaying('Roll') && ${AGREE}`, 5);
    await until(`${SEEN}.ragdoll.state === 'standing'`, 10);
    await read(
      `${BOT}.controller.teleport(hero.transform.position.clone().set(0.3, 0, 1.2).applyQuaternion(hero.transform.rotation).add(hero.transform.position))`,
    );
    await play(2.6);
    expect(await read('client.stats.ping')).toSatisfy(
      (ping) => ping > latency / 1000 - 0.05 && ping < latency / 1000 + 0.15,
    );

    await page.keyboard.press('KeyF');
    await until(`counts.falls === ${round + 1}`, 3);
    await until(`document.querySelector('#scores .hero output').textContent === '${round + 1}'`, 2);
    // Out of the way of the next roll.
    await read(`${BOT}.controller.teleport({ x: 10, y: 0.3, z: 0 })`);
  }
});
