import { aim, placeFeet, reach, swing } from 'surefoot';
import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { avatarFile } from '../support/avatar-files.js';
import { compareSprings, loadAvatar, loadOracle, nodeOf, placeOf, spawnAvatar } from '../support/avatars.js';
import { frames } from '../support/bodies.js';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { sharedMannequin } from '../support/stage.js';

describe.each([0, 1] as const)("a VRM %i with the mannequin's clips", (version) => {
  const file = avatarFile(version);
  const loading = sharedMannequin().then((borrow) => loadAvatar(file, { borrow }));

  it("swings within 1 cm of three-vrm through a run, IK, a roll, a ragdoll's fall and a get-up", async () => {
    const { sim, hero, errors } = await spawnAvatar(await loading);
    const target = new Vector3(2, 1.5, 9);
    const script = {
      10: () => hero.control.move.set(0, 0, 1),
      40: () => [placeFeet(sim, hero), aim(sim, hero, target), reach(sim, hero, target, { arm: 'left' })],
      90: () => hero.animator.play('Roll'),
      170: () => [sim.ragdoll(hero), hero.control.move.set(0, 0, 0)],
      330: () => hero.ragdoll.getUp(),
    };
    sim.addSystem('control', () => script[sim.tick]?.());
    const { gap, swing } = compareSprings(sim, hero, await loadOracle(file), 480);
    expect(swing).toBeGreaterThan(0.3);
    expect(gap).toBeLessThan(0.01);
    expect(errors).toEqual([]);
  });

  it.runIf(version === 1)('keeps an aimed sleeve on its arm in a run and in a fall', async () => {
    const { sim, hero } = await spawnAvatar(await loading);
    hero.control.move.set(0, 0, 1);
    frames(sim, 150, (frame) => {
      if (frame === 60) sim.ragdoll(hero);
      const arm = placeOf(hero, 'LeftLowerArm').sub(placeOf(hero, 'LeftUpperArm'));
      const sleeve = new Vector3(1, 0, 0).transformDirection(nodeOf(hero, 'Sleeve').matrixWorld);
      expect(sleeve.angleTo(arm)).toBeLessThan(0.02);
    });
  });
});

describe.skipIf(!hasCorpus)('real files', () => {
  it("play pixiv's VRMA on pixiv's avatar, whose smile is all or nothing", async () => {
    const clips = { Test: corpusPath('pixiv-test.vrma') };
    const { sim, hero, character } = await spawnAvatar(corpusPath('pixiv-minimal-vrm1.vrm'), { clips });
    hero.animator.play('Test', { fade: 0 });
    const smiles = [];
    frames(sim, 180, (frame) => frame % 60 === 30 && smiles.push(hero.avatar.getExpression('happy')));
    // The file moves an arm in its first second, smiles in the next, and looks aside in the last.
    expect(smiles).toEqual([0, 1, 0]);
    expect(character.vrm.meta.authors).toEqual(['pixiv Inc.']);
    expect(
      character.scene
        .getObjectsByProperty('isMesh', true)
        .some(({ userData }) => userData.firstPerson === 'thirdPersonOnly'),
    ).toBe(true);
  });

  it("swing a fox's tail out as it turns, about the pose of its clips", async () => {
    const { sim, hero, character } = await spawnAvatar(corpusPath('khronos-fox.glb'));
    const tail = character.rig.jointNames.filter((name) => /tail/i.test(name));
    const stiff = sim.spawn({ character, position: { x: 20, y: 0, z: 0 } });
    swing(sim, hero, tail[0], { gravity: 0 });
    const gap = () =>
      placeOf(stiff, tail.at(-1))
        .sub(placeOf(hero, tail.at(-1)))
        .distanceTo({ x: 20, y: 0, z: 0 });
    let widest = 0;
    for (const { control } of [hero, stiff]) control.move.set(1, 0, 0);
    frames(sim, 40, () => (widest = Math.max(widest, gap())));
    for (const { control } of [hero, stiff]) control.move.set(0, 0, 0);
    frames(sim, 60);
    for (const { animator } of [hero, stiff]) animator.pause();
    frames(sim, 90);
    expect(widest).toBeGreaterThan(0.05 * character.height);
    expect(gap()).toBeLessThan(0.005);
  });
});
