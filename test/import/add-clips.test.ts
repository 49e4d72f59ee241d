import { Group, Matrix4, NumberKeyframeTrack, AnimationClip, Vector3 } from 'three';
import { describe, expect, it, vi } from 'vitest';
import { drawn, frames } from '../support/bodies.js';
import { HABITS, rebuiltMannequin, transformed, type Habit } from '../support/habits.js';
import { asFile, expectLikeMannequin, load } from '../support/played.js';
import { keyed, turn } from '../support/puppet.js';
import { onFloor } from '../support/stage.js';

const OTHER_RIG = [HABITS["Mixamo's names"], HABITS['bones with axes of their own']];
const bodyWith = async (names: string[], habits: Habit[] = []) => load(await rebuiltMannequin(names, habits));

describe('addClips', () => {
  it('adds a clip of the same rig under the name given', async () => {
    const character = await bodyWith(['Idle']);
    const added = await character.addClips({ Stroll: await rebuiltMannequin(['Walk'], []) });
    expect([added.map(({ name }) => name), character.clips.names]).toEqual([['Stroll'], ['Idle', 'Stroll']]);
    expect(character.guesses.clips.Stroll).toMatchObject({ originalName: 'Walk', retargeted: false });
    await expectLikeMannequin(character, 'Walk', { name: 'Stroll' });
  });

  it.each([
    ['with no clips', [], []],
    ['in centimetres with Z up', ['Idle'], [HABITS.centimetres, HABITS['Z up']]],
    ['that stands off the origin', [], [transformed(new Matrix4().makeTranslation(3, -2, 1))]],
  ])("retargets another rig's clips to a character %s, wherever its scene now is", async (_, own, habits) => {
    const character = await bodyWith(own, habits);
    const joints = [...character.rig.jointNames];
    new Group().add(character.scene).rotateX(1).updateMatrixWorld(true);
    const names = ['Walk', 'Roll', 'TurnLeft'];
    await character.addClips([await rebuiltMannequin(names, OTHER_RIG)]);
    expect([character.guesses.clips.Roll.retargeted, character.rig.jointNames]).toEqual([true, joints]);
    for (const name of names) await expectLikeMannequin(character, name, { within: 0.02 });
  });

  it('lets a character that has already spawned play them', async () => {
    const [sim, character] = [await onFloor(), await bodyWith([])];
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const hero = sim.spawn({ character });
    warn.mockRestore();
    frames(sim, 5);
    await character.addClips([await rebuiltMannequin(['Roll'], OTHER_RIG)]);
    const { duration } = hero.animator.play('Roll', { fade: 0 }).clip;
    const heads: number[] = [];
    frames(sim, Math.ceil(duration * 60), () => heads.push(drawn(hero, 'head').y));
    expect(hero.transform.position.distanceTo(new Vector3(0, 0, 3))).toBeLessThan(0.1);
    expect(Math.min(...heads)).toBeLessThan(0.7);
  });

  it('gives new clips the roles that are free, in a new object', async () => {
    const character = await bodyWith(['Walk']);
    const before = character.roles;
    await character.addClips([await rebuiltMannequin(['Wave'], [])]);
    expect(character.roles).toBe(before);
    await character.addClips([await rebuiltMannequin(['Idle', 'Walk', 'Run'], [])]);
    expect(character.roles).toMatchObject({ idle: 'Idle', gaits: ['Walk', 'Run'] });
    expect([before.idle, before.gaits]).toEqual([undefined, ['Walk']]);
  });

  it('adds nothing if anything fails, and works afterwards', async () => {
    const character = await bodyWith(['Idle']);
    const { fingerprint, roles } = character;
    const walk = await rebuiltMannequin(['Walk'], []);
    const morph = new AnimationClip('Blink', 1, [
      new NumberKeyframeTrack('Head.renderOrder', [0, 1], [0, 1]),
    ]);
    for (const [sources, options, message] of [
      [[walk, asFile('no model', 'bad.glb')], {}, /bad\.glb could not be loaded/],
      [[walk, keyed('Wag', 1, { 'Tail.quaternion': (time) => turn(time) })], {}, /another skeleton/],
      [[walk, morph], {}, /Head\.renderOrder, which no clip did/],
      [[walk], { clipOptions: { Wlak: {} } }, /Did you mean "Walk"/],
      [[walk], { roles: { idle: 'Rest' } }, /no clip "Rest"/],
      [[walk], { signal: AbortSignal.abort(new Error('Stopped.')) }, /Stopped/],
      ['walk.glb', {}, /Give a list/],
    ] as const)
      await expect(character.addClips(sources as never, options)).rejects.toThrow(message);
    expect([character.clips.names, character.fingerprint, character.roles]).toEqual([
      ['Idle'],
      fingerprint,
      roles,
    ]);
    await Promise.all([character.addClips([walk]), character.addClips([walk])]);
    expect(character.clips.names).toEqual(['Idle', 'Walk', 'Walk 2']);
  });
});

it('refuses a clip for another skeleton in clips.add, and points to addClips', async () => {
  const { clips } = await bodyWith(['Idle']);
  const foreign = keyed('Dance', 1, { 'mixamorigHips.quaternion': (time) => turn(time) });
  expect(() => clips.add(foreign)).toThrow(/"Dance": mixamorigHips\.quaternion.*another skeleton.*addClips/);
  expect(clips.names).toEqual(['Idle']);
});
