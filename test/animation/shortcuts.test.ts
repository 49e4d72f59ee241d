import fc from 'fast-check';
import { AnimationClip, Quaternion, QuaternionKeyframeTrack, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { Allocator } from '../../src/animation/kernel/allocator.js';
import { saveAnimator } from '../../src/animation/saving/save-animator.js';
import { animate, DT, prepare, run, turn } from '../support/puppet.js';
import { commands, GRAPHS, makeAnimator, makeClips, obey } from './random-play.js';

const clips = makeClips();
const numRuns = Number(process.env.SUREFOOT_RUNS ?? 20);

describe('an animator', () => {
  it.each([0, 1])(
    'that settles and makes states late is the same as one that does all its work (graph %i)',
    (index) => {
      const property = fc.property(commands, (script) => {
        const [lazy, busy] = [0, 1].map(() => makeAnimator(clips, GRAPHS[index]));
        busy.mixer.root!.list();
        expect(obey(lazy, script)).toEqual(obey(busy, script, () => busy.mixer.tick.markDirty()));
        expect(saveAnimator(lazy)).toEqual(saveAnimator(busy));
      });
      fc.assert(property, { numRuns });
    },
  );

  it('stops weighing a graph whose parameters stand still', () => {
    const animator = makeAnimator(clips, GRAPHS[1]);
    animator.set('speed', 2);
    run(animator, 5);
    const { weighings } = animator.mixer.tick;
    expect(run(animator, 60).z).toBeCloseTo(2, 1);
    expect(animator.mixer.tick.weighings).toBe(weighings);
  });

  it('keeps track of windows while nobody listens', () => {
    const animator = animate(clips);
    animator.play('Swing');
    const next = animator.play('Roll', { queue: true, fade: 0 });
    const nobody = { footstep: false, clipEvent: false, windowStart: false, windowEnd: false };
    for (let tick = 0; tick < 13; tick++) animator.tick(DT, nobody);
    expect(next.time).toBeCloseTo(DT);
    expect(animator.mixer.tick.events.map(({ type }) => type)).toEqual(['actionEnd']);
  });

  it('follows the true arc between keys, however far apart they are and whatever their signs', () => {
    const angle = fc.integer({ min: -300, max: 300 }).map((n) => n / 100);
    const key = fc.tuple(angle, angle, angle, fc.constantFrom(1, -1));
    const property = fc.property(fc.array(key, { minLength: 4, maxLength: 4 }), (keys) => {
      const values = keys.map(([x, y, z, sign]) => turn(x, y, z).map((value) => value * sign));
      const track = new QuaternionKeyframeTrack('Arm.quaternion', [0, 1, 2, 3], values.flat());
      const animator = animate(prepare([new AnimationClip('Flail', 3, [track])]));
      const action = animator.play('Flail', { fade: 0 }).pause();
      animator.advance(DT);
      for (let time = 0.01; time < 3; time += 0.13) {
        const [from, to] = [0, 1].map((end) => new Quaternion().fromArray(values[Math.floor(time) + end]));
        const reach = new Vector3(0.6, 0, 0).applyQuaternion(from.slerp(to, time % 1));
        action.seek(time);
        const hand = animator.getJointPosition('Hand').sub(animator.getJointPosition('Arm'));
        expect(hand.distanceTo(reach)).toBeLessThan(5e-6);
      }
    });
    fc.assert(property, { numRuns });
  });
});

describe("the kernel's allocator", () => {
  it('never hands out a range twice, and is empty once all are back', () => {
    const step = fc.tuple(fc.integer({ min: 1, max: 9 }), fc.option(fc.nat(), { freq: 2 }));
    const property = fc.property(fc.array(step, { minLength: 100, maxLength: 200 }), (steps) => {
      const allocator = new Allocator(16);
      const held: [number, number][] = [];
      for (const [size, victim] of steps) {
        const start = allocator.take(size);
        expect(start >= 16 && held.every(([from, to]) => to <= start || from >= start + size)).toBe(true);
        held.push([start, start + size]);
        if (victim !== null) allocator.giveBack(...held.splice(victim % held.length, 1)[0]);
      }
      for (const range of held) allocator.giveBack(...range);
      expect(allocator.top).toBe(16);
    });
    fc.assert(property, { numRuns });
  });

  it('fills holes before it grows', () => {
    const allocator = new Allocator(0);
    const starts = [4, 4, 4, 4].map((size) => allocator.take(size));
    for (const start of [starts[2], starts[1]]) allocator.giveBack(start, start + 4);
    expect([allocator.take(6), allocator.take(2), allocator.take(1)]).toEqual([4, 10, 16]);
  });
});
