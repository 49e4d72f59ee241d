import { ColliderDesc } from '@dimforge/rapier3d-compat';
import { addHitShape } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { attach } from 'surefoot/traversal';
import { AnimationClip, BoxGeometry, Mesh, Object3D, Quaternion, QuaternionKeyframeTrack } from 'three';
import { describe, expect, it } from 'vitest';
import { addProp, expectReplay, yard } from '../attachment/set-up.js';
import { addMover, arena, FLOOR, heading, radians, record, run, vector } from '../support/arena.js';

// A swing whose geometry is known: the chest turns from 90° right to 90° left in 0.1 s, with the rest of the body still.
const character = await loadMannequin({ name: 'Swordsman' });
const yaws = [-90, -90, 0, 90, 90].flatMap((degrees) =>
  new Quaternion().setFromAxisAngle(vector(0, 1, 0), radians(degrees)).toArray(),
);
const tracks = [
  new QuaternionKeyframeTrack('Chest.quaternion', [0, 0.1, 0.15, 0.2, 0.3], yaws),
  new QuaternionKeyframeTrack('Hips.quaternion', [0, 0.3], [0, 0, 0, 1, 0, 0, 0, 1]),
];
character.clips.add(new AnimationClip('Swing', 0.3, tracks), {
  rootMotion: false,
  windows: [{ name: 'hit', start: 0.11, end: 0.19 }],
});

/** Its tip is 1.2 m out and 1.24 m up, and goes 0.63 m in a tick. The window is open within 72° of ahead. */
const BLADE = { from: vector(0, 0, 0.2), to: vector(0, 0, 1.2), radius: 0.005 };

function arm(sim, options = {}, position = vector()) {
  const hero = sim.spawn({ character, position });
  const shape = addHitShape(sim, hero, 'Chest', { ...BLADE, ...options });
  const swing = (play = {}) => hero.animator.play('Swing', { fade: 0, ...play });
  return { hero, shape, swing, strikes: record(sim, 'strike'), blocks: record(sim, 'strikeBlocked') };
}

/** A floating rod, 1 cm thick. */
function addRod(sim, degrees: number, distance: number) {
  const rod = addProp(
    sim,
    heading(degrees)
      .multiplyScalar(distance)
      .add(vector(0, 1.24, -0.01))
      .toArray(),
    ColliderDesc.cuboid(0.005, 0.2, 0.005),
  );
  rod.follow.body.setGravityScale(0, true);
  return rod;
}

