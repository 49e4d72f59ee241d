import { loadCharacter } from 'surefoot';
import { loadMotionDatabase, matchMotion } from 'surefoot/matching';
import { expect, it } from 'vitest';
import { randomStick } from '../support/manoeuvres.js';
import { BAD_LINK, openRoom, PERFECT_LINK, skateMeter } from '../support/net.js';
import { MANNEQUIN_PATH } from '../support/stage.js';
import { sharedDatabase } from '../support/takes.js';

/** As a client has it: an asset of its own, for which the baked file has been opened. */
async function clientCharacters() {
  const mannequin = await loadCharacter(MANNEQUIN_PATH);
  await loadMotionDatabase(mannequin, (await sharedDatabase()).toBytes());
  return { characters: { mannequin } };
}

it.each([1.4, 3])('shows a matched character at %d m/s to another player, over a bad link', async (speed) => {
  const room = await openRoom({ link: BAD_LINK });
  const player = await room.join(room.spawn(-3, 0), await clientCharacters());
  const bytesIn = (seconds: number, eachFrame?) => {
    const before = player.down.bytes;
    room.run(60 * seconds, eachFrame);
    return (player.down.bytes - before) / seconds;
  };
  const alone = bytesIn(2);
  const runner = room.spawn(3, 0);
  matchMotion(room.sim, runner, await sharedDatabase());
  room.run(60);
  const copy = player.see(runner);
  const [stick, meters] = [randomStick(3), [runner, copy].map(skateMeter)];
  const played = [new Set<string>(), new Set<string>()];
  const bytes = bytesIn(12, (frame) => {
    runner.control.move.copy(stick(frame / 60)).multiplyScalar(frame < 660 ? speed / 5 : 0);
    meters.forEach((meter) => meter.frame());
    [runner, copy].forEach(({ motionMatching: { current } }, side) =>
      played[side].add(`${current.take.name} ${current.isMirrored}`),
    );
  });
  expect(meters[1].skate).toBeLessThan(meters[0].skate + 1);
  expect(bytes - alone).toBeLessThan(400);
  expect(played[1].size).toBeGreaterThan(3);
  expect([...played[0]]).toEqual(expect.arrayContaining([...played[1]]));

  runner.motionMatching.remove();
  room.run(60);
  expect([copy.motionMatching, copy.animator.isPlaying('Idle')]).toEqual([undefined, true]);
});

it('predicts a matched player with no correction', async () => {
  const room = await openRoom({ link: { ...PERFECT_LINK, roundTrip: 100 } });
  const entity = room.spawn();
  matchMotion(room.sim, entity, await sharedDatabase());
  const player = await room.join(entity, await clientCharacters());
  const { corrections } = player.client.stats;
  const stick = randomStick(4);
  room.run(480, (frame) => {
    player.hero.control.move.copy(stick(frame / 60)).multiplyScalar(frame < 360 ? 0.6 : 0);
    player.hero.control.jump = frame === 100;
  });
  expect(player.hero.motionMatching).toBeDefined();
  expect(player.client.stats.corrections).toBe(corrections);
  expect(player.hero.transform.position.distanceTo(entity.transform.position)).toBeLessThan(1e-6);
  expect(entity.transform.position.length()).toBeGreaterThan(0.5);
});
