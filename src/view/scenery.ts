import type { Object3D } from 'three';
import { CrowdNode } from './crowd/crowd.js';
import { ModelRoot } from './model-root.js';

/** As `traverse`, but passes over spawned characters, what they carry, and crowds. */
export function traverseScenery(node: Object3D, visit: (node: Object3D) => void): void {
  if (node instanceof CrowdNode || (node instanceof ModelRoot && !node.isCopy)) return;
  visit(node);
  for (const child of node.children) traverseScenery(child, visit);
}
