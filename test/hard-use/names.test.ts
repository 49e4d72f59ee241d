import { inspect } from 'node:util';
import { loadCharacter } from 'surefoot';
import { AnimationClip, NumberKeyframeTrack, Object3D } from 'three';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { slidingGltf } from '../support/small-files.js';
import { onFloor } from '../support/stage.js';

const CLEAR_SCREEN = '\x1b[2J\x9b2J\u202e';
const STEERING = /(?!\n)[\p{Cc}\u202e]/u;

const fileOf = (change) => new File([slidingGltf(change).text], `${CLEAR_SCREEN}.gltf`);

async function printedBy(work: () => unknown) {
  try {
    await work();
  } catch (error) {
    return inspect(error, { depth: 9 });
  }
  throw new Error('Nothing was thrown.');
}

afterEach(() => vi.restoreAllMocks());

describe('a control character in a name', () => {
  it('is replaced in the names of a character, its joints and its clips, which still play', async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const character = await loadCharacter(
      fileOf((json) => (json.nodes[0].name = json.animations[0].name = `${CLEAR_SCREEN}Slide`)),
      { roles: { gaits: [] } },
    );
    const { name, rig, clips, warnings } = character;
    expect(clips.names).toEqual(['?[2J?2J?Slide']);
    expect(clips.get(0).motion.total.translation.length()).toBeCloseTo(2);
    (await onFloor()).spawn({ character });
    expect(warn).toHaveBeenCalled();
    expect([name, rig.jointNames, warnings, warn.mock.calls].join()).not.toMatch(STEERING);
  });

  it('is in no error of a load, nor in its causes', async () => {
    const file = fileOf((json, floats) => {
      json.nodes[0].name = json.animations[0].name = `${CLEAR_SCREEN}Slide`;
      floats[7] = NaN;
    });
    const printed = await printedBy(() => loadCharacter(file));
    expect(printed).toContain('2J?Slide');
    expect(printed).not.toMatch(STEERING);
  });

  it('is in no error or warning about an object that the user loaded', async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const sim = await onFloor();
    const door = Object.assign(new Object3D(), { name: CLEAR_SCREEN });
    const tracks = ['.position[x]', `${CLEAR_SCREEN}.position[x]`.replace('[2J', '')].map(
      (name) => new NumberKeyframeTrack(name, [0, 1], [0, 1]),
    );
    const { animator } = sim.animate(door, [new AnimationClip(CLEAR_SCREEN, 1, tracks)]);
    const printed = [
      warn.mock.calls[0][0],
      await printedBy(() => animator.play('Open')),
      await printedBy(() => animator.play(0, { speed: NaN })),
      await printedBy(() => animator.play(0).seek(NaN)),
      await printedBy(() => sim.animate(door, [new AnimationClip(CLEAR_SCREEN, 1, [tracks[1]])])),
      await printedBy(() => sim.animate(door, [new AnimationClip(CLEAR_SCREEN, Infinity, tracks)])),
    ];
    expect(printed.join()).not.toMatch(STEERING);
  });
});
