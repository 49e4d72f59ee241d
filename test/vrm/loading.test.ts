import { VRMLoaderPlugin } from '@pixiv/three-vrm';
import * as core from 'surefoot/core';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { describe, expect, it, onTestFinished } from 'vitest';
import { animationFile, avatarFile, type Change } from '../support/avatar-files.js';
import { loadAvatar, nodeOf, parseStock, placeOf, spawnAvatar } from '../support/avatars.js';
import { frames } from '../support/bodies.js';
import { block } from '../support/stage.js';

const shared = loadAvatar(avatarFile(1));
/** The hair's last joint is 0.16 m behind the head at rest. */
function trails(sim, hero) {
  hero.control.move.set(0, 0, 1);
  frames(sim, 30);
  return placeOf(hero, 'Head').z - placeOf(hero, 'Hair4').z > 0.3;
}

describe("a VRM's licence", () => {
  it('is read from 1.0, with the least that is allowed where it says nothing', async () => {
    const { vrm } = await shared;
    expect(vrm).toMatchObject({ version: 1, hasGaze: true, springCount: 7, constraintCount: 3 });
    expect(vrm.meta).toMatchObject({
      name: 'Boxy',
      authors: ['A', 'B'],
      licenseUrl: 'https://vrm.dev/licenses/1.0/',
      commercialUsage: 'corporation',
      avatarPermission: 'onlyAuthor',
      allowRedistribution: false,
      creditNotation: 'required',
      modification: 'prohibited',
    });
  });

  it('is read from 0.x by the same names, as text that cannot steer a terminal', async () => {
    const { vrm } = await loadAvatar(
      avatarFile(0, (json) => (json.extensions.VRM.meta.title = 'Bo\u001b[2Jxy')),
    );
    expect(vrm.version).toBe(0);
    expect(vrm.meta).toMatchObject({
      name: 'Bo?[2Jxy',
      authors: ['A'],
      licenseName: 'CC_BY',
      avatarPermission: 'everyone',
      commercialUsage: 'personalNonProfit',
      allowExcessivelyViolentUsage: true,
      allowExcessivelySexualUsage: false,
    });
  });
});

describe('a malformed VRM', () => {
  const springs = (json) => json.extensions.VRMC_springBone;
  const preset = (json) => json.extensions.VRMC_vrm.expressions.preset;
  const constraint = (node) => node.extensions.VRMC_node_constraint.constraint;
  const FAULTS: [Change, RegExp][] = [
    [
      (json) => (springs(json).colliders[0].node = 999),
      /collider 0 is left out, because it names node 999, which the model lacks\. Mend/,
    ],
    [
      (json) => (springs(json).springs[1].joints[1].stiffness = 'hard'),
      /spring "Tail" is left out, because its stiffness is "hard"\. Mend/,
    ],
    [(json) => springs(json).springs[2].joints.reverse(), /"Earring" does not hang from "EarringEnd"/],
    [
      (json, at) => (constraint(json.nodes[at('Charm')]).rotation.source = at('Charm')),
      /on "Charm" .* depends on its own result/,
    ],
    [
      (json, at) => (constraint(json.nodes[at('Twist')]).roll.rollAxis = 'W'),
      /on "Twist" .* rollAxis is "W", and not one of X, Y, Z/,
    ],
    [(json) => (preset(json).aa.morphTargetBinds[0].index = 40), /"aa"'s morph bind 0 .* morph target 40/],
    [(json) => (preset(json).blink.morphTargetBinds = 3), /every "blink"'s morph bind .* is 3, and no list/],
    [(json) => (json.extensions.VRMC_vrm.lookAt.type = 'laser'), /the gaze .* type is "laser"/],
    [(json) => json.extensionsUsed.push('VRMC_wings'), /extension VRMC_wings is not supported/],
  ];

  it('loses only the parts that are wrong, each with a warning', async () => {
    const file = avatarFile(1, (json, at) => FAULTS.forEach(([change]) => change(json, at)));
    const { sim, hero, character, errors } = await spawnAvatar(file);
    for (const [, message] of FAULTS)
      expect(character.warnings).toContainEqual(expect.stringMatching(message));
    expect(character.warnings).toHaveLength(FAULTS.length);
    expect(character.vrm).toMatchObject({ springCount: 4, constraintCount: 1, hasGaze: false });
    expect(trails(sim, hero)).toBe(true);
    expect(errors).toEqual([]);
  });

  it('gets only a few warnings for a thousand faults', async () => {
    const { warnings } = await loadAvatar(
      avatarFile(1, (json) => springs(json).springs.push(...Array(1000).fill(null))),
    );
    expect(warnings).toHaveLength(9);
    expect(warnings[8]).toMatch(/more parts of the avatar are malformed/);
  });
});

describe('an avatar', () => {
  it('works in a simulation with no plug-ins, from a model that three-vrm has loaded, through world.add', async () => {
    const sim = await core.createSimulation();
    onTestFinished(() => sim.dispose());
    const gltf = await parseStock(
      avatarFile(0),
      new GLTFLoader().register((parser) => new VRMLoaderPlugin(parser)),
    );
    const hero = sim.world.add({ character: await loadAvatar(gltf) });
    sim.addLevel(block([20, 1, 20], [0, -0.5, 0]));
    expect(trails(sim, hero)).toBe(true);
  });

  it('keeps its handle and its expressions for another VRM, and comes and goes with the model', async () => {
    const [current, old, plain] = [
      await shared,
      await loadAvatar(avatarFile(0)),
      await loadAvatar(avatarFile(undefined)),
    ];
    const { sim, hero, errors } = await spawnAvatar(plain);
    expect([plain.vrm, hero.avatar]).toEqual([undefined, undefined]);
    sim.setCharacter(hero, current);
    expect(trails(sim, hero)).toBe(true);
    const { avatar } = hero;
    avatar.setExpression('happy');
    hero.character = old;
    expect(trails(sim, hero)).toBe(true);
    expect(hero.avatar).toBe(avatar);
    expect(nodeOf(hero, 'Face').children[0].morphTargetInfluences[3]).toBeCloseTo(0.8);
    sim.setCharacter(hero, plain);
    expect([trails(sim, hero), hero.avatar, errors]).toEqual([false, undefined, []]);
  });

  it('comes back from a snapshot or a saved game, also in a new simulation', async () => {
    const { sim, hero } = await spawnAvatar(await shared);
    const [snapshot, saved] = [sim.snapshot(), sim.save()];
    sim.world.remove(hero);
    sim.restore(snapshot);
    expect(trails(sim, hero)).toBe(true);
    const other = await spawnAvatar(await shared);
    other.sim.load(saved);
    expect(trails(other.sim, other.hero)).toBe(true);
    other.sim.world.remove(other.hero);
    other.sim.restore(snapshot.slice());
    expect(trails(other.sim, other.sim.world.with('avatar').first)).toBe(true);
  });

  it('has the fingerprint that snapshots knew it by before its springs and face tracks were read', async () => {
    const loaded = [
      await shared,
      await loadAvatar(avatarFile(0), { clips: { Smile: animationFile(1) } }),
      await loadAvatar(avatarFile(0), { clips: { Smile: animationFile(1, 'happy', false) } }),
    ];
    // Recorded from a build that read neither.
    expect(loaded.map(({ fingerprint }) => fingerprint)).toEqual([
      'f32457fcfe9c1343',
      'e1df77c3760d9b57',
      'e1df77c3760d9b57',
    ]);
  });
});
