import type { Mesh } from 'three';
import type { MaterialBind } from './bound-material.js';
import type { GazeDefinition } from './gaze.js';
import type { MorphBind } from './mesh-writers.js';

/** The expressions that run by themselves, which others may hold back. `override` is the file's name for that. */
export const GROUPS: readonly { override: string; names: readonly string[] }[] = [
  { override: 'overrideBlink', names: ['blink', 'blinkLeft', 'blinkRight'] },
  { override: 'overrideLookAt', names: ['lookLeft', 'lookRight', 'lookDown', 'lookUp'] },
  { override: 'overrideMouth', names: ['aa', 'ih', 'ou', 'ee', 'oh'] },
];
export const [BLINK, LOOK_AT, MOUTH] = [0, 1, 2];
export const MOODS = ['happy', 'angry', 'sad', 'relaxed', 'surprised', 'neutral'];

export interface Expression {
  readonly name: string;
  /** It is all on or all off. */
  readonly isBinary: boolean;
  /** What it does to each of the `GROUPS` while it shows. */
  readonly overrides: readonly ('none' | 'block' | 'blend')[];
  /** The one of the `GROUPS` that it is in, or -1. */
  readonly group: number;
}

/** The face of an asset. Binds are listed by the asset's mesh that they change. */
export interface FaceDefinition {
  readonly expressions: readonly Expression[];
  readonly morphs: ReadonlyMap<Mesh, readonly MorphBind[]>;
  readonly materials: ReadonlyMap<Mesh, readonly MaterialBind[]>;
  readonly gaze: GazeDefinition | undefined;
}
