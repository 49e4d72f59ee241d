/**
 * A simulation with no feature installed, the character loader, and all that a plug-in may use.
 *
 * @module surefoot/core
 */

export * from '../animation/index.js';
export * from '../character/index.js';
export { checkFlag } from '../animation/playback/playback-options.js';
export { checkClipTime } from '../animation/clip/markers.js';
export {
  checkNumber,
  checkQuaternion,
  checkVector,
  describe as describeValue,
  isFiniteVector,
} from '../common/checks.js';
export { checksumOf } from '../common/hash.js';
export { printable } from '../common/printable.js';
export {
  isSameSaved,
  loadFields,
  saveFields,
  saveVector,
  toSaved,
  type FieldNames,
  type Saved,
  type SavedFields,
} from '../common/saved.js';
export { checkOptionNames, unknownName } from '../common/unknown-name.js';
export * from '../import/index.js';
export * from '../replication/index.js';
export { accelerator } from './accelerator/plugin.js';
export { snapshots } from '../snapshot/index.js';
export * from '../view/index.js';
export type { AnimateOptions } from './animate.js';
export { checkCapsule, checkCharacter, type AnySimulation, type Subject } from './check-character.js';
export type { Animated, Capsule, Character, Entity, Follow, Remote } from './components.js';
export { createSimulation } from './create-simulation.js';
export { defaultGraphOf, isDefaultGraph } from './default-graphs.js';
export { defaultGraphWith, type GraphVariant } from './default-variants.js';
export type { PluginEvents, SimulationEvents } from './events.js';
export type { Follower } from './follow.js';
export type { LevelOfDetail } from './level-of-detail.js';
export { collectTriangles } from './level/collect-triangles.js';
export type { TriangleBatch } from './level/triangle-soup.js';
export type { Level, LevelOptions } from './level/levels.js';
export { loadVector } from './load-vector.js';
export { MODE_LAYER, type ActiveMode, type Mode, type ModeAnimation } from './modes.js';
export { setMovementParameters } from './movement-parameters.js';
export { placeObject } from './place-object.js';
export type { App, ComponentHooks, EventDetails, EventHooks, Plugin, SystemOptions } from './plugin.js';
export type { RaycastHit, RaycastOptions, RayQuery } from './raycast.js';
export type { LoadRefs, SaveKind, SaveRefs } from './refs.js';
export type { Stage } from './schedule.js';
export type { SetCharacterOptions } from './set-character.js';
export type { Simulation, SimulationOptions, StepCharacterOptions } from './simulation.js';
export { resolveSettings, type SpawnOptions } from './spawn.js';
export type { LoadResult, SavedGame, SnapshotOptions } from './store.js';
export type { RapierModule } from '../compat/rapier-copy.js';
