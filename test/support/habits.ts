import {
  AnimationClip,
  Bone,
  Group,
  Matrix4,
  PerspectiveCamera,
  Quaternion,
  QuaternionKeyframeTrack,
  Skeleton,
  Vector3,
  VectorKeyframeTrack,
  type Object3D,
  type SkinnedMesh,
} from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { loadStock, withMixer } from './oracle.js';
import { MANNEQUIN_PATH } from './stage.js';

export const FRAME = 1 / 30;
export const UP = new Vector3(0, 1, 0);

/** A clip as the world matrix of each bone at each time, which stays true however the rig is rebuilt. */
export interface Recording {
  name: string;
  times: number[];
  frames: Map<Object3D, Matrix4>[];
}

/** The mannequin, while it is being rebuilt. `bones` keeps them under their first names. */
export interface Puppet {
  scene: Object3D;
  bones: Record<string, Object3D>;
  recordings: Recording[];
  /** What happens to the finished clips and scene. */
  afterwards: ((clips: AnimationClip[]) => void)[];
}

export type Habit = (puppet: Puppet) => void;

let stock: ReturnType<typeof loadStock> | undefined;
export const stockMannequin = () => (stock ??= loadStock(MANNEQUIN_PATH));

export function nodesIn(root: Object3D, flag = 'isObject3D') {
  return root.getObjectsByProperty(flag, true);
}

const worldPose = ({ scene, bones }: Pick<Puppet, 'scene' | 'bones'>) => {
  scene.updateMatrixWorld(true);
  return new Map(Object.values(bones).map((bone) => [bone, bone.matrixWorld.clone()]));
};

/** Gives the bones these world matrices. */
function setPose(scene: Object3D, pose: Map<Object3D, Matrix4>) {
  scene.traverse((node) => {
    if (pose.has(node)) {
      const local = node.parent!.matrixWorld.clone().invert().multiply(pose.get(node)!);
      local.decompose(node.position, node.quaternion, node.scale);
    }
    node.updateWorldMatrix(false, false);
  });
}

/** Changes the world matrix of bones in every frame, and with `rest`, in the rest pose too. */
export function everyFrame(
  puppet: Puppet,
  change: (matrix: Matrix4, bone: Object3D, share: number) => unknown,
  rest = false,
) {
  for (const { frames } of puppet.recordings) {
    frames.forEach((frame, index) =>
      frame.forEach((matrix, bone) => change(matrix, bone, index / (frames.length - 1))),
    );
  }
  if (!rest) return;
  const pose = worldPose(puppet);
  pose.forEach((matrix, bone) => change(matrix, bone, 0));
  setPose(puppet.scene, pose);
}

/** Changes bones' own axes, and leaves the skin where it was. */
function changeAxes(puppet: Puppet, changeOf: (bone: Object3D) => Matrix4) {
  everyFrame(puppet, (matrix, bone) => matrix.multiply(changeOf(bone)), true);
  for (const mesh of nodesIn(puppet.scene, 'isSkinnedMesh') as SkinnedMesh[]) {
    const { bones, boneInverses } = mesh.skeleton;
    mesh.skeleton = new Skeleton(
      bones,
      boneInverses.map((inverse, at) => changeOf(bones[at]).clone().invert().multiply(inverse)),
    );
  }
}

/** Moves the whole file, as a parent that holds it all would. */
export const transformed =
  (matrix: Matrix4): Habit =>
  (puppet) => {
    const holder = new Group().add(...puppet.scene.children);
    holder.applyMatrix4(matrix);
    puppet.scene.add(holder).updateMatrixWorld(true);
    everyFrame(puppet, (world) => world.premultiply(matrix));
  };

const MIXAMO = {
  UpperArm: 'Arm',
  LowerArm: 'ForeArm',
  UpperLeg: 'UpLeg',
  LowerLeg: 'Leg',
  Toes: 'ToeBase',
  Chest: 'Spine1',
  FingerTips: 'HandMiddle2',
  Fingers: 'HandMiddle1',
  Thumb: 'HandThumb1',
};
export const mixamoName = (name: string, prefix = 'mixamorig:') =>
  prefix + name.replace(new RegExp(Object.keys(MIXAMO).join('|')), (part) => MIXAMO[part]);

/** Renames the bones as a loader would on finding these names. */
export const renamed =
  (nameOf: (name: string) => string): Habit =>
  ({ bones }) => {
    for (const [name, bone] of Object.entries(bones)) {
      Object.assign(bone, {
        name: nameOf(name).replace(/[:.]/g, '').replace(/ /g, '_'),
        userData: { name: nameOf(name) },
      });
    }
  };

