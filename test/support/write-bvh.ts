import { Euler, MathUtils, type AnimationClip, type Object3D } from 'three';
import { withMixer } from './oracle.js';

/** A BVH in centimetres, of bones that do not rest turned. It rests with its hips at the origin, as captures do. */
export function writeBvh(
  scene: Object3D,
  hips: Object3D,
  clip: AnimationClip,
  { positionsOnEveryJoint = false } = {},
) {
  const joints: Object3D[] = [];
  const moves = (joint: Object3D) => positionsOnEveryJoint || joint === hips;
  const placeOf = ({ position }: Object3D) => position.toArray().map((value) => (100 * value).toFixed(4));
  function describe(joint: Object3D): string[] {
    joints.push(joint);
    const inner = [
      `OFFSET ${joint === hips ? '0 0 0' : placeOf(joint).join(' ')}`,
      `CHANNELS ${moves(joint) ? '6 Xposition Yposition Zposition' : '3'} Zrotation Yrotation Xrotation`,
      ...(joint.children.length > 0
        ? joint.children.flatMap(describe)
        : ['End Site', '{', `\tOFFSET 0 ${/Head/.test(joint.name) ? 20 : -2} 0`, '}']),
    ];
    return [
      `${joint === hips ? 'ROOT' : 'JOINT'} ${joint.userData.name}`,
      '{',
      ...inner.map((line) => `\t${line}`),
      '}',
    ];
  }
  const hierarchy = describe(hips);
  const { times } = clip.tracks[0];
  const rowOf = (joint: Object3D) => {
    const { x, y, z } = new Euler().setFromQuaternion(joint.quaternion, 'ZYX');
    return [
      ...(moves(joint) ? placeOf(joint) : []),
      ...[z, y, x].map((angle) => MathUtils.radToDeg(angle).toFixed(4)),
    ];
  };
  const rows = Array.from(times, (time) =>
    withMixer(scene, [[clip, time]], () => joints.flatMap(rowOf).join(' ')),
  );
  return [
    'HIERARCHY',
    ...hierarchy,
    'MOTION',
    `Frames: ${rows.length}`,
    `Frame Time: ${times[1].toFixed(7)}`,
    ...rows,
    '',
  ].join('\n');
}
