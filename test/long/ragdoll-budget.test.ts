import { ColliderDesc, JointData, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { addHitShape } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { widestGap } from '../support/falls.js';
import { block, onFloor, sharedMannequin, steps } from '../support/stage.js';

const character = await sharedMannequin();
const ORIGIN = { x: 0, y: 0, z: 0 };
const heightOf = (ragdoll) => ragdoll.limbs[0].body.translation().y;
const placesOf = (all) => all.flatMap(({ limbs }) => limbs.map(({ body }) => ({ ...body.translation() })));
const countSimulated = (all) =>
  all.filter(({ limbs }) => limbs.some(({ body }) => body.isDynamic() && !body.isSleeping())).length;

/** Characters that fall on each other from four columns, above a shelf at a height of 3 m. */
async function pile(count: number, options = {}) {
  const sim = await onFloor();
  const shelf = sim.addLevel(block([12, 0.2, 12], [0, 2.9, 0]));
  const heroes = Array.from({ length: count }, (_, at) => {
    const position = { x: 0.7 * (at % 2) + 0.01 * at, y: 3 + 2 * (at >> 2), z: 0.7 * ((at >> 1) % 2) };
    return sim.spawn({ character, position });
  });
  sim.step();
  return { sim, shelf, heroes, all: heroes.map((hero) => sim.ragdoll(hero, options)) };
}

describe('a pile of ragdolls', () => {
  it('stops being simulated, wakes only where it is hit, and falls when its ground goes', async () => {
    const { sim, shelf, all } = await pile(14);
    steps(sim, 300);
    expect(countSimulated(all)).toBe(0);
    expect(all.every(({ resting, simulated }) => resting && !simulated)).toBe(true);

    const [top] = all.toSorted((a, b) => heightOf(b) - heightOf(a));
    const before = heightOf(top);
    top.hit('hips', { x: 0, y: 350, z: 0 });
    steps(sim, 15);
    expect(heightOf(top)).toBeGreaterThan(before + 0.2);
    expect(countSimulated(all)).toBeLessThan(4);
    steps(sim, 280);
    expect(countSimulated(all)).toBe(0);

    const bytes = sim.snapshot();
    const [bottom] = all.toSorted((a, b) => heightOf(a) - heightOf(b));
    expect(bottom.getUp()).toBe(true);
    sim.restore(bytes);

    shelf.remove();
    steps(sim, 150);
    expect(Math.max(...all.map(heightOf))).toBeLessThan(1.5);
    expect(Math.max(...all.map((ragdoll) => widestGap(sim, ragdoll)))).toBeLessThan(0.02);
  });

  it('gives way to a machine and to a rope, lets its members up, and replays to the bit', async () => {
    const { sim, all } = await pile(6);
    steps(sim, 100);
    const falling = sim.snapshot();
    steps(sim, 200);
    const [frozen, atRest] = [sim.snapshot(), placesOf(all)];
    expect(all.filter(({ limbs }) => limbs[0].body.isFixed()).length).toBeGreaterThan(3);
    sim.restore(falling);
    steps(sim, 200);
    expect(placesOf(all)).toEqual(atRest);

    const blade = RigidBodyDesc.kinematicVelocityBased().setTranslation(-4, 3.5, 0).setLinvel(4, 0, 0);
    sim.physics.createCollider(ColliderDesc.cuboid(0.5, 0.5, 4), sim.physics.createRigidBody(blade));
    steps(sim, 90);
    expect(Math.min(...all.map(({ limbs }) => limbs[0].body.translation().x))).toBeGreaterThan(2);

    sim.restore(frozen);
    const hung = all.find(({ limbs }) => limbs[0].body.isFixed())!;
    const hook = sim.physics.createRigidBody(RigidBodyDesc.fixed().setTranslation(0, 9, 0));
    sim.physics.createImpulseJoint(
      JointData.spring(0, 1500, 100, ORIGIN, ORIGIN),
      hook,
      hung.limbs[0].body!,
      true,
    );
    steps(sim, 60);
    expect(heightOf(hung)).toBeGreaterThan(5);

    sim.restore(frozen);
    sim.on('cameToRest', ({ ragdoll }) => ragdoll.getUp());
    for (const ragdoll of all) ragdoll.getUp();
    steps(sim, 400);
    expect(all.map(({ state }) => state)).toEqual(all.map(() => 'standing'));
  });

  it("takes a push through Rapier's own methods, also after a restore, and hides nobody from a blade", async () => {
    const { sim, all } = await pile(6);
    steps(sim, 300);
    const frozen = all.filter(({ limbs }) => limbs[0].body.isFixed());
    const [top] = frozen.toSorted((a, b) => heightOf(b) - heightOf(a));
    const [bytes, before] = [sim.snapshot(), heightOf(top)];
    const pushes = [
      ({ body, mass }) => body.applyImpulse({ x: 0, y: 6 * mass, z: 0 }, true),
      ({ body }) => body.setLinvel({ x: 0, y: 6, z: 0 }, true),
    ];
    for (const push of pushes) {
      top.limbs.forEach(push);
      steps(sim, 15);
      expect(heightOf(top)).toBeGreaterThan(before + 0.3);
      sim.restore(bytes);
    }

    // A ball that takes in the whole pile, from a hero who stands beside it.
    const { x, z } = top.limbs[0].body!.translation();
    const fighter = await loadMannequin({ name: 'Fighter' });
    fighter.clips.edit('Wave', { windows: [{ name: 'hit', start: 0.05, end: 0.1 }] });
    const hero = sim.spawn({ character: fighter, position: { x: x + 2.5, y: 3, z } });
    const [from, to] = [new Vector3(0, 0, 0), new Vector3(0, 0, 0.1)];
    addHitShape(sim, hero, 'Chest', { from, to, radius: 5, everyLimb: true });
    const struck = new Set();
    sim.on('strike', ({ limb }) => struck.add(limb));
    hero.animator.play('Wave', { fade: 0 });
    steps(sim, 10);
    expect(frozen.flatMap(({ limbs }) => limbs).filter((limb) => !struck.has(limb)).length).toBe(0);
  });

  it('stays dynamic without freezeInPiles', async () => {
    const { sim, all } = await pile(5, { freezeInPiles: false });
    steps(sim, 240);
    expect(all.every(({ limbs }) => limbs[0].body.isDynamic())).toBe(true);
  });

  it('keeps to maxSimulated as it falls, is hit and loses its ground', async () => {
    const { sim, shelf, all } = await pile(16, { maxSimulated: 5 });
    const keepsToIt = () => expect(countSimulated(all)).toBeLessThanOrEqual(5);
    steps(sim, 300, keepsToIt);
    expect(all.every(({ resting }) => resting)).toBe(true);
    for (const ragdoll of all) ragdoll.hit('chest', { x: 50, y: 100, z: 0 });
    steps(sim, 300, keepsToIt);
    shelf.remove();
    steps(sim, 200);
    keepsToIt();
    expect(Math.max(...all.map(heightOf))).toBeLessThan(1);
  });
});