/** Listed in an order in which any of them can be combined. */
export const HABITS = {
  'a root that does not carry the travel': (puppet) =>
    everyFrame(puppet, (matrix, bone) => bone === puppet.bones.Root && matrix.identity()),
  'bones with axes of their own': (puppet) => {
    const turns = new Map(
      Object.values(puppet.bones).map((bone, at) => [
        bone,
        new Matrix4().makeRotationAxis(new Vector3(Math.sin(at), 1, Math.cos(3 * at)).normalize(), at),
      ]),
    );
    changeAxes(puppet, (bone) => turns.get(bone)!);
  },
  'an armature scaled 0.01 and turned 90° about X': (puppet) => {
    const change = new Matrix4().makeRotationX(Math.PI / 2).scale(new Vector3().setScalar(0.01));
    const pose = worldPose(puppet);
    const armature = new Group();
    armature.applyMatrix4(change);
    puppet.bones.Root.parent!.add(armature);
    armature.add(puppet.bones.Root).name = 'Armature';
    setPose(puppet.scene, pose);
    changeAxes(puppet, () => change);
  },
  'three candidate roots, two of them no bones': ({ bones: { Root } }) => {
    const [outer, inner] = ['RootNode', '_rootJoint'].map((name) => Object.assign(new Group(), { name }));
    Root.parent!.add(outer);
    outer.add(inner.add(Root));
  },
  "Mixamo's names": renamed(mixamoName),
  'names with dots and spaces': renamed((name) => name.replace(/^(L)eft(.*)|^(R)ight(.*)/, 'DEF $2$4.$1$3')),
  'joints without names': renamed(() => ''),
  'an opening T-pose frame': (puppet) => {
    for (const { times, frames } of puppet.recordings) {
      frames.unshift(worldPose(puppet));
      times.splice(0, times.length, 0, ...times.map((time) => time + 1 / 120));
    }
  },
  'a first key at 1/30 s': ({ recordings }) =>
    recordings.forEach((recording) => (recording.times = recording.times.map((time) => time + FRAME))),
  'a rest pose in mid-air': ({ bones }) => {
    bones.LeftUpperLeg.rotateX(1).rotateZ(0.4);
    bones.RightUpperArm.rotateY(0.7).rotateX(0.5);
    bones.RightLowerLeg.rotateX(1.2).rotateY(1);
    bones.Hips.position.multiplyScalar(1.3);
  },
  'a face to -Z': transformed(new Matrix4().makeRotationY(Math.PI)),
  'a face to +X': transformed(new Matrix4().makeRotationY(Math.PI / 2)),
  'Z up': transformed(new Matrix4().makeRotationX(Math.PI / 2)),
  centimetres: transformed(new Matrix4().makeScale(100, 100, 100)),
  'a second copy of the skeleton': ({ bones, afterwards }) =>
    afterwards.push(() => {
      const { parent } = bones.Root;
      parent!.add(bones.Root.clone()).children.reverse();
      // A loader numbers the second node of a name.
      for (const bone of Object.values(bones)) bone.name &&= `${bone.name}_1`;
    }),
  'every bone twice, one inside the other': ({ scene, afterwards }) =>
    afterwards.push(() => {
      const mesh = nodesIn(scene, 'isSkinnedMesh')[0] as SkinnedMesh;
      const twins = mesh.skeleton.bones.map(
        (bone) => bone.add(Object.assign(new Bone(), { name: bone.name })).children.at(-1) as Bone,
      );
      mesh.skeleton = new Skeleton(twins, mesh.skeleton.boneInverses);
    }),
  'camera tracks that outlast the skeleton': ({ scene, afterwards }) =>
    afterwards.push((clips) => {
      scene.add(Object.assign(new PerspectiveCamera(), { name: 'Camera' }));
      for (const clip of clips) {
        clip.tracks.push(new VectorKeyframeTrack('Camera.position', [0, 3.3], [0, 1, 5, 2, 1, 5]));
        clip.resetDuration();
      }
    }),
  'an empty take': ({ afterwards }) =>
    afterwards.push((clips) => clips.unshift(new AnimationClip('Take 001', -1, []))),
} satisfies Record<string, Habit>;

