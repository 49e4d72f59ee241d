import { Euler, Matrix4, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { findStances, footSlide, MANNEQUIN_FEET, sampleFoot } from '../support/foot-slide.js';
import { load, play } from './load.js';

const { scene, animations, clip } = await load();
const names = animations.map(({ name }) => name);
const root = scene.getObjectByName('Root');
const { geometry, skeleton } = scene.getObjectByProperty('isSkinnedMesh', true);
const position = geometry.attributes.position.array;
const [joints, weights] = [geometry.attributes.skinIndex.array, geometry.attributes.skinWeight.array];

/** The lowest and highest points of the skin. Only heights are skinned, which is far quicker than three's way. */
function heightRange() {
  const matrices = skeleton.bones.map(
    (bone, i) => new Matrix4().multiplyMatrices(bone.matrixWorld, skeleton.boneInverses[i]).elements,
  );
  let [low, high] = [Infinity, -Infinity];
  for (let v = 0; v < position.length / 3; v++) {
    let y = 0;
    for (let slot = 4 * v; slot < 4 * v + 4 && weights[slot] > 0; slot++) {
      const m = matrices[joints[slot]];
      y +=
        (weights[slot] / 255) *
        (m[1] * position[3 * v] + m[5] * position[3 * v + 1] + m[9] * position[3 * v + 2] + m[13]);
    }
    low = Math.min(low, y);
    high = Math.max(high, y);
  }
  return { low, high };
}

/** Twice for each key, so half of the looks fall between keys. */
const heights = (name) => play(scene, clip(name), 2 * (clip(name).tracks[0].times.length - 1), heightRange);
const ending = (name) =>
  play(scene, clip(name), 1, () => ({
    position: root.position.clone(),
    yaw: new Euler().setFromQuaternion(root.quaternion, 'YXZ').y,
  }))[1];

describe('the clips of the mannequin', () => {
  it.each(names)('%s has even keys from 0, and never sinks 5 mm into the floor', (name) => {
    const { times } = clip(name).tracks[0];
    expect(
      times.every((time, i) => Math.abs(time - (i * clip(name).duration) / (times.length - 1)) < 1e-6),
    ).toBe(true);
    expect(Math.min(...heights(name).map(({ low }) => low))).toBeGreaterThan(-0.005);
  });

  it.each(names.filter((name) => /Idle|Walk|Run|Fall|Turn/.test(name)))(
    '%s ends exactly as it starts',
    (name) => {
      for (const track of clip(name).tracks.filter((track) => !track.name.startsWith('Root.'))) {
        const size = track.getValueSize();
        expect(track.values.slice(-size), track.name).toEqual(track.values.slice(0, size));
      }
    },
  );

  it.each([
    'Idle',
    'CrouchIdle',
    'Land',
    'Roll',
    'TurnLeft',
    'TurnRight',
    'Attack1',
    'Attack2',
    'Wave',
    'Flinch',
  ])('%s holds a planted foot within 1 cm', (name) => {
    for (const foot of MANNEQUIN_FEET) {
      const stances = findStances(scene, clip(name), foot, { loop: false });
      expect(footSlide(sampleFoot(scene, clip(name), foot), stances)).toBeLessThan(0.01);
    }
  });

  it.each([
    ['Idle', 0, 0],
    ['Jump', 0, 0],
    ['GetUpFaceUp', 0, 0],
    ['GetUpFaceDown', 0, 0],
    ['Vault', 1.8, 0],
    ['Roll', 3, 0],
    ['Attack1', 0.5, 0],
    ['Attack2', 0.75, 0],
    ['TurnLeft', 0, 90],
    ['TurnRight', 0, -90],
  ])('%s takes the root %d m forward and turns it %d°', (name, metres, degrees) => {
    const { position, yaw } = ending(name);
    expect(position.distanceTo(new Vector3(0, 0, metres))).toBeLessThan(1e-5);
    expect((yaw * 180) / Math.PI).toBeCloseTo(degrees, 3);
  });

  it.each([
    ['GetUpFaceUp', -1],
    ['GetUpFaceDown', 1],
  ])('%s starts lying along Z about the origin, and ends standing', (name, headSide) => {
    const at = (joint) => scene.getObjectByName(joint).getWorldPosition(new Vector3());
    const [lying, standing] = play(scene, clip(name), 1, () => ({ hips: at('Hips'), head: at('Head') }));
    expect(lying.hips.length()).toBeLessThan(0.25);
    expect(lying.head.y).toBeLessThan(0.25);
    expect(lying.head.z * headSide).toBeGreaterThan(0.6);
    expect(standing.head.y).toBeGreaterThan(1.55);
  });

  it.each(['CrouchIdle', 'CrouchWalk'])('%s stays under 1.15 m', (name) => {
    expect(Math.max(...heights(name).map(({ high }) => high))).toBeLessThan(1.15);
  });
});
