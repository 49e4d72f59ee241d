import { Matrix4, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { called, everyFrame, inPlace, rebuiltMannequin, withoutRoot, type Habit } from '../support/habits.js';
import { load, playOnFloor, trace } from '../support/played.js';
import { onFloor, steps } from '../support/stage.js';

const moved =
  (matrixAt: (share: number) => Matrix4): Habit =>
  (puppet) =>
    everyFrame(puppet, (matrix, _, share) => matrix.premultiply(matrixAt(share)));

/** The way that the hips face at the start of a clip, in degrees. */
function facingOf(character, clip: string) {
  const [[left, right]] = trace(character, clip, 1, ['leftUpperLeg', 'rightUpperLeg']);
  return (Math.atan2(right.z - left.z, left.x - right.x) * 180) / Math.PI;
}

describe('a clip starts as authored', () => {
  const spin = (share: number) => new Matrix4().makeRotationY(4.5 * Math.min(1, 3 * share));
  const topple = (share: number) => new Matrix4().makeRotationX(-1.5 * share ** 2);
  const cartwheel = (share: number) =>
    new Matrix4()
      .makeRotationY(Math.PI * Math.sin(Math.PI * share))
      .multiply(new Matrix4().makeRotationZ(2 * Math.PI * share))
      .setPosition(0, 1, 0)
      .multiply(new Matrix4().setPosition(0, -1, 0));

  it.each([
    ['spins as it falls', (share: number) => spin(share).multiply(topple(share))],
    ['cartwheels', cartwheel],
  ])('when it %s', async (_, turnAt) => {
    const travel = (share: number) =>
      new Matrix4().setPosition(0.3 * share, 0, 2.5 * share).multiply(turnAt(share));
    const character = await load(
      await rebuiltMannequin(['Wave'], [withoutRoot, moved(travel), called('Tumble')]),
    );
    expect(Math.abs(facingOf(character, 'Tumble'))).toBeLessThan(5);
    expect((await playOnFloor(character, 'Tumble')).end.z).toBeGreaterThan(2);
  });
});

it.each([
  ['Idle', 0],
  ['LookAtWall', 70],
])('a clip called %s that was captured facing 70° aside faces %i°', async (name, angle) => {
  const aside = moved(() => new Matrix4().makeRotationY((70 * Math.PI) / 180));
  const character = await load(await rebuiltMannequin(['Idle'], [withoutRoot, aside, called(name)]));
  expect(Math.abs(facingOf(character, name) - angle)).toBeLessThan(5);
  expect(character.clips.get(name).motion.source).toBe('none');
});

describe('a raw take that goes out and back', () => {
  /** Some laps of the walk, then as many the other way, and round again to face as it began. */
  const outAndBack =
    (laps: number): Habit =>
    ({ recordings: [walk] }) => {
      const [times, frames] = [walk.times.splice(0), walk.frames.splice(0)];
      const far = new Matrix4().makeRotationY(Math.PI).setPosition(0, 0, 1.4 * laps);
      for (let lap = 0; lap < 2 * laps; lap++) {
        const place = new Matrix4().setPosition(0, 0, 1.4 * (lap % laps));
        if (lap >= laps) place.premultiply(far);
        times.slice(0, -1).forEach((time, key) => {
          walk.times.push(lap + time);
          walk.frames.push(
            new Map(Array.from(frames[key], ([bone, matrix]) => [bone, matrix.clone().premultiply(place)])),
          );
        });
      }
      walk.times.push(2 * laps);
      walk.frames.push(frames[0]);
    };

  it('gives a cycle from its straight part, at the load or later', async () => {
    const take = await rebuiltMannequin(['Walk'], [withoutRoot, outAndBack(3)]);
    const later = await load(await rebuiltMannequin([], []));
    await later.addClips([take]);
    for (const { roles, clips, warnings } of [await load(take), later]) {
      expect([clips.names, roles.gaits, warnings]).toEqual([['Walk', 'Walk Cycle'], ['Walk Cycle'], []]);
      const { duration, loops, motion } = clips.get('Walk Cycle');
      expect([duration, loops]).toEqual([expect.closeTo(1, 1), true]);
      expect(motion.velocity.distanceTo(new Vector3(0, 0, 1.4))).toBeLessThan(0.05);
    }
  });

  it('is no gait, with a warning, if it has no straight part', async () => {
    const circle = moved((share) =>
      new Matrix4().makeRotationY(2 * Math.PI * share).multiply(new Matrix4().setPosition(-1, 0, 0)),
    );
    const { roles, warnings } = await load(await rebuiltMannequin(['Walk'], [inPlace, withoutRoot, circle]));
    expect(roles.gaits).toEqual([]);
    expect(warnings).toEqual([expect.stringMatching(/"Walk", which changes course.*"clipOptions"/)]);
  });
});

it.each([
  ['its hips', [withoutRoot]],
  ['its root', []],
])('a landing that opens 1 m up on %s starts at touch-down', async (_, habits) => {
  const dropped: Habit = ({ recordings }) => {
    const land = recordings.find(({ name }) => name === 'Land')!;
    const air = Array.from({ length: 20 }, (_, key) => new Matrix4().setPosition(0, 1 - (key / 20) ** 2, 0));
    land.frames.unshift(
      ...air.map(
        (lift) =>
          new Map(Array.from(land.frames[0], ([bone, matrix]) => [bone, matrix.clone().premultiply(lift)])),
      ),
    );
    land.times = [...air.map((_, key) => key / 30), ...land.times.map((time) => time + 20 / 30)];
  };
  const character = await load(await rebuiltMannequin(['Idle', 'Fall', 'Land'], [...habits, dropped]));
  const sim = await onFloor();
  const hero = sim.spawn({ character, position: new Vector3(0, 2, 0) });
  while (!hero.controller.grounded) sim.step();
  steps(sim, 6);
  const [ankles, hips] = [[], []] as number[][];
  steps(sim, 40, () => {
    ankles.push(hero.animator.getJointPosition('LeftFoot').y);
    hips.push(hero.animator.getJointPosition('Hips').y);
  });
  expect(Math.max(...ankles)).toBeLessThan(0.2);
  // The knees give at once, and not after the clip's own fall.
  expect(Math.min(...hips.slice(0, 10))).toBeLessThan(hips.at(-1)! - 0.05);
});