/** Leaves the hips at the top of the skeleton, with all the travel on them, as Mixamo does. */
export const withoutRoot: Habit = ({ scene, bones, recordings }) => {
  const { Root, Hips } = bones;
  Root.parent!.attach(Hips);
  Root.removeFromParent();
  for (const mesh of nodesIn(scene, 'isSkinnedMesh') as SkinnedMesh[]) {
    mesh.skeleton = new Skeleton(
      mesh.skeleton.bones.map((bone) => (bone === Root ? (Hips as Bone) : bone)),
      mesh.skeleton.boneInverses.map((inverse, at, all) =>
        mesh.skeleton.bones[at] === Root ? all[mesh.skeleton.bones.indexOf(Hips as Bone)] : inverse,
      ),
    );
  }
  delete bones.Root;
  for (const { frames } of recordings) for (const frame of frames) frame.delete(Root);
};

export const withoutSkin: Habit = ({ scene }) =>
  nodesIn(scene, 'isMesh').forEach((mesh) => mesh.removeFromParent());

function toClip({ scene, bones }: Puppet, { name, times, frames }: Recording) {
  const rest = worldPose({ scene, bones });
  const keys = Object.values(bones).map((bone) => ({ bone, places: [] as number[], turns: [] as number[] }));
  for (const frame of frames) {
    setPose(scene, frame);
    for (const { bone, places, turns } of keys) {
      places.push(...bone.position.toArray());
      turns.push(...new Quaternion().copy(bone.quaternion).normalize().toArray());
    }
  }
  setPose(scene, rest);
  const tracks = keys.flatMap(({ bone, places, turns }) => [
    new VectorKeyframeTrack(`${bone.uuid}.position`, times, places),
    new QuaternionKeyframeTrack(`${bone.uuid}.quaternion`, times, turns),
  ]);
  return new AnimationClip(name, -1, tracks);
}

/** The mannequin with these of its clips, as a loader would give it if its file had these habits. */
export async function rebuiltMannequin(names: string[], habits: Habit[]) {
  const source = await stockMannequin();
  const scene = clone(source.scene);
  const bones = Object.fromEntries(nodesIn(scene, 'isBone').map((bone) => [bone.name, bone]));
  const recordings = names.map((name) => {
    const clip = source.animations.find((other) => other.name === name)!;
    const times = [
      ...clip.tracks
        .map((track) => track.times)
        .reduce((most, keys) => (keys.length > most.length ? keys : most)),
    ];
    return {
      name,
      times,
      frames: times.map((time) => withMixer(scene, [[clip, time]], () => worldPose({ scene, bones }))),
    };
  });
  scene.updateMatrixWorld(true);
  const puppet: Puppet = { scene, bones, recordings, afterwards: [] };
  for (const habit of habits) {
    habit(puppet);
    scene.updateMatrixWorld(true);
  }
  const animations = recordings.map((recording) => toClip(puppet, recording));
  for (const finish of puppet.afterwards) finish(animations);
  return { scene, animations, bones };
}

/** Gives the skin of these bones, and of all below them, to their parents, and takes the bones away. */
export const withoutBones =
  (pattern: RegExp): Habit =>
  ({ scene, bones, recordings }) => {
    const tops = Object.keys(bones).filter((name) => pattern.test(name));
    const heirs = new Map(
      tops.flatMap((top) => nodesIn(bones[top]).map((bone) => [bone, bones[top].parent!])),
    );
    for (const mesh of nodesIn(scene, 'isSkinnedMesh') as SkinnedMesh[]) {
      const { bones: old, boneInverses } = mesh.skeleton;
      const kept = old.map((bone) => (heirs.get(bone) ?? bone) as Bone);
      mesh.skeleton = new Skeleton(
        kept,
        kept.map((bone) => boneInverses[old.indexOf(bone)]),
      );
    }
    for (const top of tops) bones[top].removeFromParent();
    for (const name of Object.keys(bones)) if (heirs.has(bones[name])) delete bones[name];
    for (const { frames } of recordings)
      for (const frame of frames) heirs.forEach((_, bone) => frame.delete(bone));
  };

export const called =
  (name: string): Habit =>
  ({ recordings }) =>
    void (recordings[0].name = name);

/** Takes the travel out of clips whose root carries it. */
export const inPlace: Habit = ({ recordings, bones }) => {
  for (const frame of recordings.flatMap(({ frames }) => frames)) {
    const back = frame.get(bones.Root)!.clone().invert();
    frame.forEach((matrix) => matrix.premultiply(back));
  }
};
