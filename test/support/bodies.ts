import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { loadCharacter, type CharacterAsset } from 'surefoot';
import { Object3D, Vector3 } from 'three';
import { corpusPath, hasCorpus, QUATERNIUS } from './corpus.js';
import { onFloor, sharedMannequin } from './stage.js';

export interface Body {
  name: string;
  load: () => Promise<CharacterAsset>;
  /** A file of the corpus, or else the mannequin's. */
  file?: string;
  walk: string;
}

function fromCorpus(name: string, file: string, walk: string): Body {
  let loaded: Promise<CharacterAsset> | undefined;
  const load = async () => loadCharacter(corpusPath(file), { borrow: await sharedMannequin() });
  return { name, file, walk, load: () => (loaded ??= load()) };
}

export const MANNEQUIN: Body = { name: 'the mannequin', load: sharedMannequin, walk: 'Walk' };

/** Other builds, which borrow the mannequin's clips. The knight's legs are a sixth of his height. */
export const CORPUS_BODIES: Body[] = hasCorpus
  ? [
      fromCorpus("Quaternius's character", QUATERNIUS, 'Walk_Loop'),
      fromCorpus('the knight', 'kaykit-knight.glb', 'Walking_A'),
    ]
  : [];

/** A humanoid's bone in the linked object, by its VRM name. */
export const bone = (hero, name: string) => hero.object3d.getObjectByName(hero.character.humanoid[name]);

/** Where that bone is drawn. */
export const drawn = (hero, name: string): Vector3 => bone(hero, name).getWorldPosition(new Vector3());

export function frames(sim, count: number, eachFrame?: (frame: number) => void, fps = 60) {
  for (let frame = 0; frame < count; frame++) {
    sim.update(1 / fps);
    eachFrame?.(frame);
  }
}

/** A body that has settled on a floor, among `solids`. With `still`, its pose is constant. */
export async function spawnBody(body: Body, { still = false, solids = [], ...options } = {}) {
  const sim = await onFloor();
  for (const solid of solids) sim.addLevel(solid);
  const hero = sim.spawn({ character: await body.load(), ...options });
  frames(sim, 2);
  if (still) hero.animator.pause();
  frames(sim, 2);
  return { sim, hero };
}

/** A kinematic box that is where `path` says at each time: `[x, y, z, yaw]`. Returns its object, as it is drawn. */
export function movingBox(sim, size: number[], path: (time: number) => number[]) {
  const body = sim.physics.createRigidBody(
    RigidBodyDesc.kinematicPositionBased().setTranslation(...path(0).slice(0, 3)),
  );
  sim.physics.createCollider(ColliderDesc.cuboid(...size.map((side) => side / 2)), body);
  let time = 0;
  sim.addSystem('beforePhysics', (dt) => {
    const [x, y, z, yaw = 0] = path((time += dt));
    body.setNextKinematicTranslation({ x, y, z });
    body.setNextKinematicRotation({ x: 0, y: Math.sin(yaw / 2), z: 0, w: Math.cos(yaw / 2) });
  });
  return sim.follow(new Object3D(), body).object3d;
}

/** Where the tick has the character face, in degrees to the left of +Z. */
export function headingOf({ transform }) {
  const { x, z } = new Vector3(0, 0, 1).applyQuaternion(transform.rotation);
  return (Math.atan2(x, z) * 180) / Math.PI;
}
