import type { World } from '@dimforge/rapier3d-compat';
import { editCountOf, slotOf } from '../../compat/rapier-edits.js';
import type { Surface } from '../geometry/surface.js';
import type { SurfaceReader } from '../geometry/surfaces.js';

/** A body's move reaches its colliders in Rapier's next step. That is surely over once this many have ended. */
const STEPS_TO_SETTLE = 2;

/** Reads a fixed collider again only after it has been edited. */
export class StillScenery implements SurfaceReader {
  private steps = 0;
  /** Rapier may move the links of a multibody by itself, whatever their type. */
  private hasMultibodies = false;

  constructor(private readonly physics: World) {}

  noteStep(): void {
    this.steps++;
    this.hasMultibodies = this.physics.multibodyJoints.len() > 0;
  }

  read(surface: Surface): void {
    const { physics } = this;
    const { edits, colliderSlot, bodySlot } = surface;
    const isUnedited = edits >= 0 && edits === editCountOf(physics, colliderSlot, bodySlot);
    if (isUnedited && surface.settlesAt < 0 && !(this.hasMultibodies && bodySlot >= 0)) return;
    surface.refresh(physics);
    if (!surface.fixed || surface.shape.unbounded) surface.edits = -1;
    else if (!isUnedited) {
      surface.colliderSlot = slotOf(surface.collider.handle);
      surface.bodySlot = surface.body ? slotOf(surface.body.handle) : -1;
      surface.edits = editCountOf(physics, surface.colliderSlot, surface.bodySlot);
      surface.settlesAt = this.steps + STEPS_TO_SETTLE;
    } else if (this.steps >= surface.settlesAt) surface.settlesAt = -1;
  }
}
