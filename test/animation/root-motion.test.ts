import fc from 'fast-check';
import { AnimationClip, Euler, Group, Matrix4, Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { farthest, positionsOf, withMixer } from '../support/oracle.js';
import {
  animate,
  DT,
  gait,
  JOINTS,
  keyed,
  prepare,
  puppet,
  run,
  steppingFeet,
  still,
  turn,
} from '../support/puppet.js';

const between = (min: number, max: number) =>
  fc.integer({ min: min * 1000, max: max * 1000 }).map((n) => n / 1000);
const holds = (...args) => fc.assert(fc.property(...(args as [never, never])), { numRuns: 30 });
const Y = new Vector3(0, 1, 0);

/** A walk round an arc, which may be turned and shifted as a whole. */
const arcs = fc.record({
  carrier: fc.constantFrom('Root', 'Hips'),
  duration: fc.integer({ min: 18, max: 45 }).map((frames) => frames / 30),
  speed: between(0.8, 3),
  angle: fc.oneof(fc.constant(0), between(0.3, 2.5), between(-2.5, -0.3)),
  facing: fc.oneof(fc.constant(0), between(0.1, 3.1), between(-3.1, -0.1)),
  shift: fc.oneof(fc.constant(0), between(2, 30)),
});

/** The closed form of an arc: where it is after `time`, from its own start. */
function along({ duration, speed, angle }, time: number) {
  const yaw = (angle * time) / duration;
  const radius = (speed * duration) / angle;
  return angle === 0
    ? { x: 0, z: speed * time, yaw }
    : { x: radius * (1 - Math.cos(yaw)), z: radius * Math.sin(yaw), yaw };
}

function arcClip(arc, name = 'Arc') {
  const { carrier, duration, speed, facing = 0, shift = 0 } = arc;
  const place = (time: number) => {
    const { x, z } = along(arc, time);
    return new Vector3(x, carrier === 'Hips' ? 1 : 0, z)
      .applyAxisAngle(Y, facing)
      .add({ x: shift, y: 0, z: -shift });
  };
  return keyed(name, duration, {
    [`${carrier}.position`]: (time) => place(time).toArray(),
    [`${carrier}.quaternion`]: (time) => turn(0, facing + along(arc, time).yaw),
    'Arm.quaternion': (time) => turn(0, 0, Math.sin((2 * Math.PI * time) / duration)),
    ...steppingFeet(duration, speed),
  });
}

function expectAt(actual, expected, tolerance = 1e-3) {
  const { x, z } = actual.translation ?? actual;
  expect(Math.hypot(x - expected.x, z - expected.z)).toBeLessThan(tolerance);
  expect(Math.abs(actual.yaw - expected.yaw)).toBeLessThan(tolerance);
}

const matrixOf = ({ translation, yaw }) => new Matrix4().makeRotationY(yaw).setPosition(translation);
const gap = (a: Matrix4, b: Matrix4) =>
  Math.max(...a.elements.map((value, at) => Math.abs(value - b.elements[at])));
const motionOf = (arc) => prepare([arcClip(arc)]).get('Arc').motion;

describe('root motion', () => {
  it('is local: turning or shifting the whole clip changes nothing', () => {
    holds(arcs, fc.nat(18), (arc, frame) => {
      const motion = motionOf(arc);
      expect(motion.source).toBe(arc.carrier.toLowerCase());
      expectAt(motion.between(0, frame / 30), along(arc, frame / 30));
      expectAt(motion.total, along(arc, arc.duration));
    });
  });

  it("is in model space, with its parents' rotation and scale applied", () => {
    holds(arcs, between(0.01, 3), between(-3, 3), (arc, scale, tilt) => {
      // The armature is scaled and tilted, and the root undoes both.
      const scene = puppet();
      const armature = new Group().add(scene.children[0]);
      scene.add(armature);
      armature.scale.setScalar(scale);
      armature.rotation.x = tilt;
      const undo = armature.quaternion.clone().invert();
      armature.children[0].scale.setScalar(1 / scale);
      armature.children[0].quaternion.copy(undo);
      const clip = arcClip({ ...arc, carrier: 'Root' });
      const [positions, rotations] = clip.tracks.map(({ values }) => values);
      for (let key = 0; key < positions.length / 3; key++) {
        new Vector3()
          .fromArray(positions, key * 3)
          .applyQuaternion(undo)
          .divideScalar(scale)
          .toArray(positions, key * 3);
        new Quaternion()
          .fromArray(rotations, key * 4)
          .premultiply(undo)
          .toArray(rotations, key * 4);
      }
      expectAt(prepare([clip], {}, scene).get(0).motion.total, along(arc, arc.duration));
    });
  });

  it('composes, so a clip ends in the same place at any tick rate', () => {
    holds(arcs, between(-3, 3), between(-3, 3), between(-3, 3), between(7, 240), (arc, a, b, c, rate) => {
      const clips = prepare([arcClip(arc)]);
      const { motion } = clips.get('Arc');
      const inTwo = matrixOf(motion.between(a, b)).multiply(matrixOf(motion.between(b, c)));
      expect(gap(inTwo, matrixOf(motion.between(a, c)))).toBeLessThan(1e-9);

      const animator = animate(clips);
      animator.play('Arc', { fade: 0 });
      expectAt(run(animator, Math.ceil(rate * 2), 1 / rate), along(arc, arc.duration));
    });
  });

  it('wraps: a step may cross several loops, and four quarter circles close', () => {
    holds(arcs, fc.integer({ min: 1, max: 50 }), (arc, ticks) => {
      const quarter = { ...arc, angle: Math.PI / 2 };
      const animator = animate(prepare([arcClip(quarter)]), { root: 'Arc' });
      expectAt(run(animator, ticks, (4 * arc.duration) / ticks), { x: 0, z: 0, yaw: 2 * Math.PI });
    });
  });

  it('reverses, across the seam too', () => {
    holds(arcs, fc.integer({ min: 1, max: 200 }), (arc, ticks) => {
      const animator = animate(prepare([arcClip(arc)]));
      const action = animator.play('Arc', { fade: 0, loop: true });
      const there = run(animator, 2 * ticks, DT, (tick) => tick === ticks - 1 && (action.speed = -1));
      expectAt(there, { x: 0, z: 0, yaw: 0 }, 1e-6);
    });
  });

  it('emits nothing for a pause or a seek', () => {
    holds(between(0, 1), (time) => {
      const animator = animate(prepare([gait('Walk', 1, 2)]));
      const action = animator.play('Walk', { fade: 0, loop: true });
      run(animator, 10);
      action.seek(time);
      expect(run(animator, 1).z).toBeCloseTo(2 * DT, 5);
      action.pause();
      expect(run(animator, 5).z).toBe(0);
      action.resume();
      animator.pause();
      expect(run(animator, 5).z).toBe(0);
    });
  });

  it('gives the original clip back when it is applied to what is left of the pose', () => {
    holds(arcs, between(0, 1), (arc, share) => {
      const source = arcClip({ ...arc, facing: 0, shift: 0 });
      const untouched = JSON.stringify(AnimationClip.toJSON(source));
      const animator = animate(prepare([source]));
      animator.play('Arc', { fade: 0 });
      const time = Math.max(share * arc.duration, 1e-3);
      animator.advance(time);
      const motion = matrixOf(animator.rootDelta);
      const rebuilt = JOINTS.slice(1).map((joint) => animator.getJointPosition(joint).applyMatrix4(motion));
      const model = puppet();
      const original = withMixer(model, [[source, time]], () => positionsOf(model, JOINTS.slice(1)));
      expect(farthest(rebuilt, original)).toBeLessThan(5e-4);
      expect(JSON.stringify(AnimationClip.toJSON(source))).toBe(untouched);
    });
  });

  describe('channels', () => {
    const wobbly = (speed: number, size: number) =>
      keyed('Walk', 1, {
        'Hips.position': (t) => [
          size * Math.sin(2 * Math.PI * t),
          1 + size * Math.sin(4 * Math.PI * t),
          speed * t,
        ],
        'Hips.quaternion': (t) =>
          turn(2 * size * Math.sin(4 * Math.PI * t), 3 * size * Math.sin(2 * Math.PI * t), size),
      });

    it('leaves sway, bob, twist, pitch and roll in the pose', () => {
      holds(between(0.5, 4), between(0.01, 0.06), (speed, size) => {
        const animator = animate(prepare([wobbly(speed, size)]), { root: 'Walk' });
        const end = run(animator, 16, DT, () => {
          expect(Math.abs(animator.rootDelta.translation.x)).toBeLessThan(1e-9);
          expect([animator.rootDelta.translation.y, animator.rootDelta.yaw]).toEqual([0, 0]);
        });
        const time = 16 * DT;
        expect(end.z).toBeCloseTo(speed * time, 4);
        const hips = animator.getJointMatrix('Hips');
        expect(hips.elements[12]).toBeCloseTo(size * Math.sin(2 * Math.PI * time), 4);
        expect(hips.elements[13]).toBeCloseTo(1 + size * Math.sin(4 * Math.PI * time), 4);
        expect(new Euler().setFromRotationMatrix(hips, 'YXZ').z).toBeCloseTo(size, 4);
      });
    });

    it('never lets an idle drift', () => {
      holds(between(0.01, 0.06), (size) => {
        const { x, y, z, yaw } = run(animate(prepare([wobbly(0.004, size)]), { root: 'Walk' }), 200);
        expect([x, y, z, yaw]).toEqual([0, 0, 0, 0]);
      });
    });

    it('takes ground, height and yaw out separately', () => {
      const spiral = keyed('Spiral', 1, {
        'Root.position': (t) => [0, t, 2 * t],
        'Root.quaternion': (t) => turn(0, t),
      });
      holds(fc.boolean(), fc.boolean(), fc.boolean(), (ground, height, yaw) => {
        const animator = animate(prepare([spiral], { Spiral: { rootMotion: { ground, height, yaw } } }));
        animator.play('Spiral', { fade: 0 });
        const end = run(animator, 60);
        const left = animator.getJointPosition('Root');
        for (const [isTaken, moved, whole] of [
          [ground, end.z, 2],
          [height, end.y, 1],
          [yaw, end.yaw, 1],
        ] as const) {
          if (isTaken) expect(moved).toBeCloseTo(whole, 5);
          else expect(Math.abs(moved)).toBe(0);
        }
        expect(left.y).toBeCloseTo(height ? 0 : 1, 5);
        expect(Math.hypot(left.x, left.z)).toBeCloseTo(ground ? 0 : 2, 5);
      });
    });

    it("takes out a root's leap on the spot", () => {
      const hop = keyed('Hop', 1, { 'Root.position': (t) => [0, 4 * t * (1 - t), 0] });
      const animator = animate(prepare([hop]), { root: 'Hop' });
      expect(run(animator, 30).y).toBeCloseTo(1, 5);
    });

    it('unwraps yaw through half a turn', () => {
      holds(arcs, between(3.3, 5.5), (arc, angle) => {
        expect(motionOf({ ...arc, angle }).total.yaw).toBeCloseTo(angle, 4);
      });
    });
  });

  describe('blending', () => {
    const clips = prepare([gait('Slow', 1, 1), gait('Fast', 1, 3), still('Idle')]);
    const weighted = (clip: string, weight: number) => ({ type: 'clip', clip, weight }) as const;

    it("blends deltas by the pose's own weights", () => {
      holds(between(0.001, 5), between(0, 5), (slow, fast) => {
        const children = [weighted('Slow', slow), weighted('Fast', fast)];
        const { z } = run(animate(clips, { root: { type: 'blend', children } }), 60);
        expect(z).toBeCloseTo((slow + 3 * fast) / (slow + fast), 5);
      });
    });

    it('adds none from a layer whose mask leaves out the root', () => {
      holds(between(0, 1), (weight) => {
        const layer = { ...weighted('Fast', weight), mask: 'Spine' };
        expect(
          run(animate(clips, { root: { type: 'layers', children: ['Slow', layer] } }), 60).z,
        ).toBeCloseTo(1, 6);
      });
    });

    it('emits no catch-up from a clip that gains weight', () => {
      holds(fc.nat(150), between(0, 1), (wait, weight) => {
        const layer = { ...weighted('Fast', 0), name: 'fast' };
        const animator = animate(clips, { root: { type: 'layers', children: ['Idle', layer] } });
        run(animator, wait);
        animator.setWeight('fast', weight);
        expect(run(animator, 1).z).toBeCloseTo(3 * weight * DT, 6);
      });
    });
  });

  it('comes from the planted feet of a cycle that has no travel', () => {
    holds(between(0.5, 5), fc.integer({ min: 9, max: 22 }), fc.nat(3), (speed, halfFrames, quarter) => {
      const duration = halfFrames / 15;
      const heading = (quarter * Math.PI) / 2;
      const curves = Object.entries(steppingFeet(duration, speed)).map(([track, curve]) => [
        track,
        (time: number) => {
          const [x, y, z] = curve(time);
          return [x + z * Math.sin(heading), y, z * Math.cos(heading)];
        },
      ]);
      const clips = prepare([keyed('Walk', duration, Object.fromEntries(curves))]);
      expect(clips.get('Walk').motion.source).toBe('feet');
      const expected = { x: speed * Math.sin(heading), z: speed * Math.cos(heading), yaw: 0 };
      expectAt(run(animate(clips, { root: 'Walk' }), 60), expected, 0.01 * speed);
    });
  });
});
