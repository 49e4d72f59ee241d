import { Quaternion, Vector3 } from 'three';
import type { Rig } from '../../../core/index.js';
import { bent, frameOf, hingeFrames, hingeRange, type LimbSpec } from './limb-spec.js';

/** The name of the joint for each VRM bone. */
export type HumanoidJoints = Readonly<Partial<Record<string, string>>>;

type Outline = Omit<LimbSpec, 'name' | 'joint' | 'parent'>;

/** A frame that is swung the shortest way from `from` to `to`. */
function swung(from: Vector3, toward: Vector3, to: Vector3): Quaternion {
  return new Quaternion().setFromUnitVectors(from, to.normalize()).multiply(frameOf(from, toward));
}

/**
 * Up to sixteen limbs, named as VRM names bones. Masses are near a person's, but hands and feet are heavier:
 * a solver holds a chain together badly when its links differ much.
 */
export function humanoidLimbs(rig: Rig, bones: HumanoidJoints): LimbSpec[] {
  const limbs: LimbSpec[] = [];
  const at = (bone: string): Vector3 => rig.restPosition(rig.joint(bones[bone]!));
  const span = (from: string, to: string): Vector3 => at(to).sub(at(from));
  const add = (name: string, parent: number, outline: Outline, bone = name): number =>
    limbs.push({ name, joint: rig.joint(bones[bone]!), parent, ...outline }) - 1;
  const [forward, back, up, down] = [
    new Vector3(0, 0, 1),
    new Vector3(0, 0, -1),
    new Vector3(0, 1, 0),
    new Vector3(0, -1, 0),
  ];

  const upright = frameOf(span('hips', 'head'), forward);
  const spine = ['spine', 'chest', 'upperChest'].filter((bone) => bones[bone]);
  const trunk = ['hips', ...(spine.length > 2 ? [spine[0], spine[2]] : spine)];
  const neck = bones.neck ? 'neck' : 'head';
  trunk.forEach((bone, index) => {
    const outline: Outline = {
      frame: upright,
      length: span(bone, trunk[index + 1] ?? neck).length(),
      centre: bent(upright, 0.12),
      range: new Vector3(0.3, 0.25, 0.35),
      shape: 'box',
      share: 45 / trunk.length,
    };
    add(index > 0 && index === trunk.length - 1 ? 'chest' : bone, index - 1, outline, bone);
  });
  const chest = trunk.length - 1;
  const range = new Vector3(0.8, 0.45, 0.6);
  const length = Math.max(rig.height - at(neck).y, 0.1 * rig.height);
  add('head', chest, { frame: upright, length, centre: upright, range, shape: 'box', share: 7 }, neck);

  for (const [side, out] of [
    ['left', 1],
    ['right', -1],
  ] as const) {
    const [upperArm, lowerArm, hand] = [`${side}UpperArm`, `${side}LowerArm`, `${side}Hand`];
    const [arm, forearm] = [span(upperArm, lowerArm), span(lowerArm, hand)];
    const [armFrame, forearmFrame] = hingeFrames(arm, forearm, forward);
    const shoulder = add(upperArm, chest, {
      frame: armFrame,
      length: arm.length(),
      centre: swung(new Vector3(out, 0, 0), forward, new Vector3(0.85 * out, -0.35, 0.35)),
      range: new Vector3(1, 1.45, 1.2),
      shape: 'capsule',
      share: 3.2,
    });
    const elbow = add(lowerArm, shoulder, {
      frame: forearmFrame,
      length: forearm.length(),
      ...hingeRange(armFrame, 2.4),
      shape: 'capsule',
      share: 2.2,
    });
    add(hand, elbow, {
      frame: forearmFrame,
      length: 0.6 * forearm.length(),
      centre: forearmFrame,
      range: new Vector3(0.8, 0.7, 0.35),
      shape: 'box',
      share: 1.2,
    });

    const [upperLeg, lowerLeg, foot] = [`${side}UpperLeg`, `${side}LowerLeg`, `${side}Foot`];
    const [thigh, shin] = [span(upperLeg, lowerLeg), span(lowerLeg, foot)];
    const [thighFrame, shinFrame] = hingeFrames(thigh, shin, back);
    const hip = add(upperLeg, 0, {
      frame: thighFrame,
      length: thigh.length(),
      centre: swung(down, back, new Vector3(0.2 * out, -0.78, 0.6)),
      range: new Vector3(0.5, 0.5, 1.05),
      shape: 'capsule',
      share: 10,
    });
    const knee = add(lowerLeg, hip, {
      frame: shinFrame,
      length: shin.length(),
      ...hingeRange(thighFrame, 2.3),
      shape: 'capsule',
      share: 5,
    });
    const sole = frameOf(forward, up);
    add(foot, knee, {
      frame: sole,
      length: 0.45 * shin.length(),
      centre: bent(sole, -0.25),
      range: new Vector3(0.25, 0.25, 0.6),
      shape: 'box',
      share: 2.4,
    });
  }
  return limbs;
}
