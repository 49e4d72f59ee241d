import { swing } from 'surefoot';
import { Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { avatarFile } from '../support/avatar-files.js';
import { loadAvatar, nodeOf, placeIn, placeOf, spawnAvatar } from '../support/avatars.js';
import { frames } from '../support/bodies.js';
import { sharedMannequin } from '../support/stage.js';

const plain = loadAvatar(avatarFile(undefined));
/** From the vertical, in radians. */
const slopeOf = (hero, from: string, to: string) =>
  placeOf(hero, to)
    .sub(placeOf(hero, from))
    .angleTo(new Vector3(0, -1, 0));

describe('swing()', () => {
  it('lets a tail droop as far as its settings say, trail in a run, and go back when it is removed', async () => {
    const { sim, hero } = await spawnAvatar(await plain);
    sim.addPoseStep(hero, (pose) => pose.setLocalRotation('Tail1', { x: -1, y: 0, z: 0, w: 1 }));
    const tail = swing(sim, hero, 'Tail1', { stiffness: 1, gravity: 1 });
    frames(sim, 90);
    // Equal pulls along the level and downward.
    expect(slopeOf(hero, 'Tail1', 'Tail2')).toBeCloseTo(Math.PI / 4, 2);
    tail.settings.gravity = Math.sqrt(3);
    frames(sim, 60);
    expect(slopeOf(hero, 'Tail1', 'Tail2')).toBeCloseTo(Math.PI / 6, 2);
    hero.control.move.set(0, 0, 1);
    frames(sim, 40);
    expect(slopeOf(hero, 'Tail1', 'Tail2')).toBeGreaterThan(0.7);
    tail.remove();
    frames(sim, 20);
    expect(slopeOf(hero, 'Tail1', 'Tail2')).toBeCloseTo(Math.PI / 2, 4);
  });

  it('swings a last bone by its skin, and not by the movement of its center', async () => {
    const { sim, hero } = await spawnAvatar(await plain);
    swing(sim, hero, 'Tail3', { gravity: 0 });
    swing(sim, hero, 'Hair1', { gravity: 0, center: 'Hips' });
    hero.control.move.set(1, 0, 0);
    frames(sim, 10);
    const turnOf = (name: string) => nodeOf(hero, name).quaternion.angleTo(new Quaternion());
    expect(turnOf('Tail3')).toBeGreaterThan(0.1);
    expect(turnOf('Hair1')).toBeLessThan(0.002);
  });

  it.each([
    // The trunk is a box 0.2 m across, so its corners are 0.14 m out. The hair is 0.02 m in radius.
    ['capsules fitted to the skin', undefined, [0.1, 0.16]],
    // Its core leans 0.008 m behind the chest there.
    ['a given capsule', [{ joint: 'Hips', to: 'Neck', radius: 0.11 }], [0.13, 0.14]],
    ['nothing', [], [0, 0.05]],
  ])('keeps the hair of a bowing figure out of %s', async (_, colliders, [least, most]) => {
    const { sim, hero } = await spawnAvatar(await plain);
    sim.addPoseStep(hero, (pose) =>
      pose.setLocalRotation('Hips', { x: Math.min(sim.tick / 90, 0.4), y: 0, z: 0, w: 1 }),
    );
    swing(sim, hero, 'Hair1', { stiffness: 0.3, gravity: 0.5, colliders, radius: 0.02 });
    let nearest = Infinity;
    frames(sim, 90, () => (nearest = Math.min(nearest, placeIn(hero, 'Hair4', 'Chest').setY(0).length())));
    expect(nearest).toBeGreaterThan(least);
    expect(nearest).toBeLessThan(most);
  });

  it('lasts through setCharacter, and is reported and removed if the new model lacks the joint', async () => {
    const { sim, hero, errors } = await spawnAvatar(await plain);
    swing(sim, hero, 'Tail1', { stiffness: 0, gravity: 1, colliders: [] });
    sim.setCharacter(hero, await loadAvatar(avatarFile(undefined), { height: 1 }));
    frames(sim, 120);
    expect(slopeOf(hero, 'Tail1', 'Tail2')).toBeLessThan(0.02);
    sim.setCharacter(hero, await sharedMannequin());
    frames(sim, 2);
    expect(errors.map(String)).toEqual([expect.stringContaining('no joint "Tail1"')]);
  });

  it.each([
    ['Tial1', {}, /no joint "Tial1". Did you mean "Tail1"/],
    [[], {}, /got no joints/],
    ['Hips', {}, /would swing all of boxy.vrm/],
    ['Tail1', { stifness: 1 }, /Did you mean "stiffness"/],
    ['Tail1', { drag: 2 }, /drag is 2. Give a finite number from 0 to 1/],
    ['Tail1', { center: 'Tail2' }, /center "Tail2" is a joint that swings/],
    ['Tail1', { colliders: false }, /colliders is false. Give a list/],
    ['Tail1', { colliders: [{ joint: 'Hips' }] }, /radius is undefined/],
  ])('refuses %j with %j, and changes nothing', async (joints, options, message) => {
    const { sim, hero } = await spawnAvatar(await plain);
    expect(() => swing(sim, hero, joints, options)).toThrow(message);
    expect(hero.poseCorrections).toBeUndefined();
  });
});
