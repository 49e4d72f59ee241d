import type { JointEdits } from '../compat/rapier-joint-edits.js';
import type { Context } from '../core/context.js';
import type { IdentityRegistry } from './identity-registry.js';
import type { LevelShapes } from './level-shapes.js';
import type { OpenWindows } from './open-windows.js';

/** A simulation's insides, and what its snapshots remember of it. */
export interface Host {
  readonly context: Context;
  readonly jointEdits: JointEdits;
  readonly registry: IdentityRegistry;
  readonly levelShapes: LevelShapes;
  readonly openWindows: OpenWindows;
}
