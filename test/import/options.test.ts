import type { LoadCharacterOptions } from 'surefoot';
import { describe, expect, it } from 'vitest';
import { HABITS, rebuiltMannequin, renamed, type Habit } from '../support/habits.js';
import { expectLikeMannequin, load } from '../support/played.js';
import { sharedMannequin } from '../support/stage.js';

const loadWith = async (options: LoadCharacterOptions, habits: Habit[] = [], clips = ['Walk']) =>
  load(await rebuiltMannequin(clips, habits), options);

it('the guesses change nothing of a well-formed character, and can be read', async () => {
  const { guesses, height, radius, humanoid, warnings } = await sharedMannequin();
  expect(guesses).toMatchObject({ format: 'glTF', scale: 1, up: '+y', facing: '+z', floor: 0 });
  expect(guesses.clips.Walk).toEqual({
    file: 'The mannequin',
    originalName: 'Walk',
    trimmed: 0,
    retargeted: false,
  });
  expect([height, radius, warnings]).toEqual([expect.closeTo(1.8, 2), expect.closeTo(0.3, 2), []]);
  expect(humanoid).toMatchObject({
    hips: 'Hips',
    spine: 'Spine',
    chest: 'Chest',
    leftToes: 'LeftToes',
    rightShoulder: 'RightShoulder',
  });
});

describe('an option overrides', () => {
  it('the size, and the travel with it', async () => {
    for (const options of [{ height: 0.9 }, { scale: 0.005 }]) {
      const { height, clips } = await loadWith(options, [HABITS.centimetres]);
      expect([height, clips.get('Walk').motion.speed]).toEqual([
        expect.closeTo(0.9, 2),
        expect.closeTo(0.7, 2),
      ]);
    }
    expect((await loadWith({ radius: 0.45 })).radius).toBe(0.45);
  });

  it('the facing, so that a forward walk becomes a backward one', async () => {
    expect((await loadWith({ facing: '-z' })).clips.get('Walk').motion.velocity.z).toBeCloseTo(-1.4, 3);
  });

  it('up and the floor', async () => {
    await expectLikeMannequin(await loadWith({ up: '+z', facing: '-y' }, [HABITS['Z up']]), 'Walk');
    const { rig } = await loadWith({ floor: 0.03 });
    expect(rig.restPosition(rig.joint('Hips')).y).toBeCloseTo(0.95, 5);
  });

  it('a bone, by the name that the user saw', async () => {
    const { humanoid } = await loadWith({ humanoid: { leftHand: 'rig:LeftFingers' } }, [
      renamed((name) => `rig:${name}`),
    ]);
    expect(humanoid).toMatchObject({ leftHand: 'rigLeftFingers', rightHand: 'rigRightHand' });
    expect((await loadWith({ humanoid: false })).humanoid).toBeUndefined();
  });

  it('trimming', async () => {
    const habits = [HABITS['a first key at 1/30 s']];
    expect((await loadWith({}, habits)).guesses.clips.Walk.trimmed).toBeCloseTo(1 / 30, 6);
    expect((await loadWith({ trim: false }, habits)).clips.get('Walk').duration).toBeCloseTo(31 / 30, 6);
  });

  it("a clip's motion and loop, and the roles", async () => {
    const clipOptions = { Run: { rootMotion: false, loops: false } } as const;
    const { clips, roles } = await loadWith(
      { clipOptions, roles: { idle: 'Wave', jump: undefined } },
      [],
      ['Idle', 'Walk', 'Run', 'Wave', 'Jump'],
    );
    expect(clips.get('Run')).toMatchObject({ loops: false, motion: { source: 'none' } });
    expect(roles).toMatchObject({ idle: 'Wave', jump: undefined, gaits: ['Walk'] });
  });
});

it('a front that nothing shows gives a warning that names the option', async () => {
  const noToes: Habit = ({ bones }) =>
    [bones.LeftToes, bones.RightToes].forEach((toes) => toes.position.setZ(0));
  const habits = [noToes, HABITS['joints without names'], HABITS['a face to -Z']];
  expect((await loadWith({}, habits, [])).warnings).toEqual([expect.stringContaining('"facing" option')]);
  const { warnings, rig, humanoid } = await loadWith({ facing: '-z' }, habits, []);
  expect(warnings).toEqual([]);
  expect(rig.restPosition(rig.joint(humanoid!.leftHand)).x).toBeCloseTo(0.725, 3);
});

it.each([
  [{ hieght: 2 }, 'Did you mean "height"?'],
  [{ height: NaN }, '"height" is NaN'],
  [{ height: 2, scale: 1 }, 'Give only one'],
  [{ facing: 'north' }, 'Give one of +x'],
  [{ up: '+z', facing: '-z' }, 'cannot face -z while +z is up'],
  [{ clips: 'walk.fbx' }, 'Give a list of sources'],
  [{ borrow: Promise.resolve() }, 'is an await missing?'],
  [{ humanoid: { lefthand: 'LeftHand' } }, 'Did you mean "leftHand"?'],
  [{ humanoid: { head: 'Haed' } }, 'Did you mean "Head"?'],
  [{ clipOptions: { Wlak: {} } }, 'Did you mean "Walk"?'],
  [{ roles: { idle: 'Wlak' } }, 'Did you mean "Walk"?'],
  [{ roles: { idel: 'Walk' } }, 'Did you mean "idle"?'],
])('a bad option is refused: %j', async (options, message) => {
  await expect(loadWith(options as never)).rejects.toThrow(message);
});
