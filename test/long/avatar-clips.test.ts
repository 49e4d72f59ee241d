import { MathUtils } from 'three';
import { describe, expect, it } from 'vitest';
import { animationFile, avatarFile } from '../support/avatar-files.js';
import { eyeAngles, loadAvatar, morphOf, nodeOf, placeOf, spawnAvatar } from '../support/avatars.js';
import { frames } from '../support/bodies.js';
import { sharedMannequin } from '../support/stage.js';

describe("a VRMA's face", () => {
  /** At 1.5 s of the file, `happy` is 0.75, and the gaze 0.3 rad to the left. */
  function expectLate(hero, weight = 1) {
    expect(morphOf(hero, 'happy')).toBeCloseTo(0.8 * 0.75 * weight, 2);
    expect(eyeAngles(hero)[0]).toBeCloseTo((weight * MathUtils.radToDeg(0.3) * 8) / 60, 1);
  }

  it.each([
    ['with a body', 2, true],
    ['that outlasts its body', 1, true],
    ['whose nodes are outside its scene', 1, false],
    ['with no body', 0, true],
  ])('plays, and ends with its clip: one %s', async (_, bodySeconds, isInScene) => {
    const { sim, hero, character } = await spawnAvatar(avatarFile(1), {
      clips: { Smile: animationFile(bodySeconds, 'happy', isInScene) },
    });
    hero.animator.play('Smile', { fade: 0 });
    frames(sim, 91);
    expectLate(hero);
    expect(placeOf(hero, 'RightHand').y < 1.2).toBe(bodySeconds > 0);
    frames(sim, 50);
    expect([morphOf(hero, 'happy'), nodeOf(hero, 'RightEye').quaternion.w]).toEqual([0, 1]);
    expect(character.warnings).toEqual([]);
  });

  it('plays when it is added later and cut, or borrowed, at the weight of its action', async () => {
    const lender = await loadAvatar(avatarFile(0));
    await lender.addClips({ Smile: animationFile(2) }, { clipOptions: { Smile: { start: 1 } } });
    const { sim, hero } = await spawnAvatar(avatarFile(1), { borrow: lender });
    hero.animator.play('Smile', { fade: 0, weight: 0.5 });
    frames(sim, 31);
    expectLate(hero, 0.5);
  });

  it('plays over a run without slowing it, and beside a clip on a higher layer', async () => {
    const loading = { clips: { Smile: animationFile(0) }, borrow: await sharedMannequin() };
    const { sim, hero, character } = await spawnAvatar(avatarFile(1), loading);
    const other = sim.spawn({ character, position: { x: 3, y: 0, z: 0 } });
    hero.animator.play('Smile', { fade: 0 });
    for (const { control, animator } of [hero, other]) {
      control.move.set(0, 0, 1);
      animator.play('Wave', { layer: 1, mask: 'upperBody' });
    }
    frames(sim, 91);
    expectLate(hero);
    expect(other.transform.position.z).toBeGreaterThan(3);
    expect(placeOf(hero, 'LeftFoot').z).toBeCloseTo(placeOf(other, 'LeftFoot').z, 4);
  });

  it('is warned of where the character cannot show it', async () => {
    const clips = { Cry: animationFile(2, 'sad') };
    const [vrm, plain] = [
      await loadAvatar(avatarFile(1), { clips }),
      await loadAvatar(avatarFile(undefined), { clips }),
    ];
    expect(vrm.warnings).toEqual([expect.stringMatching(/no face to show sad with, so the clip "Cry"/)]);
    expect(plain.warnings).toEqual([expect.stringContaining('sad, the gaze')]);
  });
});
