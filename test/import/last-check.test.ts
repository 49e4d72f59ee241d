import { loadCharacter } from 'surefoot';
import { Matrix4 } from 'three';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { buildBeast } from '../support/beast.js';
import { everyFrame, inPlace, rebuiltMannequin, type Habit } from '../support/habits.js';
import { load } from '../support/played.js';
import { onFloor } from '../support/stage.js';

const body =
  (matrix: Matrix4, part = /./): Habit =>
  (puppet) =>
    everyFrame(
      puppet,
      (world, bone) => bone.name !== 'Root' && part.test(bone.name) && world.premultiply(matrix),
    );

const frozen: Habit = ({ recordings: [{ frames }] }) => void frames.fill(frames[0]);

describe('the last check names the character, the fault and the option, when the body', () => {
  it.each<[string, Habit[], object, RegExp]>([
    ['is not upright', [body(new Matrix4().makeRotationX(1.5))], {}, /is not upright.* in "Walk".*"up"/],
    ['hovers', [body(new Matrix4().setPosition(0, 0.5, 0))], {}, /hovers 0\.[45]\d m .*"floor"/],
    ['sinks', [body(new Matrix4().setPosition(0, -0.5, 0))], {}, /sinks 0\.[45]\d m .*"floor"/],
    [
      'tears',
      [body(new Matrix4().setPosition(0, 0, 1), /LeftFoot|LeftToes/)],
      {},
      /tears .* at "Left.*"humanoid"/,
    ],
    ['goes backward', [inPlace], { facing: '-z' }, /goes backward, not forward, in "Walk".*"facing"/],
    ['goes sideways', [inPlace], { facing: '+x' }, /goes sideways.*"facing"/],
    ['goes nowhere', [frozen], {}, /no gait that travels.*"clipOptions"/],
  ])('%s', async (_, habits, options, message) => {
    const heard: string[] = [];
    const source = await rebuiltMannequin(['Walk'], habits);
    const { warnings } = await loadCharacter(source, {
      name: 'Ann',
      onWarning: (text) => heard.push(text),
      ...options,
    });
    expect(warnings).toContainEqual(expect.stringMatching(message));
    expect(heard).toEqual(warnings);
    for (const warning of warnings) expect(warning).toMatch(/^Ann /);
  });

  it('is an animal under the floor that it was given', async () => {
    const { warnings } = await load(buildBeast(), { floor: 0.4 });
    expect(warnings).toEqual([expect.stringMatching(/^beast sinks 0\.40 m.*"floor"/)]);
  });
});

it('says nothing of motion that the user has set', async () => {
  const clipOptions = { Walk: { rootMotion: { velocity: { x: 0, y: 0, z: -1 } } } };
  expect((await load(buildBeast(), { clipOptions })).warnings).toEqual([]);
});

it('checks clips that are added later', async () => {
  const character = await load(await rebuiltMannequin([], []));
  await character.addClips([await rebuiltMannequin(['Idle'], [body(new Matrix4().setPosition(0, 0.5, 0))])], {
    onWarning() {},
  });
  expect(character.warnings).toEqual([expect.stringMatching(/hovers .* in "Idle"/)]);
});

it("tells the load's onWarning of a character that spawns with no gait", async () => {
  const [onWarning, warn] = [vi.fn(), vi.spyOn(console, 'warn')];
  onTestFinished(() => warn.mockRestore());
  const character = await loadCharacter(await rebuiltMannequin(['Idle'], []), { name: 'Ann', onWarning });
  (await onFloor()).spawn({ character });
  expect(onWarning.mock.calls).toEqual([[expect.stringMatching(/^Ann has no gait/)]]);
  expect(warn).not.toHaveBeenCalled();
});
