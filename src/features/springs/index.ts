export { swing, type Swing, type SwingCollider, type SwingOptions } from './swing.js';
export type { SwingSettings } from './settings.js';

// For other features to build on.
export type { Contact, Spring, SpringCollider } from './definition.js';
export { sortByDependency } from './dependency-order.js';
export { modelNodeOf, restMatrixOf, type ModelNode } from './model-node.js';
export { Springs } from './springs.js';
