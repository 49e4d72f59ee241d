// Spawns the generated avatar, and runs @pixiv/three-vrm beside it as the oracle.
import { VRMLoaderPlugin, type VRM } from '@pixiv/three-vrm';
import { loadCharacter, type LoadCharacterOptions } from 'surefoot';
import { DataTexture, MathUtils, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { MORPHS } from './avatar-body.js';
import { BODY_BONES } from './avatar-files.js';
import { onFloor } from './stage.js';

export const SWINGING = ['Hair2', 'Hair3', 'Hair4', 'HairEnd', 'Tail2', 'Tail3', 'Jewel'];

/** The figure has no clips, and is not to say so. Its other warnings are in `warnings`. */
export const loadAvatar = (source, options: LoadCharacterOptions = {}) =>
  loadCharacter(source, { name: 'boxy.vrm', onWarning() {}, ...options });

export async function spawnAvatar(source, loading: LoadCharacterOptions = {}, spawning = {}) {
  const sim = await onFloor();
  const errors: unknown[] = [];
  sim.on('error', ({ error }) => errors.push(error));
  const character = source.rig ? source : await loadAvatar(source, loading);
  return { sim, character, errors, hero: sim.spawn({ character, ...spawning }) };
}

export const nodeOf = (hero, name: string) => hero.object3d.getObjectByName(name);
export const placeOf = (hero, name: string): Vector3 => nodeOf(hero, name).getWorldPosition(new Vector3());

/** Where a node is in the space of another. */
export const placeIn = (hero, name: string, space: string): Vector3 => {
  const place = placeOf(hero, name);
  nodeOf(hero, space).updateWorldMatrix(true, false);
  return nodeOf(hero, space).worldToLocal(place);
};

/** Parses a file with stock three. Node decodes no images, so the skin is given a texture here. */
export function parseStock(bytes: ArrayBuffer, loader = new GLTFLoader()) {
  const map = new DataTexture();
  map.offset.set(0.1, 0);
  const extendMaterialParams = async (index: number, params) => void (index === 1 && (params.map = map));
  return loader.register(() => ({ name: 'skin', extendMaterialParams })).parseAsync(bytes, '');
}

export async function loadOracle(bytes: ArrayBuffer) {
  const loader = new GLTFLoader().register(
    (parser) => new VRMLoaderPlugin(parser, { autoUpdateHumanBones: false }),
  );
  const vrm: VRM = (await parseStock(bytes, loader)).userData.vrm;
  const node = (name: string) => vrm.scene.getObjectByName(name)!;
  return {
    vrm,
    node,
    placeOf: (name: string) => node(name).getWorldPosition(new Vector3()),
    /** Gives its body, and nothing else, the pose that ours is drawn in. */
    copyBody(hero) {
      const root = nodeOf(hero, 'Root');
      root.updateWorldMatrix(true, false);
      root.matrixWorld.decompose(vrm.scene.position, vrm.scene.quaternion, vrm.scene.scale);
      for (const name of BODY_BONES) {
        node(name).position.copy(nodeOf(hero, name).position);
        node(name).quaternion.copy(nodeOf(hero, name).quaternion);
      }
      vrm.scene.updateMatrixWorld(true);
    },
  };
}

/** Runs, turns, jumps and stops, with the trunk and the arms swaying, as a function of the simulation's time alone. */
export function romp(sim, hero) {
  sim.addSystem('control', () => {
    const time = sim.tick * sim.dt;
    hero.control.move
      .set(Math.sin(2 * time), 0, Math.cos(2 * time))
      .multiplyScalar(time > 0.1 && time % 2 < 1.2 ? 1 : 0);
    hero.control.jump = sim.tick % 150 === 40;
  });
  sim.addPoseStep(hero, (pose) => {
    const time = (sim.tick + pose.alpha) * sim.dt;
    ['Hips', 'Spine', 'Head', 'LeftUpperArm', 'LeftHand', 'RightUpperArm'].forEach((name, at) => {
      const [x, y, z] = [5, 3, 4].map((rate) => (at < 3 ? 0.15 : 0.6) * Math.sin(rate * time + at));
      pose.setLocalRotation(name, { x, y, z, w: 1 });
    });
  });
}

/** Frame by frame at 60 a second: the farthest that any swinging node is from the oracle's, and that it swings. */
export function compareSprings(sim, hero, oracle, frames: number) {
  let [gap, swing] = [0, 0];
  const rest = oracle.node('Head').worldToLocal(oracle.placeOf('HairEnd'));
  for (let frame = 0; frame < frames; frame++) {
    sim.update(1 / 60);
    oracle.copyBody(hero);
    if (frame === 0) oracle.vrm.springBoneManager.reset();
    oracle.vrm.update(1 / 60);
    for (const name of SWINGING) gap = Math.max(gap, placeOf(hero, name).distanceTo(oracle.placeOf(name)));
    swing = Math.max(swing, placeIn(hero, 'HairEnd', 'Head').distanceTo(rest));
  }
  return { gap, swing };
}

export const skinOf = (model) => model.getObjectByName('Face').children[0];
export const morphOf = (hero, name: string) =>
  skinOf(hero.object3d).morphTargetInfluences[MORPHS.indexOf(name)];

/** To the character's left and down, in degrees, for the right eye, which rests unturned. */
export function eyeAngles(hero) {
  const { x, y, z } = new Vector3(0, 0, 1).applyQuaternion(nodeOf(hero, 'RightEye').quaternion);
  return [Math.atan2(x, z), -Math.asin(y)].map(MathUtils.radToDeg);
}
