import type { World } from '@dimforge/rapier3d-compat';
import { loadFields, saveFields, type SavedFields } from '../../common/saved.js';
import { matchBody } from '../body.js';
import type { ControllerWorld } from '../controller-world.js';
import { Controller } from '../controller.js';
import { createSettings } from '../settings.js';
import { Load, type Loads } from '../solver/weight.js';
import { loadController, saveController, type SavedHandles } from './fields.js';
import { reconnect } from './reconnect.js';

const LOAD_FIELDS = ['force', 'torque', 'ownForce', 'ownTorque'];

function saveLoads({ loads, count }: Loads): SavedFields[] {
  return loads.slice(0, count).map((load) => ({ body: load.body.handle, ...saveFields(load, LOAD_FIELDS) }));
}

function loadLoads(list: Loads, saved: readonly SavedFields[], physics: World): void {
  list.count = list.loads.length = 0;
  for (const fields of saved) {
    const load = new Load();
    load.body = physics.getRigidBody(fields.body as number);
    loadFields(load, LOAD_FIELDS, fields);
    if (load.body?.handle === fields.body) list.loads[list.count++] = load;
  }
}

/** The state of every controller in `list()`, to be kept beside a snapshot of Rapier from the same moment. */
export function saveControllers(world: ControllerWorld): SavedFields {
  return {
    created: world.created,
    steppedColliders: world.solver.surfaces.steppedCount,
    loads: saveLoads(world.solver.loads),
    controllers: world.list().map(saveController),
  };
}

/**
 * Undoes `saveControllers`, once the Rapier world holds the snapshot from the same moment. It never writes to Rapier,
 * and raises no event.
 *
 * @param reuse For each place in the `list()` that was saved, the controller to load into, removed since or not.
 * Where there is none, a new one is made. Point its `transform` and `control` at the entity's first.
 * @returns The new `list()`. Any other controller now counts as removed.
 */
export function loadControllers(
  world: ControllerWorld,
  saved: SavedFields,
  reuse: readonly (Controller | undefined)[] = [],
): Controller[] {
  const { physics, solver } = world;
  for (const controller of world.list()) {
    controller.state.removed = true;
    solver.surfaces.removeCharacter(controller);
  }
  solver.surfaces.expireAfterRestore();
  solver.surfaces.steppedCount = (saved.steppedColliders ?? -1) as number;
  loadLoads(solver.loads, saved.loads as SavedFields[], physics);
  world.created = saved.created as number;
  world.controllers = (saved.controllers as SavedFields[]).map((fields, index) => {
    const controller = reuse[index] ?? new Controller(world, createSettings());
    const { body, collider } = fields as unknown as SavedHandles;
    loadController(controller, fields);
    controller.state.removed = false;
    controller.body = physics.getRigidBody(body);
    controller.collider = physics.getCollider(collider);
    solver.surfaces.addCharacter(controller);
    return controller;
  });
  return world.list();
}

/**
 * Loads one controller in a Rapier world that was not restored. The state may come from another simulation, so the
 * ground, contacts and sensors are found by where they are. If a field is missing, it throws and changes nothing.
 */
export function loadControllerAlone(controller: Controller, saved: SavedFields): void {
  const { world } = controller;
  const { surfaces, probe } = world.solver;
  controller.checkAlive('load');
  // A trial run, so that what does not fit throws before anything has changed.
  loadController(new Controller(world, createSettings()), saved);
  loadController(controller, saved);
  matchBody(controller);
  surfaces.characters.update(controller);
  surfaces.expire();
  if (surfaces.treeIsBehind) surfaces.survey();
  probe.begin(controller);
  reconnect(probe);
}
