import { lookAt, mantle, warp } from 'surefoot';
import { addWater, moveTo, traverse } from 'surefoot/traversal';
import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { drawn, frames } from '../support/bodies.js';
import { MANOEUVRES, measure } from '../support/manoeuvres.js';
import { GROUNDS } from '../support/natural.js';
import { stairs } from '../support/planted-feet.js';
import { block } from '../support/stage.js';
import { spawnMatched } from '../support/takes.js';

describe('a matched character', () => {
  const stick = MANOEUVRES['random stick'];

  it.each(['a 25° slope', 'a turning platform'] as const)('does not skate on %s', async (ground) => {
    for (const speed of [1.4, 3]) {
      const { sim, hero } = await spawnMatched();
      const toGround = GROUNDS[ground](sim);
      hero.controller.teleport({ x: 0, y: 60.05, z: 0 });
      expect(measure(sim, hero, { stick, speed, toGround, seconds: 8 }).skate).toBeLessThan(2.5);
    }
  });

  it.each([30, 144])('does not skate at %i frames a second', async (fps) => {
    const { sim, hero } = await spawnMatched();
    expect(measure(sim, hero, { stick, speed: 3, fps, seconds: 8 }).skate).toBeLessThan(2.5);
  });

  it('does not skate while it strafes', async () => {
    const { sim, hero } = await spawnMatched();
    const result = measure(sim, hero, { stick, speed: 1.4, face: { x: 0, y: 0, z: 1 } });
    expect([result.skate < 2.5, result.down > 0.9]).toEqual([true, true]);
  });

  it('takes stairs in its own gaits, and matches again at the top', async () => {
    const { level, heightAt, length } = stairs(0.17, 0.29, 10);
    const { sim, hero, ask, share } = await spawnMatched({
      solids: [level],
      position: { x: 0, y: 0, z: -1 },
    });
    let [least, sunk] = [1, 0];
    ask(1.4);
    while (hero.transform.position.z < length + 2.5) {
      frames(sim, 1);
      least = Math.min(least, share());
      for (const { y, z } of [drawn(hero, 'leftToes'), drawn(hero, 'rightToes')])
        sunk = Math.max(sunk, heightAt(z) - y);
    }
    expect([least, share()]).toEqual([0, 1]);
    expect(sunk).toBeLessThan(0.03);
  });

  it('lunges, mantles, falls, gets up and swims, and walks on after each', async () => {
    const { sim, hero, ask, share, errors } = await spawnMatched({
      solids: [block([4, 1.2, 8], [20, 0.6, 4.8])],
    });
    const { controller, transform } = hero;
    const target = sim.spawn({ character: hero.character, position: { x: 0, y: 0, z: 2 } });
    const walksOn = () => {
      ask(1.4, 10);
      frames(sim, 60);
      expect([share(), controller.velocity.length(), errors]).toEqual([1, expect.closeTo(1.4, 1), []]);
      ask(0);
      frames(sim, 50);
    };
    lookAt(sim, hero, target.object3d);
    warp(sim, hero, 'Attack1', target, { window: { start: 0, end: 0.3 }, distance: 0.9 });
    frames(sim, 20);
    expect(transform.position.z).toBeCloseTo(1.1, 0);
    frames(sim, 40);
    sim.world.remove(target);
    walksOn();

    controller.teleport({ x: 20, y: 0, z: 0 }, { x: 0, y: 0, z: 0, w: 1 });
    frames(sim, 5);
    expect(mantle(sim, hero)).toBeTruthy();
    frames(sim, 120);
    expect(transform.position.y).toBeCloseTo(1.2, 1);
    walksOn();

    controller.teleport({ x: 40, y: 0, z: 0 });
    const ragdoll = sim.ragdoll(hero);
    ragdoll.fall();
    frames(sim, 120);
    expect(drawn(hero, 'head').y).toBeLessThan(0.5);
    ragdoll.getUp();
    frames(sim, 240);
    walksOn();

    addWater(sim, block([6, 3, 6], [60, 1.5, 0]));
    traverse(sim, hero);
    controller.teleport({ x: 60, y: 1, z: 0 });
    frames(sim, 60);
    expect([controller.mover, share()]).toEqual(['swim', 0]);
    controller.teleport({ x: 80, y: 0, z: 0 });
    walksOn();
  });

  it('arrives where moveTo sends it', async () => {
    const { sim, hero } = await spawnMatched();
    const point = new Vector3(-4, 0, -3);
    const trip = moveTo(sim, hero, point, { speed: 3 });
    frames(sim, 300);
    expect(trip.outcome).toBe('arrived');
    expect(hero.transform.position.distanceTo(point)).toBeLessThan(0.1);
  });

  it('holds still while its animator is paused, and keeps its feet at half speed', async () => {
    const { sim, hero, ask } = await spawnMatched();
    ask(1.4);
    frames(sim, 60);
    hero.animator.pause();
    frames(sim, 5);
    const hand = drawn(hero, 'leftHand');
    frames(sim, 30);
    expect(drawn(hero, 'leftHand').distanceTo(hand)).toBeLessThan(0.01);
    hero.animator.resume();
    hero.animator.timeScale = 0.5;
    const { skate, travelled } = measure(sim, hero, {
      stick: MANOEUVRES['straight on'],
      speed: 1.4,
      seconds: 5,
    });
    expect([skate < 2.5, travelled]).toEqual([true, expect.closeTo(3.5, 0)]);
  });
});
