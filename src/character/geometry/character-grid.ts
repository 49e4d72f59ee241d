import { Box3, Vector3 } from 'three';
import type { Controller } from '../controller.js';
import { isLong, placeHull } from '../hull.js';
import { BoxGrid } from './box-grid.js';
import { boundCapsule } from './capsule-bounds.js';
import { Surface } from './surface.js';

const bounds = new Box3();
const hullBounds = new Box3();
const ends = [new Vector3(), new Vector3()];

function boundsOf({ state, up }: Controller): Box3 {
  boundCapsule(state.position, up, state.radius, state.height, bounds);
  if (!isLong(state)) return bounds;
  placeHull(state, state.position, state.rotation, ends[0], ends[1]);
  return bounds.union(hullBounds.setFromPoints(ends).expandByScalar(state.radius));
}

/** Where the characters are at this very moment. Rapier has them only where its last step left them. */
export class CharacterGrid {
  readonly grid = new BoxGrid<Surface>();

  add(controller: Controller): Surface {
    const surface = (controller.surface = new Surface(controller.collider, controller));
    surface.gridId = this.grid.add(surface, boundsOf(controller));
    this.update(controller);
    return surface;
  }

  remove({ surface }: Controller): void {
    if (surface.gridId >= 0) this.grid.remove(surface.gridId);
    surface.gridId = -1;
  }

  /** Call whenever a character has moved, or changed in any way that another could feel. */
  update(controller: Controller): void {
    const { surface, state, tuning } = controller;
    if (surface.gridId < 0) return;
    surface.enabled = state.enabled;
    surface.groups = tuning.collisionGroups;
    this.grid.move(surface.gridId, boundsOf(controller));
  }
}
