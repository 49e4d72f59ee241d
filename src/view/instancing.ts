import type { Color, Mesh, Object3D, Sphere } from 'three';
import { Block } from '../animation/kernel/block.js';
import type { Rig } from '../animation/rig/rig.js';

/** A mesh of a model, which is skinned or moves with one joint. */
export interface ModelPart {
  /** The asset's own mesh. Changes to it are meant to show on every character. */
  readonly source: Mesh;
  /** If not, it moves with the nearest joint above it. */
  readonly isSkinned: boolean;
  /** Whether its skin matrices mirror it, so that its faces wind the other way. */
  readonly isSkinMirrored?: boolean;
  /** Among a character's matrices: the first of its skin, or that of its joint. */
  readonly firstMatrix: number;
}

/** What there is to draw in a model or an outfit. All the characters that have it share one. */
export interface ModelLayout {
  /** The joints that move it. */
  readonly rig: Rig;
  /** Its meshes. */
  readonly parts: readonly ModelPart[];
  /** How many matrices one character needs for them all. They end in model space. */
  readonly matrixCount: number;
}

/** Memory that poses are written to with no copy. */
export interface MatrixBuffer {
  /** Its values. Read it afresh each time, since the array is replaced when memory grows. */
  readonly floats: Float32Array;
  /** Gives the memory back at once. */
  free(): void;
}

/** Makes room for this many floats, at 16 for a matrix. */
export function createMatrixBuffer(floats: number): MatrixBuffer {
  return new Block(floats);
}

/** One `instanced` character's model, or an outfit that it wears. */
export interface Instance {
  /** The top of the model. Its world matrix places the instance. */
  readonly model: Object3D;
  /** Whether the user has hidden `model`. */
  readonly isHidden: boolean;
  /** Multiplies its colours. */
  readonly tint: Color | undefined;
  /** Whether it has meshes of its own, which the user may have hidden or changed. */
  readonly hasOwnMeshes: boolean;
  /** For its group to use as it likes. */
  slot: number;
  /** Once it has meshes of its own: whether this part is visible and like the asset's, so that the group draws it. */
  sharesPart(part: number): boolean;
  /** Gives it meshes of its own, which draw whatever its group cannot. */
  build(): void;
  /** Whether its bounds in world space pass the test. It is posed first, if it may be seen and its pose is too old. */
  isInSight(test: (bounds: Sphere) => boolean): boolean;
  /** Only within `InstanceGroup.takePose`: writes its matrices to the buffer, from that matrix on. */
  writeMatrices(buffer: MatrixBuffer, firstMatrix: number): void;
}

/** Draws the instances of one layout together. It is dropped once its last one has been removed. */
export interface InstanceGroup {
  /**
   * True lets `writeMatrices` finish later, so that many instances are posed in one call. The buffer must then not be
   * read or replaced within `takePose` once a frame's first instance has been written to it. Default false.
   */
  readonly takesPosesLate?: boolean;
  /** An instance has joined. */
  add(instance: Instance): void;
  /** An instance has left. */
  remove(instance: Instance): void;
  /** Called once a frame, after poses are made. */
  update(): void;
  /** An instance has a new pose. Call its `writeMatrices`. */
  takePose(instance: Instance): void;
  /** Copies `count` of an instance's matrices to `out`, for a mesh of its own or a ray. */
  readMatrices(instance: Instance, firstMatrix: number, count: number, out: Float32Array): void;
  /** Whether it can draw the instance where that is now. */
  holds(instance: Instance): boolean;
  /** Whether it can draw this part at all. */
  canDraw(part: number): boolean;
}

/** Makes the group for a layout. `scene` is the simulation's, if it has one. */
export type Instancer = (layout: ModelLayout, scene: Object3D | undefined) => InstanceGroup;
