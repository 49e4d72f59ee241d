import { Group, type Object3D } from 'three';
import type { Capsule, Entity, Simulation } from '../index.js';
import { Lines } from './lines.js';
import { drawJoints, drawLimbs } from './ragdoll-shapes.js';
import { RootPath } from './root-path.js';
import { drawCapsule, drawColliders, drawContacts, drawGroundNormal, drawSkeleton } from './shapes.js';

/** What is drawn. Each is on by default, and can change at run time. */
export interface Overlays {
  /** Green on the ground and yellow in the air. */
  capsule: boolean;
  /** Red: the walls, ceilings and bodies that stopped it on the last tick. */
  contacts: boolean;
  /** Blue. */
  groundNormal: boolean;
  /** The bones as they are drawn. */
  skeleton: boolean;
  /** The last three seconds: magenta as root motion asked, and cyan as it went. */
  rootPath: boolean;
  /** Every collider, as Rapier draws it. This is slow in a large level. */
  colliders: boolean;
  /** A ragdoll's colliders, seen through its skin: blue at full strength, and orange when limp. */
  limbs: boolean;
  /** A ragdoll's joints, each with its axes. */
  joints: boolean;
  /** Whether characters other than the selected one are drawn too. */
  otherCharacters: boolean;
}

export const ALL_OVERLAYS: Readonly<Overlays> = {
  capsule: true,
  contacts: true,
  groundNormal: true,
  skeleton: true,
  rootPath: true,
  colliders: true,
  limbs: true,
  joints: true,
  otherCharacters: true,
};

const PATH_SECONDS = 3;

/** Draws the overlays into a scene on every frame. Returns what takes them out again. */
export function addOverlay(
  sim: Simulation,
  scene: Object3D,
  overlays: Overlays,
  getSelected: () => Entity | undefined,
): () => void {
  const characterLines = new Lines('characters', false);
  const colliderLines = new Lines('colliders', true);
  const group = new Group().add(colliderLines, characterLines);
  group.name = 'surefoot-debug';
  // The lines are in world space, wherever the scene stands.
  group.matrixWorldAutoUpdate = false;
  scene.add(group);

  const characters = sim.world.with('controller', 'control', 'transform');
  const paths = new WeakMap<Entity, RootPath>();
  const pathOf = (entity: Capsule): RootPath => {
    if (!paths.has(entity)) paths.set(entity, new RootPath(entity, Math.ceil(PATH_SECONDS / sim.dt)));
    return paths.get(entity)!;
  };
  let collidersTick = -1;

  const draw = (): void => {
    characterLines.begin();
    for (const entity of characters) {
      if (!overlays.otherCharacters && entity !== getSelected()) continue;
      if (overlays.rootPath) pathOf(entity).draw(characterLines);
      if (overlays.capsule) drawCapsule(characterLines, entity);
      if (overlays.skeleton && entity.object3d) drawSkeleton(characterLines, entity.object3d);
      if (overlays.groundNormal) drawGroundNormal(characterLines, entity.controller);
      if (overlays.contacts) drawContacts(characterLines, entity.controller);
      if (!entity.ragdoll) continue;
      if (overlays.limbs) drawLimbs(characterLines, entity.ragdoll);
      if (overlays.joints) drawJoints(characterLines, entity.ragdoll, entity.controller.settings.height);
    }
    characterLines.finish();

    const tick = overlays.colliders ? sim.tick : -1;
    if (tick === collidersTick) return;
    collidersTick = tick;
    colliderLines.begin();
    if (overlays.colliders) drawColliders(colliderLines, sim.physics);
    colliderLines.finish();
  };
  const removers = [
    sim.addSystem('rootMotion', (dt) => characters.entities.forEach((one) => pathOf(one).noteRequest(dt))),
    sim.addSystem('afterPhysics', () => characters.entities.forEach((one) => paths.get(one)?.noteResult())),
    sim.addSystem('frame', draw),
  ];
  return () => {
    for (const remove of removers) remove();
    group.removeFromParent();
    characterLines.free();
    colliderLines.free();
  };
}
