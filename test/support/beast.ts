import {
  AnimationClip,
  Bone,
  BoxGeometry,
  BufferAttribute,
  Group,
  Quaternion,
  QuaternionKeyframeTrack,
  Skeleton,
  SkinnedMesh,
  Vector3,
  VectorKeyframeTrack,
  type KeyframeTrack,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

export interface BeastOptions {
  /** How far along the body each pair of legs is. */
  legs?: number[];
  /** Whether the feet hang from the root, as IK bones do. */
  looseFeet?: boolean;
  /** Short limbs at the chest, which end in a `FrontFoot` and never reach the ground. */
  smallArms?: boolean;
  named?: boolean;
}

/** In metres and seconds. A foot is down for `DUTY` of the cycle, and goes back by `STRIDE` in that time. */
const [HIP, ANKLE, BONE, STRIDE, DUTY, CYCLE] = [0.66, 0.06, 0.33, 0.42, 0.6, 1];
export const BEAST = { height: 1.1, speed: STRIDE / (DUTY * CYCLE) };
const TIMES = Array.from({ length: 31 }, (_, key) => (key * CYCLE) / 30);
const pitch = (angle: number) => new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), angle).toArray();

/** Where an ankle is at a phase of the cycle: ahead of its hip, and above the ground. */
function ankleAt(phase: number) {
  if (phase < DUTY) return [STRIDE * (0.5 - phase / DUTY), ANKLE];
  const swing = (phase - DUTY) / (1 - DUTY);
  return [STRIDE * (swing - 0.5), ANKLE + 0.12 * Math.sin(Math.PI * swing)];
}

/** The angles of a thigh and a shin from straight down, which put the ankle there. */
function legAngles([ahead, up]: number[]) {
  const bend = Math.acos(Math.hypot(ahead, HIP - up) / (2 * BONE));
  const line = -Math.atan2(ahead, HIP - up);
  return [line - bend, line + bend];
}

/** A skinned animal of boxes, with Y up and a level spine, whose `Walk` stays in place with its feet planted. */
export function buildBeast({ legs = [0.4, -0.4], looseFeet, smallArms, named = true }: BeastOptions = {}) {
  const scene = new Group();
  const bones: Bone[] = [];
  const boxes: [Bone, BoxGeometry][] = [];
  function add(name: string, parent: Bone | Group, offset: number[], size?: number[], middle = [0, 0, 0]) {
    const bone = Object.assign(new Bone(), { name: named ? name : `Bone${bones.length}` });
    bone.position.fromArray(offset);
    parent.add(bone);
    bones.push(bone);
    if (size) boxes.push([bone, new BoxGeometry(...size).translate(middle[0], middle[1], middle[2])]);
    return bone;
  }
  const root = add('Root', scene, [0, 0, 0]);
  const hips = add('Hips', root, [0, HIP, -0.4], [0.3, 0.3, 0.4], [0, 0.05, 0.15]);
  const chest = add('Chest', hips, [0, 0, 0.8], [0.3, 0.3, 0.5], [0, 0.05, -0.2]);
  const neck = add('Neck', chest, [0, 0.1, 0.1], [0.1, 0.2, 0.2], [0, 0.1, 0.1]);
  add('Head', neck, [0, 0.24, 0.2], [0.2, 0.2, 0.3], [0, 0, 0.1]);
  add('Tail', hips, [0, 0, -0.1], [0.05, HIP, 0.05], [0, -HIP / 2, 0]);

  const walk: KeyframeTrack[] = [];
  for (const [side, out] of Object.entries({ L: 1, R: -1 })) {
    if (smallArms) {
      const arm = add(`FrontLeg${side}`, chest, [0.2 * out, 0, 0], [0.05, 0.1, 0.05]);
      const hand = add(`FrontFoot${side}`, arm, [0, -0.1, 0.05], [0.05, 0.05, 0.1]);
      const sway = TIMES.flatMap((time) => [0.1 * Math.sin(2 * Math.PI * time), -0.1 - 0.02 * time, 0.05]);
      walk.push(new VectorKeyframeTrack(`${hand.name}.position`, TIMES, sway));
    }
    legs.forEach((along, pair) => {
      const [girdle, at] = along > 0 ? [chest, along - 0.4] : [hips, along + 0.4];
      const limb = [
        [0.07, BONE - 0.08, 0.07],
        [0, -BONE / 2, 0],
      ] as [number[], number[]];
      const thigh = add(`Thigh${pair}${side}`, girdle, [0.15 * out, 0, at], ...limb);
      const shin = add(`Shin${pair}${side}`, thigh, [0, -BONE, 0], ...limb);
      const [parent, offset] = looseFeet ? [root, [0.15 * out, ANKLE, along]] : [shin, [0, -BONE, 0]];
      const foot = add(`IKEnd${pair}${side}`, parent, offset, [0.08, ANKLE, 0.12], [0, -ANKLE / 2, 0.02]);

      const [upper, lower] = legAngles([0, ANKLE]);
      const ankles = TIMES.map((time) => ankleAt((time / CYCLE + 0.25 * (out + 1) + 0.25 * pair) % 1));
      const turn = (bone: Bone, angleOf: (angles: number[]) => number) => {
        bone.quaternion.fromArray(pitch(angleOf([upper, lower])));
        const values = ankles.flatMap((ankle) => pitch(angleOf(legAngles(ankle))));
        walk.push(new QuaternionKeyframeTrack(`${bone.name}.quaternion`, TIMES, values));
      };
      turn(thigh, ([angle]) => angle);
      turn(shin, ([above, angle]) => angle - above);
      if (!looseFeet) return turn(foot, ([, angle]) => -angle);
      const places = ankles.flatMap(([ahead, up]) => [0.15 * out, up, along + ahead]);
      walk.push(new VectorKeyframeTrack(`${foot.name}.position`, TIMES, places));
    });
  }

  scene.updateMatrixWorld(true);
  const parts = boxes.map(([bone, box]) => {
    const each = (values: number[]) =>
      Array.from({ length: box.attributes.position.count }, () => values).flat();
    box.setAttribute(
      'skinIndex',
      new BufferAttribute(Uint16Array.from(each([bones.indexOf(bone), 0, 0, 0])), 4),
    );
    box.setAttribute('skinWeight', new BufferAttribute(Float32Array.from(each([1, 0, 0, 0])), 4));
    return box.applyMatrix4(bone.matrixWorld);
  });
  const mesh = new SkinnedMesh(mergeGeometries(parts));
  scene.add(mesh);
  mesh.bind(new Skeleton(bones));
  const nod = new QuaternionKeyframeTrack(`${neck.name}.quaternion`, [0, 1, 2], [0, 0.1, 0].flatMap(pitch));
  const animations = [new AnimationClip('Walk', CYCLE, walk), new AnimationClip('Idle', 2, [nod])];
  return { scene: Object.assign(new Group().add(scene), { name: 'beast' }), animations, model: scene };
}
