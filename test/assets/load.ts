import { readFileSync } from 'node:fs';
import { AnimationMixer, LoopOnce, type AnimationClip, type Object3D } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

export const bytes = new Uint8Array(readFileSync(new URL('../../assets/mannequin.glb', import.meta.url)));

/** The committed file, as plain three.js loads it. */
export async function load() {
  const { scene, animations } = await new GLTFLoader().parseAsync(bytes.buffer, '');
  const clip = (name: string) => animations.find((candidate) => candidate.name === name)!;
  return { scene, animations, clip };
}

/** Poses the model at even steps from a clip's start to its end, and collects what `read` sees. */
export function play<T>(model: Object3D, clip: AnimationClip, steps: number, read: () => T) {
  const mixer = new AnimationMixer(model);
  const action = mixer.clipAction(clip).setLoop(LoopOnce, 1).play();
  action.paused = true;
  const seen = Array.from({ length: steps + 1 }, (_, step) => {
    action.time = (step / steps) * clip.duration;
    mixer.update(0);
    model.updateMatrixWorld();
    return read();
  });
  action.stop();
  model.updateMatrixWorld();
  return seen;
}
