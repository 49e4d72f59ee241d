import type { Object3D } from 'three';
import { ModelRoot } from './model-root.js';

const excluded = /* @__PURE__ */ new WeakSet<Object3D>();

/** Has `addLevel` and `loadCharacter` pass over a node and all in it, as they pass over spawned characters. */
export function excludeFromScenery(node: Object3D): void {
  excluded.add(node);
}

/** As `traverse`, but passes over spawned characters, what they carry, and crowds. */
export function traverseScenery(node: Object3D, visit: (node: Object3D) => void): void {
  if (excluded.has(node) || (node instanceof ModelRoot && !node.isCopy)) return;
  visit(node);
  for (const child of node.children) traverseScenery(child, visit);
}
