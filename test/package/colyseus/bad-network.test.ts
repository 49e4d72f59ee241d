// The bounds of surefoot/net, through Colyseus and real sockets. The test asks for each of the server's ticks, so
// that a machine that stalls cannot make the network worse than the one that the bounds are for.
import { setTimeout as sleep } from 'node:timers/promises';
import { naturalMotion } from 'surefoot';
import { Vector3 } from 'three';
import { expect, it, onTestFinished, vi } from 'vitest';
import { listen, seeded, skateMeter } from '../../support/net.js';
import { connect, mannequin, openLevel, startServer } from './set-up.js';

const conditions = { latency: 150, jitter: 30, loss: 0.05 };
const WALK = 0.28;

/** Watches the drawn frames until its result is called. */
function watch(sim, entity) {
  const { position } = entity.object3d;
  const meter = skateMeter(entity);
  const start = position.z;
  let [last, farthestBack] = [start, 0];
  const stop = sim.addSystem('frame', () => {
    meter.frame();
    farthestBack = Math.max(farthestBack, last - position.z);
    last = position.z;
  });
  return () => (stop(), { skate: meter.skate, farthestBack, travelled: last - start });
}

/** The same walk with no network. */
async function walkAlone(seconds: number) {
  const sim = await openLevel();
  const hero = sim.spawn({ character: mannequin });
  naturalMotion(sim, hero);
  for (let tick = 0; tick < 60; tick++) sim.update(sim.dt);
  const finish = watch(sim, hero);
  hero.control.move.set(0, 0, WALK);
  for (let tick = 0; tick < 60 * seconds; tick++) sim.update(sim.dt);
  onTestFinished(() => sim.dispose());
  return finish();
}

it('keeps its bounds at 150 ms, 30 ms of jitter and 5% loss', async () => {
  const random = vi.spyOn(Math, 'random').mockImplementation(seeded(1));
  onTestFinished(() => random.mockRestore());
  const server = await startServer();
  onTestFinished(() => server.kill());
  const ada = await connect(await server.sdk.create('arena', { isPaused: true }), { conditions });
  const players = [ada];

  const readSent = () =>
    Promise.all(players.map(async ({ look, client }) => [(await look()).bytesOut, client.stats.bytesOut]));

  /** Returns the bytes a second that were sent to each player and by it, lost ones included. */
  async function run(seconds: number) {
    const before = await readSent();
    for (let tick = 0; tick < 60 * seconds; tick++) {
      for (const { sim } of players) sim.update(sim.dt);
      // An answer comes after all that went before it on that socket. The pause keeps under the room's rate.
      await Promise.all([...players.map(({ look }) => look()), sleep(7)]);
      await ada.room.request('step', undefined, { timeout: 90_000 });
    }
    return (await readSent()).map(([down, up], index) => ({
      down: (down - before[index][0]) / seconds,
      up: (up - before[index][1]) / seconds,
    }));
  }

  // Until tick numbers take two bytes, which would otherwise be put down to the second player.
  await run(2.5);
  const [alone] = await run(1);
  const bo = await connect(await server.sdk.joinById(ada.room.roomId), { conditions });
  players.push(bo);
  await run(2);
  const [besideOneStill] = await run(1);
  expect(besideOneStill.down - alone.down).toBeLessThan(20);

  const { id } = await bo.look();
  const [hero, seen] = [bo.client.hero, ada.client.entityOf(id)];
  const finish = watch(ada.sim, seen);
  hero.control.move.set(0, 0, WALK);
  const [watching, walking] = await run(4);
  const { skate, farthestBack, travelled } = finish();
  expect(travelled).toBeGreaterThan(4);
  expect(farthestBack).toBeLessThan(1e-6);
  expect(skate).toBeLessThan((await walkAlone(4)).skate + 1);
  expect(watching.down - alone.down).toBeLessThan(400);
  expect(Math.max(walking.up, walking.down)).toBeLessThan(3000);

  const events = listen(ada.sim, ['windowStart', 'windowEnd', 'actionEnd'], (entity) => entity === seen);
  bo.client.request('roll');
  hero.control.move.set(0, 0, 0);
  do await run(0.25);
  while (hero.controller.velocity.length() > 0.001 || hero.animator.isPlaying('Roll'));
  await run(1);
  expect(events.filter((event) => /dodge|Roll/.test(event))).toEqual([
    'windowStart dodge',
    'windowEnd dodge',
    'actionEnd Roll finished',
  ]);
  const onServer = new Vector3(...(await ada.look()).places[id]);
  for (const { object3d } of [hero, seen]) expect(object3d.position.distanceTo(onServer)).toBeLessThan(0.01);
  expect(players.map(({ client }) => client.stats.corrections)).toEqual([0, 0]);
});
