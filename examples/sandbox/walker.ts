import { Vector3, type Object3D } from 'three';
import type { Navmesh } from 'surefoot/navigation';
import type { MoveTo } from 'surefoot/traversal';
import type { Sandbox } from './sandbox.js';

/** Up the low stairs and down again, on the floor before any tilt. */
export const PATROL = [new Vector3(3, 0, -2.5), new Vector3(3, 0.9, 4)];

/** The second dummy patrols. It walks over a navmesh, so it finds the stairs again from wherever it is thrown. */
export function addWalker({ sim, dummies }: Sandbox, floor: Object3D, navmesh: Navmesh): void {
  let move: MoveTo | undefined;
  let goal = 1;

  sim.addSystem('control', () => {
    const walker = dummies[1];
    if (walker.lead) return walker.moveTo?.cancel();
    if (walker.moveTo) return;
    // It also turns back when it is stuck, as against a crate or a body.
    if (move && move.outcome !== 'interrupted') goal = 1 - goal;
    move = navmesh.moveTo(walker, floor.localToWorld(PATROL[goal].clone()), { tolerance: 0.3, patience: 3 });
  });
}