describe('a hit shape', () => {
  it.each([20, 60, 144])(
    'strikes thin rods on its arc once each, in order, at %i ticks a second',
    async (tickRate) => {
      const sim = await yard([], tickRate);
      const { swing, strikes } = arm(sim);
      const rods = [65, 44, 15, -7, -45, -69].map((degrees) => addRod(sim, degrees, 1.195)).reverse();
      // Out of reach, and before and after the window.
      for (const [degrees, distance] of [
        [30, 1.225],
        [-76, 1],
        [76, 1],
      ])
        addRod(sim, degrees, distance);
      swing();
      run(sim, 0.3);
      expect(strikes.map(({ target }) => rods.indexOf(target))).toEqual([0, 1, 2, 3, 4, 5]);
      const { point, velocity } = strikes[3];
      expect(point.distanceTo(rods[3].follow.body.translation())).toBeLessThan(0.02);
      expect(velocity.length() / (1.2 * 10 * Math.PI)).toBeCloseTo(1, 1);
      expect(velocity.x).toBeGreaterThan(30);
    },
  );

  it.each([
    { repeat: 3, speed: 1.7 },
    { repeat: 3, loop: 'pingPong', speed: 7 },
    { repeat: 3, speed: -0.3 },
  ])('strikes once in each window of %o', async (play) => {
    const sim = await yard();
    const { swing, strikes } = arm(sim);
    sim.spawn({ position: vector(0, 0, 1) });
    const action = swing(play);
    while (!action.outcome) sim.step();
    expect(strikes).toHaveLength(3);
  });

  it('names the limb, and can report each one', async () => {
    for (const everyLimb of [false, true]) {
      const sim = await yard();
      const { swing, strikes } = arm(sim, { everyLimb });
      sim.ragdoll(sim.spawn({ character, position: vector(0, 0, 0.9) }), { hitBoxes: true });
      swing();
      run(sim, 0.3);
      const limbs = strikes.map(({ limb }) => limb.name);
      expect(limbs[0]).toMatch(/^right.*Arm$/);
      expect(new Set(limbs).size).toBe(limbs.length);
      expect(limbs.length > 2).toBe(everyLimb);
    }
  });

  it.each(['boxes', 'mesh'] as const)('is stopped by walls of %s, as far as they cut it', async (build) => {
    const strikesWith = async (wall) => {
      const sim = await arena(build, [FLOOR, wall]);
      const { swing, strikes, blocks } = arm(sim);
      sim.spawn({ position: vector(0.6, 0, 0.85) });
      swing();
      run(sim, 0.3);
      return [strikes.length, blocks.length];
    };
    expect(await strikesWith({ size: [9, 3, 0.02], at: [0, 1.5, 0.5] })).toEqual([0, 1]);
    // A partition that the blade meets side on, though the target is in plain sight.
    expect(await strikesWith({ size: [0.02, 3, 2], at: [-0.1, 1.5, 1.4] })).toEqual([0, 1]);
    // Only the tip scrapes a wall behind the target.
    expect(await strikesWith({ size: [9, 3, 0.02], at: [0, 1.5, 1.17] })).toEqual([1, 1]);
  });

  it('strikes the same on a fast deck, and from a seat at one who is seated', async () => {
    const sim = await yard();
    const { body } = addMover(sim, 'boxes', [20, 0.2, 20], (time) => ({ at: [0, 0.1, 20 * time] }));
    const { hero, swing, strikes } = arm(sim, {}, vector(0, 0.2, 0));
    const [near, seated] = [-40, 40].map((degrees) =>
      sim.spawn({ position: heading(degrees).multiplyScalar(1.45).setY(0.2) }),
    );
    sim.spawn({ position: vector(0, 0.2, 1.55) });
    attach(sim, seated, body, { position: seated.transform.position.clone().setY(0.1) });
    run(sim, 0.1);
    swing();
    run(sim, 0.3);
    attach(sim, hero, body, { position: vector(0, 0.1, 0), clip: false });
    swing();
    run(sim, 0.3);
    expect(strikes.map(({ target }) => [near, seated].indexOf(target))).toEqual([0, 1, 0, 1]);
  });

  it('is measured from a weapon, and ends with its action or when it is removed', async () => {
    const sim = await yard();
    const { hero, shape, swing, strikes } = arm(sim);
    const sword = new Mesh(new BoxGeometry(4, 100, 1)).translateZ(0.7).rotateX(Math.PI / 2);
    sword.scale.setScalar(0.01);
    hero.object3d.getObjectByName('Chest').add(sword);
    shape.remove();
    const measured = addHitShape(sim, hero, sword);
    const rods = [addRod(sim, 50, 1.19), addRod(sim, 50, 1.22)];
    const action = swing();
    run(sim, 0.15);
    action.stop(0.2);
    run(sim, 0.3);
    expect(strikes).toEqual([]);
    swing();
    run(sim, 0.3);
    expect(strikes.map((strike) => [rods.indexOf(strike.target), strike.shape === measured])).toEqual([
      [0, true],
    ]);
  });

  it('remembers what it has struck in snapshots, and lasts through a saved game and a change of model', async () => {
    const sim = await yard();
    const { hero, shape, swing, strikes } = arm(sim);
    sim.spawn({ position: vector(0, 0, 1) });
    swing({ speed: 0.25 });
    while (strikes.length === 0) sim.step();
    const state = sim.snapshotCharacter(hero);
    await expectReplay(sim, 20);
    sim.restoreCharacter(hero, state);
    for (let tick = 0; tick < 20; tick++) sim.stepCharacter(hero, { events: true });
    expect(strikes).toHaveLength(1);
    sim.load(sim.save());
    sim.setCharacter(hero, character);
    swing();
    run(sim, 0.3);
    expect(strikes.map((strike) => strike.shape === shape)).toEqual([true, true]);
  });

  it('refuses bad input by name', async () => {
    const sim = await yard();
    const hero = sim.spawn({ character });
    expect(() => addHitShape(sim, hero, 'Chets')).toThrow('Did you mean "Chest"');
    expect(() => addHitShape(sim, hero, 'rightHand', { window: 'hurt' })).toThrow('has a window "hurt"');
    expect(() => addHitShape(sim, hero, 'rightHand', { radius: 0 })).toThrow('"radius"');
    expect(() => addHitShape(sim, hero, new Object3D())).toThrow('hangs from none');
    expect(hero.hitShapes).toBeUndefined();
  });
});
