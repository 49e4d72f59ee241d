// Stock three.js animation, as its own examples set it up.
import {
  AnimationMixer,
  NormalAnimationBlendMode,
  Vector3,
  type AnimationClip,
  type Object3D,
  type SkinnedMesh,
} from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';

export type Playing = [clip: AnimationClip, weight: number][];

export function cloneWithMixer(source: Object3D, playing: Playing) {
  const model = clone(source);
  // One skeleton for all of a character's meshes, as the loader made it. Cloning gives each its own.
  const meshes = model.getObjectsByProperty('isSkinnedMesh', true) as SkinnedMesh[];
  for (const mesh of meshes) mesh.skeleton = meshes[0].skeleton;
  const mixer = new AnimationMixer(model);
  const actions = playing.map(([clip, weight]) => mixer.clipAction(clip).setEffectiveWeight(weight).play());
  return { model, mixer, actions };
}

/** Drops the tracks that only ever hold the rest pose, or in an additive clip, nothing. */
export function pruneConstantTracks(model: Object3D, playing: Playing) {
  const isIdle = (clip: AnimationClip, { name, values }) => {
    const [joint, property] = name.split('.');
    const nothing = property === 'quaternion' ? [0, 0, 0, 1] : [0, 0, 0];
    const isPlain = clip.blendMode === NormalAnimationBlendMode;
    const rest = isPlain ? model.getObjectByName(joint)![property].toArray() : nothing;
    return values.every((value, at) => Math.abs(value - rest[at % rest.length]) < 1e-5);
  };
  const needed = new Set(
    playing.flatMap(([clip]) => clip.tracks.filter((track) => !isIdle(clip, track)).map(({ name }) => name)),
  );
  for (const [clip] of playing) clip.tracks = clip.tracks.filter(({ name }) => needed.has(name));
}

/** What a renderer does to a scene before it draws. */
export function beforeDrawing(scene: Object3D) {
  const meshes: SkinnedMesh[] = [];
  scene.traverseVisible((node) => 'isSkinnedMesh' in node && meshes.push(node as SkinnedMesh));
  const skeletons = [...new Set(meshes.map(({ skeleton }) => skeleton))];
  return function updateMatrices() {
    scene.updateMatrixWorld();
    for (let index = 0; index < skeletons.length; index++) skeletons[index].update();
  };
}

/** Ours works out where a helmet or a sword is only when a renderer asks, as this does. */
export function askingForRigidMeshes(scene: Object3D) {
  const meshes: Object3D[] = [];
  scene.traverseVisible((node) => node.type === 'Mesh' && meshes.push(node));
  const seen = new Float64Array(1);
  return function placeRigidMeshes() {
    for (let index = 0; index < meshes.length; index++) seen[0] = meshes[index].matrixWorld.elements[12];
  };
}

/** The farthest that the skins of two copies of a model are apart, each in its own frame, in metres. */
export function skinGap(first: Object3D, second: Object3D) {
  const [ours, theirs] = [first, second].map((model) => {
    model.updateMatrixWorld(true);
    return (model.getObjectsByProperty('isSkinnedMesh', true) as SkinnedMesh[]).flatMap((mesh) =>
      Array.from({ length: Math.floor(mesh.geometry.attributes.position.count / 20) }, (_, at) =>
        model.worldToLocal(mesh.localToWorld(mesh.getVertexPosition(at * 20, new Vector3()))),
      ),
    );
  });
  return ours.length === theirs.length
    ? Math.max(...ours.map((point, at) => point.distanceTo(theirs[at])))
    : NaN;
}
