import { naturalMotion, type NaturalMotionOptions } from 'surefoot';
import { Quaternion, Vector3 } from 'three';
import { expect } from 'vitest';
import { drawn, frames, movingBox } from './bodies.js';
import { corpusPath, hasCorpus } from './corpus.js';
import { measure, runners, type Runner, type Trial } from './manoeuvres.js';
import { stairs } from './planted-feet.js';
import { block, onFloor, sharedMannequin } from './stage.js';

export const RUNNERS = runners(hasCorpus ? corpusPath : undefined).map((runner, index) =>
  index === 0 ? { ...runner, load: sharedMannequin } : runner,
);

const X = new Vector3(1, 0, 0);
const TILT = (25 * Math.PI) / 180;
/** The slope and the platform stand this far above the floor. */
const ALOFT = 60;

/** Each makes its ground, and returns what takes a point into that ground's frame. */
export const GROUNDS = {
  level: () => (point: Vector3) => point,
  'a 25° slope'(sim) {
    sim.addLevel(block([200, 1, 200], [0, ALOFT, 0]).rotateX(-TILT).translateY(-0.5));
    return (point: Vector3) => point.setY(point.y - ALOFT).applyAxisAngle(X, TILT);
  },
  'a turning platform'(sim) {
    const deck = movingBox(sim, [200, 1, 200], (time) => [0.5 * time, ALOFT - 0.5, 0, 0.4 * time]);
    return (point: Vector3) =>
      point
        .sub(deck.position)
        .applyQuaternion(new Quaternion().copy(deck.quaternion).invert())
        .add({ x: 0, y: -0.5, z: 0 });
  },
};

export async function play(runner: Runner, trial: Trial, ground: keyof typeof GROUNDS = 'level') {
  const sim = await onFloor();
  const toGround = GROUNDS[ground](sim);
  const hero = sim.spawn({
    character: await runner.load(),
    position: { x: 0, y: ground === 'level' ? 0 : ALOFT + 0.05, z: 0 },
  });
  naturalMotion(sim, hero);
  const result = measure(sim, hero, { ...trial, toGround });
  sim.dispose();
  return result;
}

/** A character with natural motion that has settled on a floor. `ask` sets the stick, in m/s and degrees to the left of +Z. */
export async function spawnNatural({
  runner = RUNNERS[0],
  solids = [],
  options = {} as NaturalMotionOptions,
  ...spawn
} = {}) {
  const sim = await onFloor();
  const errors: unknown[] = [];
  sim.on('error', ({ error }) => errors.push(error));
  for (const solid of solids) sim.addLevel(solid);
  const hero = sim.spawn({ character: await runner.load(), ...spawn });
  const motion = naturalMotion(sim, hero, options);
  frames(sim, 20);
  const ask = (speed: number, degrees = 0) =>
    hero.control.move.setFromCylindricalCoords(
      speed / hero.controller.settings.groundMaxSpeed,
      (degrees * Math.PI) / 180,
      0,
    );
  const velocity = () =>
    hero.controller.position.clone().sub(hero.controller.previousPosition).setY(0).divideScalar(sim.dt);
  /** Draws frames until `isDone`, and returns the seconds that it took. */
  const timeUntil = (isDone: () => boolean) => {
    let count = 0;
    for (; !isDone(); count++) {
      expect(count).toBeLessThan(3000);
      frames(sim, 1);
    }
    expect(errors).toEqual([]);
    return count / 60;
  };
  return { sim, hero, motion, ask, velocity, timeUntil, errors };
}

/**
 * Takes a flight, and tells from the drawn bones how deep a toe, an ankle or a heel went into a step, how many treads lay
 * between one footprint and the next, and how near the hips came to the tread below them.
 */
export async function climb(
  runner: Runner,
  speed: number,
  isDown: boolean,
  [rise, run] = [0.17, 0.29],
  lead = 0,
) {
  const count = 16;
  const { level, heightAt, length } = stairs(rise, run, count);
  const z = isDown ? length + 2 + lead : -1 - lead;
  const rotation = { x: 0, y: Number(isDown), z: 0, w: Number(!isDown) };
  const { hero, ask, timeUntil } = await spawnNatural({
    runner,
    solids: [level],
    position: { x: 0, y: heightAt(z), z },
    rotation,
  });
  const feet = () =>
    ['left', 'right'].map((side) => [drawn(hero, `${side}Foot`), drawn(hero, `${side}Toes`)]);
  const standing = feet().map((joints) => joints.map(({ y }) => y - heightAt(z)));
  const hipHeight = drawn(hero, 'hips').y - heightAt(z);
  const treads: number[] = [];
  const result = { sunk: 0, footSpeed: 0, hips: 1 };
  let last = feet();
  const stoodOn = [-1, -1];
  ask(speed, isDown ? 180 : 0);
  timeUntil(() => {
    const now = feet();
    now.forEach((joints, side) => {
      const gaps = joints.map(({ y, z }, joint) => y - standing[side][joint] - heightAt(z));
      const moves = joints.map((point, joint) => point.distanceTo(last[side][joint]));
      result.sunk = Math.max(result.sunk, -Math.min(...gaps));
      result.footSpeed = Math.max(result.footSpeed, 60 * Math.max(...moves));
      const isDownNow = Math.min(...moves) < 0.004;
      const tread = Math.round(heightAt(joints[1].z) / rise);
      if (!isDownNow || Math.min(...gaps) > 0.01 || tread === stoodOn[side]) return;
      treads.push((stoodOn[side] = tread));
    });
    last = now;
    const hips = drawn(hero, 'hips');
    const ramp = rise * Math.max(0, Math.min((hips.z - 1) / run + 0.5, count));
    result.hips = Math.min(result.hips, (hips.y - ramp) / hipHeight);
    return isDown ? hips.z < 0 : hips.z > length + 1;
  });
  const within = treads.filter((tread) => tread > 3 && tread < count - 3);
  return { ...result, steps: within.slice(1).map((tread, index) => Math.abs(tread - within[index])) };
}

/** `straight` is the same character going straight on at that speed. */
export function expectNoSkateOrPop(result, straight, what = '') {
  expect.soft(result.skate, `${what} skate`).toBeLessThan(2.5);
  expect.soft(result.footSpeed, `${what} foot speed`).toBeLessThan(straight.steadyFootSpeed + 4);
}

export function expectWithinBounds(result, straight, walks: boolean, what = '') {
  expectNoSkateOrPop(result, straight, what);
  if (walks) expect.soft(result.down, `${what} down`).toBeGreaterThan(0.95);
  expect.soft(result.turn, `${what} turn`).toBeLessThan(720);
  expect.soft(result.push, `${what} push`).toBeLessThan(20);
  expect.soft(result.lag, `${what} lag`).toBeLessThan(0.3);
}
