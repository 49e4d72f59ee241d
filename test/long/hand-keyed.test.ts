import { AnimationClip, Matrix4, Quaternion, QuaternionKeyframeTrack, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { buildBeast } from '../support/beast.js';
import { called, rebuiltMannequin, renamed, transformed, type Habit } from '../support/habits.js';
import { expectLikeMannequin, load } from '../support/played.js';

describe('an idle with no telling name', () => {
  it('is the loop in which the body stands at ease', async () => {
    const { roles } = await load(await rebuiltMannequin(['Idle', 'Walk'], [called('Action')]));
    expect(roles.idle).toBe('Action');
  });

  it.each(['Wave', 'CrouchIdle', 'Fall'])('is not %s', async (clip) => {
    const { roles } = await load(await rebuiltMannequin([clip, 'Walk'], [called('Action')]));
    expect(roles.idle).toBeUndefined();
  });

  it('gives way to one that is added under that name', async () => {
    const character = await load(await rebuiltMannequin(['Idle', 'Walk'], [called('Action')]));
    await character.addClips([await rebuiltMannequin(['Idle'], [])]);
    expect(character.roles.idle).toBe('Idle');
  });
});

it('prefers a gait with no number to its variants', async () => {
  const { roles } = await load(await rebuiltMannequin(['Walk', 'Walk'], [called('Walk2')]));
  expect(roles.gaits).toEqual(['Walk']);
});

describe('legs that swing like pendulums', () => {
  // From the hip to the sole, and in radians.
  const [LEG, SWING] = [0.66, 0.35];
  const times = Array.from({ length: 31 }, (_, key) => key / 30);

  function swinging(name: string, lagOf: (thigh: string) => number) {
    const beast = buildBeast();
    const tracks = ['Thigh0L', 'Thigh0R', 'Thigh1L', 'Thigh1R'].map((thigh) => {
      const rest = beast.scene.getObjectByName(thigh)!.quaternion;
      const values = times.flatMap((time) =>
        new Quaternion()
          .setFromAxisAngle(new Vector3(1, 0, 0), SWING * Math.sin(2 * Math.PI * (time + lagOf(thigh))))
          .multiply(rest)
          .toArray(),
      );
      return new QuaternionKeyframeTrack(`${thigh}.quaternion`, times, values);
    });
    beast.animations[0] = new AnimationClip(name, 1, tracks);
    return load(beast).then(({ clips }) => clips.get(name).motion.velocity);
  }
  const inTurn = (thigh: string) => (/0L|1R/.test(thigh) ? 0.5 : 0);

  it('go ahead by two of their sweeps in a cycle', async () => {
    const { x, z } = await swinging('Walk', inTurn);
    expect(x).toBe(0);
    expect(z / (4 * LEG * Math.sin(SWING))).toBeCloseTo(1, 1);
  });

  it('go nowhere in a clip that is not called a gait', async () =>
    expect((await swinging('Dance', inTurn)).length()).toBe(0));

  it('go nowhere if they all swing together', async () =>
    expect((await swinging('Walk', () => 0)).length()).toBe(0));
});

it('measures the depth of a body that rests turned aside once it faces ahead', async () => {
  const [clean, turned] = await Promise.all(
    [0, 0.7].map(async (angle) =>
      load(await rebuiltMannequin(['Idle'], [transformed(new Matrix4().makeRotationY(angle))])),
    ),
  );
  expect(turned.radius).toBeCloseTo(clean.radius, 2);
});

describe('a person whose arms were exported flat', () => {
  const flat: Habit = ({ bones }) =>
    ['LeftLowerArm', 'LeftHand', 'RightLowerArm', 'RightHand'].forEach((name) =>
      bones.Hips.attach(bones[name]),
    );

  it('borrows a clip with its arms in one piece, where their bones are named', async () => {
    const character = await load(await rebuiltMannequin([], [flat]), {
      clips: [await rebuiltMannequin(['Walk'], [])],
    });
    expect(character.warnings).toEqual([]);
    await expectLikeMannequin(character, 'Walk', { within: 0.02 });
  });

  it('is no humanoid, and is warned of, where only its hands are', async () => {
    const vague = renamed((name) =>
      name.replace(/(Upper|Lower)Arm/, (part) => `Tweak${part.length}${part[0]}`),
    );
    const { humanoid, warnings } = await load(await rebuiltMannequin(['Idle'], [flat, vague]));
    expect(humanoid).toBeUndefined();
    expect(warnings).toContainEqual(
      expect.stringMatching(/hands do not hang from its arms.*"humanoid: false"/),
    );
  });
});
