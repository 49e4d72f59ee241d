import { ColliderDesc } from '@dimforge/rapier3d-compat';
import { naturalMotion } from 'surefoot';
import { carry } from 'surefoot/traversal';
import { Box3 } from 'three';
import { describe, expect, it } from 'vitest';
import { addMover, heading, record, run, trace, vector } from '../../support/arena.js';
import { sharedMannequin } from '../../support/stage.js';
import { addProp, drawn, expectPrediction, expectReplay, yard } from '../../attachment/set-up.js';

const character = await sharedMannequin();
const WALL = { size: [20, 4, 0.05], at: [0, 2, 3.025] };

async function holding({ blocks = [], shape = undefined, tickRate = 60 } = {}) {
  const sim = await yard(blocks, tickRate);
  const hero = sim.spawn({ character });
  const prop = addProp(sim, [0.2, 0.4, 0.9], shape);
  const held = carry(sim, hero, prop);
  run(sim, 0.6);
  return { sim, hero, prop, held, body: prop.follow.body };
}

describe('a carried prop', () => {
  const box = (half) => (point) =>
    new Box3(vector(-half, -half, -half), vector(half, half, half)).distanceToPoint(point);
  it.each([
    ['a box', ColliderDesc.cuboid(0.2, 0.2, 0.2), box(0.2), 60],
    ['a crate', ColliderDesc.cuboid(0.35, 0.35, 0.35), box(0.35), 30],
    ['a ball', ColliderDesc.ball(0.12), (point) => point.length() - 0.12, 60],
  ])(
    'is within 3 cm of both wrists through a run, turns, a jump and a crouch: %s',
    async (_, shape, gapTo, tickRate) => {
      const { sim, hero, prop } = await holding({ shape, tickRate });
      naturalMotion(sim, hero);
      const gaps = [];
      for (let frame = 0; frame < 240; frame++) {
        hero.control.move.copy(heading(130 * Math.floor(frame / 50)));
        hero.control.jump ||= frame === 80;
        hero.control.crouch = frame > 190;
        sim.update(1 / 75);
        if (frame > 20)
          for (const hand of ['LeftHand', 'RightHand'])
            gaps.push(gapTo(prop.object3d.worldToLocal(drawn(hero, hand))));
      }
      expect(Math.max(...gaps)).toBeLessThan(0.03);
      expect(Math.min(...gaps)).toBeGreaterThan(0);
    },
  );

  it('is dropped when another lands on it, who is not whirled away', async () => {
    const { sim, hero, body } = await holding();
    const drops = record(sim, 'dropped');
    const { x, z } = body.translation();
    const other = sim.spawn({ position: vector(x, 2, z + 0.15), controller: { radius: 0.1, height: 0.5 } });
    run(sim, 0.4);
    hero.control.move.set(0, 0, -1);
    // A half turn in a tenth of a second would sweep it round at over 10 m/s.
    for (const { moved } of trace(sim, other, 1)) expect(moved.setY(0).length() / sim.dt).toBeLessThan(5);
    expect(drops.map(({ reason }) => reason)).toEqual(['snagged']);
  });

  it('stops at a thin wall with its carrier, who is backed off when it turns to the wall', async () => {
    const { sim, hero, body } = await holding({ blocks: [WALL] });
    const expectClear = () => {
      expect(body.translation().z).toBeCloseTo(2.8, 1);
      expect(body.translation().z - hero.transform.position.z).toBeGreaterThan(0.35);
    };
    hero.control.move.set(0, 0, 1);
    expectPrediction(sim, [hero], 70);
    run(sim, 2, () => expect(body.translation().z).toBeLessThan(2.82));
    expectClear();
    hero.control.move.set(0, 0, 0);
    hero.controller.teleport(vector(0, 0, 2.68), { x: 0, y: 1, z: 0, w: 0 });
    run(sim, 0.3);
    hero.control.face = vector(0, 0, 1);
    run(sim, 2.5, () => expect(body.translation().z).toBeLessThan(2.85));
    expectClear();
  });

  it('is thrown at the velocity asked for, beside that of a deck', async () => {
    const sim = await yard();
    addMover(sim, 'boxes', [20, 0.2, 20], (time) => ({ at: [3 * time, 0.1, 0] }));
    const hero = sim.spawn({ character, position: vector(0, 0.2, 0) });
    const prop = addProp(sim, [0, 0.4, 0.9]);
    const throws = record(sim, 'threw');
    const held = carry(sim, hero, prop);
    run(sim, 0.6);
    expect(prop.follow.body.translation().x - hero.transform.position.x).toBeCloseTo(0, 1);
    held.throw(vector(0, 4, 7));
    run(sim, 0.5);
    expect([throws.length, hero.carrying]).toEqual([1, undefined]);
    expect(prop.follow.body.linvel().x).toBeCloseTo(3, 1);
    expect(prop.follow.body.linvel().z).toBeCloseTo(7, 1);
  });

  it('falls at the feet when it is dropped, and shoves nobody', async () => {
    const { sim, hero, body, held } = await holding();
    held.drop();
    run(sim, 1.5);
    expect(body.translation().y).toBeCloseTo(0.2, 1);
    expect(body.translation().z).toBeLessThan(1);
    expect(hero.transform.position.length()).toBeLessThan(0.03);
    expect(hero.animator.isPlaying('Carry')).toBe(false);
  });

  it('comes along through a teleport and a change of model', async () => {
    const { sim, hero, body, held } = await holding({ blocks: [WALL] });
    hero.controller.teleport(vector(0, 0, 30));
    sim.setCharacter(hero, character);
    run(sim, 0.6, () => expect(vector().copy(body.linvel()).length()).toBeLessThan(3));
    expect(hero.carrying).toBe(held);
    expect(body.translation().z).toBeCloseTo(30.4, 1);
  });

  it.each([
    ['handsBusy', ({ sim, hero }) => sim.ragdoll(hero)],
    ['lost', ({ sim, body }) => sim.physics.removeRigidBody(body)],
    ['snagged', ({ body }) => body.setTranslation(vector(0, 1, 5), true)],
    ['dropped', ({ sim, hero }) => sim.world.remove(hero)],
  ])('is let go as %s', async (reason, cause) => {
    const game = await holding({ blocks: [{ size: [20, 9, 1], at: [0, 4, 3] }] });
    const drops = record(game.sim, 'dropped');
    cause(game);
    for (let frame = 0; frame < 40; frame++) game.sim.update(1 / 60);
    expect(drops.map((drop) => drop.reason)).toEqual([reason]);
  });

  it('is in snapshots and saved games, and a throw is predicted', async () => {
    const { sim, hero, held } = await holding();
    const other = await yard();
    const [twin, prop] = [other.spawn({ character }), addProp(other, [5, 0.2, 5])];
    other.load(JSON.stringify(sim.save()));
    run(other, 0.3);
    expect(twin.carrying.prop).toBe(prop);
    expect(prop.follow.body.translation().y).toBeGreaterThan(1);
    hero.control.move.set(1, 0, 0);
    held.throw();
    sim.step();
    await expectReplay(sim, 30);
    expectPrediction(sim, [hero], 18);
  });

  it('is not taken from afar, through a wall or from another, and must be a prop', async () => {
    const { sim, prop } = await holding({ blocks: [WALL] });
    const other = sim.spawn({ character, position: vector(0, 0, 2) });
    for (const wanted of [prop, addProp(sim, [9, 0.2, 2]), addProp(sim, [0, 0.2, 3.3])])
      expect(carry(sim, other, wanted)).toBeUndefined();
    expect(() => carry(sim, other, other)).toThrow('sim.follow');
  });
});
