import type { Capsule, Simulation } from 'surefoot';
import { MathUtils, type Vector3 } from 'three';
import { arena, drive, heading, rotationOf, vector, type Block, type Build, type Drive } from './arena.js';

export const HALF_WIDTH = 7;
export const CEILING = 7;
const STANDING = { radius: 0.3, height: 1.8, up: vector(0, 1, 0) };

export function seededRandom(seed: number) {
  let state = seed;
  return (low = 0, high = 1) => low + (high - low) * MathUtils.seededRandom((state += 0x9e3779b9) | 0);
}

type Random = ReturnType<typeof seededRandom>;

/** A closed room with 30 boxes in it: slabs, posts and crates, tilted a little or a lot. */
export function randomRoom(random: Random): Block[] {
  const width = 2 * HALF_WIDTH + 2;
  const blocks: Block[] = [-1, 1].flatMap((side): Block[] => [
    { size: [width, 1, width], at: [0, side < 0 ? -0.5 : CEILING + 0.5, 0] },
    { size: [1, CEILING + 2, width], at: [side * (HALF_WIDTH + 0.5), CEILING / 2, 0] },
    { size: [width, CEILING + 2, 1], at: [0, CEILING / 2, side * (HALF_WIDTH + 0.5)] },
  ]);
  for (let count = 0; count < 30; count++) {
    const tilt = random() < 0.5 ? 0.4 : 1.5;
    blocks.push({
      size: [random(0.1, 3), random(0.05, 2), random(0.1, 3)],
      at: [random(-HALF_WIDTH, HALF_WIDTH), random() ** 2 * 2.8 - 0.3, random(-HALF_WIDTH, HALF_WIDTH)],
      turn: [random(-tilt, tilt), random(0, Math.PI), random(-tilt, tilt)],
    });
  }
  return blocks;
}

/** How deep a capsule is in some blocks, by a search along its axis that shares nothing with the solver. */
export function depthGauge(blocks: Block[]) {
  const boxes = blocks.map((block) => ({
    centre: vector(...block.at),
    half: vector(...block.size).multiplyScalar(0.5),
    toLocal: rotationOf(block).invert(),
  }));
  const point = vector();
  return (feet: Vector3, { radius, height, up } = STANDING) => {
    let deepest = 0;
    for (const { centre, half, toLocal } of boxes) {
      const distanceAt = (along: number) => {
        point.copy(feet).addScaledVector(up, along).sub(centre).applyQuaternion(toLocal);
        const x = Math.abs(point.x) - half.x,
          y = Math.abs(point.y) - half.y,
          z = Math.abs(point.z) - half.z;
        const outside = Math.sqrt(Math.max(x, 0) ** 2 + Math.max(y, 0) ** 2 + Math.max(z, 0) ** 2);
        return outside + Math.min(Math.max(x, y, z), 0);
      };
      if (distanceAt(height / 2) > height / 2) continue;
      let low = radius;
      let high = height - radius;
      while (high - low > 1e-4) {
        const third = (high - low) / 3;
        if (distanceAt(low + third) < distanceAt(high - third)) high -= third;
        else low += third;
      }
      deepest = Math.max(deepest, radius - distanceAt(low));
    }
    return deepest;
  };
}

/** Whether walking and jumping every way in turn gets the character half a metre from where it is. */
function canLeave(sim: Simulation, hero: Capsule, velocity: Vector3) {
  const start = hero.transform.position.clone();
  for (let tick = 0; tick < 32 * 30; tick++) {
    velocity.copy(heading(Math.floor(tick / 30) * 157.5)).multiplyScalar(3);
    hero.control.jump = tick >= 16 * 30 && tick % 30 === 0;
    sim.step();
    if (hero.transform.position.distanceTo(start) > 0.5) return true;
  }
  return false;
}

/**
 * Walks and jumps at random, and returns the worst that happened, in metres. `onTick` is told when ticks may have
 * passed unseen, in a check that the character is not stuck.
 */
export function wander(
  sim: Simulation,
  hero: Capsule,
  by: Drive,
  random: Random,
  ticks: number,
  onTick: (jumpedAhead: boolean) => void,
) {
  const { position } = hero.transform;
  const velocity = drive(sim, hero, by);
  const before = vector();
  const lastSeen = position.clone();
  const worst = { unexplained: 0, wedged: 0, travelled: 0 };
  for (let tick = 1; tick <= ticks; tick++) {
    if (tick === 1 || random() < 1 / 40) velocity.copy(heading(random(0, 360))).multiplyScalar(random(0, 9));
    const jumps = (hero.control.jump = random() < 1 / 70);
    const speed = Math.max(velocity.length(), hero.controller.velocity.length()) + 1;
    const wasGrounded = hero.controller.grounded;
    before.copy(position);
    sim.step();

    const { x, y, z } = before.subVectors(position, before);
    const explained = (speed + (jumps || hero.controller.jumped ? 10 : 0)) * sim.dt;
    // A grounded character may also rise or drop by a step for each 15 cm, and by the slope between.
    const steps = wasGrounded || hero.controller.grounded ? 0.35 + explained : 0;
    worst.unexplained = Math.max(
      worst.unexplained,
      Math.hypot(x, z) - explained,
      Math.abs(y) - explained - steps,
    );
    worst.travelled += Math.hypot(x, z);
    onTick(tick % 250 === 1);

    if (tick % 250 > 0) continue;
    if (position.distanceTo(lastSeen) < 0.5 && !canLeave(sim, hero, velocity)) worst.wedged++;
    lastSeen.copy(position);
  }
  return worst;
}

export async function wanderRoom(seed: number, build: Build, by: Drive, ticks: number) {
  const random = seededRandom(seed);
  const blocks = randomRoom(random);
  const sim = await arena(build, blocks);
  const hero = sim.spawn({ position: vector(random(-6, 6), 4.5, random(-6, 6)) });
  const depthAt = depthGauge(blocks);
  let depth = 0;
  let escapes = 0;
  const worst = wander(sim, hero, by, random, ticks, () => {
    const { x, y, z } = hero.transform.position;
    depth = Math.max(depth, depthAt(hero.transform.position));
    if (!(Math.max(Math.abs(x), Math.abs(z)) < HALF_WIDTH && y > -0.02 && y < CEILING)) escapes++;
  });
  sim.dispose();
  return { ...worst, depth, escapes };
}
