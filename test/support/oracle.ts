import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { AnimationMixer, LoopOnce, Vector3, type AnimationClip, type Object3D } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

/** Loads a glTF with stock three alone, leaving its textures out. */
export function loadStock(path: string) {
  const read = (file: string) => new Uint8Array(readFileSync(file)).buffer;
  const loader = new GLTFLoader().register((parser) => {
    const embedded = parser.loadBuffer.bind(parser);
    parser.loadBuffer = async (index) => {
      const { uri } = parser.json.buffers[index];
      if (!uri) return embedded(index);
      return uri.startsWith('data:') ? (await fetch(uri)).arrayBuffer() : read(join(dirname(path), uri));
    };
    return { name: 'no textures', loadTexture: async () => null };
  });
  return loader.parseAsync(read(path), '');
}

/** Poses a model with three's AnimationMixer, gives it to `read`, and puts it back. */
export function withMixer<Result>(
  model: Object3D,
  playing: [clip: AnimationClip, time: number, weight?: number][],
  read: () => Result,
) {
  const mixer = new AnimationMixer(model);
  for (const [clip, time, weight = 1] of playing) {
    const action = mixer.clipAction(clip).setLoop(LoopOnce, 1).play();
    Object.assign(action, { time, weight, clampWhenFinished: true });
  }
  // An action that never moves would not set up how smooth keys end.
  mixer.update(1e-12);
  model.updateMatrixWorld(true);
  const result = read();
  mixer.stopAllAction();
  return result;
}

export const positionsOf = (model: Object3D, names: readonly string[]) =>
  names.map((name) => model.getObjectByName(name)!.getWorldPosition(new Vector3()));

export const farthest = (a: Vector3[], b: Vector3[]) =>
  Math.max(...a.map((point, index) => point.distanceTo(b[index])));

export function boneNames(model: Object3D) {
  const names: string[] = [];
  model.traverse((node) => 'isBone' in node && names.push(node.name));
  return names;
}
