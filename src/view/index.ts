export type { CharacterView } from './character-view.js';
export {
  createMatrixBuffer,
  type Instance,
  type InstanceGroup,
  type Instancer,
  type MatrixBuffer,
  type ModelLayout,
  type ModelPart,
} from './instancing.js';
export { findJointOffset } from './model-plan.js';
export { excludeFromScenery } from './scenery.js';
export type { BoundMesh } from './skin.js';
