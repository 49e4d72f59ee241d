import { loadCharacter } from 'surefoot';
import { describe, expect, it } from 'vitest';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { widestGap } from '../support/falls.js';
import { onFloor, sharedMannequin, steps } from '../support/stage.js';

describe("a ragdoll's options", () => {
  it.each([
    [{ powerd: true }, /Did you mean "powered"/],
    [{ strength: 2 }, /"strength" is 2/],
    [{ getUpClips: { faceUp: 'GetUp' } }, /no clip "GetUp"/],
    [{ chains: ['Hips'] }, /lists of joints/],
    [{ chains: [['Hips', 'Hed']] }, /Did you mean "Head"/],
    [{ chains: [['LeftUpperLeg'], ['RightUpperLeg']] }, /above both/],
  ])('refuse %j, and leave the character as it was', async (options, message) => {
    const sim = await onFloor();
    const hero = sim.spawn({ character: await sharedMannequin() });
    expect(() => sim.ragdoll(hero, options as never)).toThrow(message);
    expect([hero.ragdoll, hero.controller.enabled, sim.physics.bodies.len()]).toEqual([undefined, true, 1]);
  });

  it('refuse bad calls, and survive a limb that is removed from Rapier', async () => {
    const sim = await onFloor();
    expect(() => sim.ragdoll(sim.spawn({ position: { x: 9, y: 0, z: 0 } }))).toThrow(/no character/);
    const hero = sim.spawn({ character: await sharedMannequin() });
    const ragdoll = sim.ragdoll(hero);
    expect(sim.ragdoll(hero)).toBe(ragdoll);
    expect(() => ragdoll.hit('chets', { x: 1, y: 0, z: 0 })).toThrow(/Did you mean "chest"/);
    expect(() => ragdoll.hit('chest', { x: NaN, y: 0, z: 0 })).toThrow(/finite/);
    expect(() => (ragdoll.settings.strength = NaN)).toThrow(/strength/);
    expect(() => ragdoll.getUp({ clip: 'Nope' })).toThrow(/no clip/);
    expect(ragdoll.state).toBe('fallen');

    const errors: unknown[] = [];
    sim.on('error', ({ error }) => errors.push(error));
    sim.physics.removeRigidBody(ragdoll.limb('head').body!);
    steps(sim, 2);
    expect(String(errors)).toMatch(/ragdoll\.remove\(\)/);
    expect([ragdoll.state, hero.controller.enabled]).toEqual(['standing', true]);
  });

  it('name the get-up clips', async () => {
    const sim = await onFloor();
    const hero = sim.spawn({ character: await sharedMannequin() });
    const ragdoll = sim.ragdoll(hero, { getUpClips: { faceUp: 'Roll', faceDown: 'Roll' } });
    steps(sim, 60);
    ragdoll.getUp();
    expect(hero.animator.isPlaying('Roll')).toBe(true);
  });

  it.skipIf(!hasCorpus)("name a fox's chains", async () => {
    const sim = await onFloor();
    const fox = sim.spawn({
      character: await loadCharacter(corpusPath('khronos-fox.glb'), { height: 0.8 }),
      controller: { mass: 10 },
    });
    const ragdoll = sim.ragdoll(fox, {
      chains: [
        ['b_Hip_01', 'b_Spine02_03', 'b_Neck_04'],
        ['b_Tail01_012', { joint: 'b_Tail02_013', swing: 1 }],
        ['b_LeftUpperArm_09', { joint: 'b_LeftForeArm_010', hinge: 2 }],
        ['b_RightUpperArm_06', 'b_RightForeArm_07'],
        ['b_LeftLeg01_015', 'b_LeftLeg02_016'],
        ['b_RightLeg01_019', 'b_RightLeg02_020'],
      ],
    });
    ragdoll.hit('b_Spine02_03', { x: 20, y: 0, z: 0 });
    steps(sim, 240, () => expect(widestGap(sim, ragdoll)).toBeLessThan(0.02));
    expect(ragdoll.resting).toBe(true);
    expect(ragdoll.limbs[0].body!.translation().y).toBeLessThan(0.25);
    ragdoll.getUp();
    steps(sim, 90);
    expect(ragdoll.state).toBe('standing');
  });
});
