import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { coverage, findStances, footSlide, MANNEQUIN_FEET, sampleFoot } from '../support/foot-slide.js';
import { load, play } from './load.js';
import { grid, strafeSpace, TRIANGLES } from './strafe-space.js';

const { scene, animations, clip } = await load();
const gaits = [...new Set(TRIANGLES.flat()), 'CrouchWalk'].filter((name) => name !== 'Idle');
const rootPath = (name) => play(scene, clip(name), 7, () => scene.getObjectByName('Root').position.clone());

describe.each(gaits)('%s', (name) => {
  it('lands the left foot at phase 0 and the right at 0.5, and holds each within 1 cm', () => {
    MANNEQUIN_FEET.forEach((foot, side) => {
      const stances = findStances(scene, clip(name), foot);
      expect(stances).toHaveLength(1);
      const late = stances[0].start - side / 2;
      expect(Math.abs(late - Math.round(late))).toBeLessThan(0.03);
      expect(coverage(stances)).toBeGreaterThan(name.startsWith('Run') ? 0.1 : 0.4);
      expect(footSlide(sampleFoot(scene, clip(name), foot), stances)).toBeLessThan(0.01);
    });
  });

  it('travels evenly, the way that its name says', () => {
    const path = rootPath(name);
    const x = Number(name.includes('Left')) - Number(name.includes('Right'));
    const z = name.includes('Back') ? -1 : Number(x === 0 || name.includes('Forward'));
    expect(path[7].angleTo(new Vector3(x, 0, z))).toBeLessThan(0.001);
    path.forEach((point, i) =>
      expect(point.distanceTo(path[7].clone().multiplyScalar(i / 7))).toBeLessThan(1e-5),
    );
  });
});

it('walks at 1.4 m/s and runs at 5 m/s', () => {
  expect(rootPath('Walk')[7].z / clip('Walk').duration).toBeCloseTo(1.4);
  expect(rootPath('Run')[7].z / clip('Run').duration).toBeCloseTo(5);
});

it('holds a planted foot within 3 cm across the strafe space, and keeps the legs apart', () => {
  const blend = strafeSpace(scene, animations);
  for (const triangle of TRIANGLES) {
    for (const shares of [...grid(2), [1 / 3, 1 / 3, 1 / 3]].filter((shares) => !shares.includes(1))) {
      const { slide, legGap } = blend(triangle, shares);
      expect(slide(), `${triangle} at ${shares}`).toBeLessThan(0.03);
      // A shoe and a knee are each about 10 cm wide.
      expect(legGap(), `${triangle} at ${shares}`).toBeGreaterThan(0.1);
    }
  }
});

it('measures the slide of a walk whose root goes 10% too far', () => {
  const skating = clip('Walk').clone();
  const root = skating.tracks.find(({ name }) => name === 'Root.position');
  root.values = root.values.map((value) => 1.1 * value);
  const [foot] = MANNEQUIN_FEET;
  const stances = findStances(scene, skating, foot);
  const once = sampleFoot(scene, skating, foot);
  expect(footSlide(once, stances)).toBeCloseTo(0.1 * 1.4 * skating.duration * coverage(stances), 2);
});
