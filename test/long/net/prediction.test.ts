import { mantle, naturalMotion, warp } from 'surefoot';
import { moveTo } from 'surefoot/traversal';
import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { randomStick } from '../../support/manoeuvres.js';
import { listen, openRoom, seeded } from '../../support/net.js';
import { block } from '../../support/stage.js';

const actions = {
  roll: ({ animator, controller }) =>
    controller.grounded && !animator.isPlaying('Roll') && animator.play('Roll'),
};

/** The largest move of a drawn character in one frame, over these frames. */
function largestMove(room, { object3d }, frames: number) {
  const last = object3d.position.clone();
  let largest = 0;
  room.run(frames, () => {
    largest = Math.max(largest, last.distanceTo(object3d.position));
    last.copy(object3d.position);
  });
  return largest;
}

describe("one's own character, at 150 ms with jitter and loss", () => {
  it('answers the stick, a jump and a request on the same tick', async () => {
    const room = await openRoom({ actions });
    const { hero, client, entity } = await room.join();
    hero.control.move.set(0, 0, 1);
    room.run(1);
    expect(hero.transform.position.z).toBeGreaterThan(0);
    expect(entity.transform.position.z).toBe(0);
    client.request('roll');
    room.run(1);
    expect(hero.animator.isPlaying('Roll')).toBe(true);
    room.runUntil(() => !hero.animator.isPlaying('Roll'));
    hero.control.jump = true;
    room.run(1);
    expect(hero.controller.grounded).toBe(false);
  });

  it.each([false, true])('is never corrected in a still world, with natural motion %s', async (isNatural) => {
    const setUp = (sim) =>
      sim.addLevel(block([3, 0.3, 3], [2, 0.15, 2])) && sim.addLevel(block([1, 3, 9], [-3, 1.5, 0]));
    const room = await openRoom({ actions, setUp, seed: 2 });
    const entity = room.spawn();
    if (isNatural) naturalMotion(room.sim, entity);
    const { hero, client, connection, up, down } = await room.join(entity);
    const [stick, random] = [randomStick(3), seeded(4)];
    const before = [up.bytes, down.bytes, connection.stats.corrections];
    room.run(480, (frame) => {
      hero.control.move.copy(stick(frame / 60)).applyAxisAngle(new Vector3(0, 1, 0), frame / 50);
      hero.control.face = frame % 200 > 150 ? new Vector3(Math.sin(frame), 0, 1) : null;
      hero.control.jump = random() < 0.01;
      if (random() < 0.01) client.request('roll');
    });
    expect((up.bytes - before[0]) / 8).toBeLessThan(3000);
    expect((down.bytes - before[1]) / 8).toBeLessThan(3000);
    hero.control.move.set(0, 0, 0);
    room.run(150);
    expect(connection.stats.corrections).toBe(before[2]);
    expect(hero.transform.position.distanceTo(entity.transform.position)).toBeLessThan(1e-9);
  });

  it('is not corrected after the link has stalled, and gets its short queue back', async () => {
    const room = await openRoom();
    const { hero, client, connection, up } = await room.join();
    hero.control.move.set(1, 0, 0);
    room.run(60);
    const { rewind } = connection;
    up.isStalled = true;
    room.run(18);
    up.isStalled = false;
    room.run(60);
    expect(connection.rewind).toBeGreaterThan(rewind + 0.08);
    hero.control.move.set(0, 0, 0);
    room.run(720);
    expect(connection.rewind).toBeLessThan(rewind + 0.05);
    expect(client.stats.corrections).toBe(0);
  });

  it('replays its actions, warps and natural motion after each correction', async () => {
    const sims = [];
    const lunge = (entity, data) => {
      const sim = sims.find(({ world }) => world.has(entity));
      if (data === 'climb') mantle(sim, entity);
      else warp(sim, entity, 'Attack1', { x: 0, y: 0, z: 1.2 }, { window: { start: 0, end: 0.3 } });
    };
    const setUp = (sim) => sim.addLevel(block([4, 1.2, 4], [0, 0.6, 4]));
    const room = await openRoom({ actions: { lunge }, setUp });
    const entity = room.spawn();
    naturalMotion(room.sim, entity);
    const { hero, client, connection, sim } = await room.join(entity);
    sims.push(room.sim, sim);
    const heard = listen(sim, ['actionEnd']);
    // The mass changes nothing here, but has the server correct it as often as it may.
    room.sim.addSystem('control', () => entity.controller.settings.mass++);
    client.request('lunge');
    room.run(70);
    client.request('lunge', 'climb');
    room.run(150);
    expect(connection.stats.corrections).toBeGreaterThan(6);
    expect(client.stats.corrections).toBe(0);
    expect(hero.transform.position.y).toBeCloseTo(1.2, 1);
    expect(heard.filter((line) => /Attack1|Mantle/.test(line))).toEqual([
      'actionEnd Attack1 finished',
      'actionEnd Mantle finished',
    ]);
  });

  it('melts a correction of 0.75 m away, and cuts at a teleport', async () => {
    const room = await openRoom();
    const { hero, client, entity } = await room.join();
    const { cuts } = hero.controller;
    entity.transform.position.x += 0.75;
    expect(largestMove(room, hero, 90)).toBeLessThan(0.05);
    expect(client.stats.lastError).toBeCloseTo(0.75, 3);
    expect(hero.object3d.position.x).toBeCloseTo(0.75, 2);
    expect(hero.controller.cuts).toBe(cuts);

    entity.controller.teleport({ x: 3, y: 0, z: 0 });
    expect(largestMove(room, hero, 30)).toBeCloseTo(2.25, 2);
    expect(hero.controller.cuts).toBe(cuts + 1);
  });

  it('takes back an action that the server does not allow, and plays one that the server begins', async () => {
    const room = await openRoom({ actions: { roll: () => {} } });
    const { hero, client, entity, sim } = await room.join(room.spawn(), { actions });
    const heard = listen(sim, ['actionEnd']);
    client.request('roll');
    room.run(5);
    expect(hero.animator.isPlaying('Roll')).toBe(true);
    room.run(60);
    expect(hero.transform.position.length()).toBeLessThan(0.01);
    entity.animator.play('Wave');
    room.runUntil(() => hero.animator.isPlaying('Wave'), 30);
    room.runUntil(() => !hero.animator.isPlaying('Wave'));
    expect(heard).toEqual(['actionEnd Roll interrupted', 'actionEnd Wave finished']);
    expect(() => client.request('rol')).toThrow('Did you mean "roll"?');
    expect(() => client.request('roll', 'x'.repeat(200))).toThrow('Keep it within 128');
    expect(() => client.request('roll', [NaN])).toThrow('Give finite numbers');
  });

  it("leaves the game's `control` as it was written, and sends where `moveTo` steers", async () => {
    const room = await openRoom();
    const { hero, entity, sim, client } = await room.join();
    const face = new Vector3(3, 0, 1);
    hero.control.move.set(0.123456, 0, 0.2);
    hero.control.face = face;
    entity.controller.addImpulse({ x: 200, y: 0, z: 0 });
    room.run(60);
    expect(client.stats.corrections).toBeGreaterThan(0);
    expect(hero.control.move.toArray()).toEqual([0.123456, 0, 0.2]);
    expect(hero.control.face).toBe(face);
    expect(face.toArray()).toEqual([3, 0, 1]);

    hero.control.face = null;
    const walk = moveTo(sim, hero, { x: -2, y: 0, z: 2 });
    entity.controller.addImpulse({ x: 200, y: 0, z: 0 });
    room.runUntil(() => walk.outcome);
    room.run(40);
    expect(walk.outcome).toBe('arrived');
    expect(entity.transform.position.distanceTo({ x: -2, y: 0, z: 2 })).toBeLessThan(0.05);
  });
});
