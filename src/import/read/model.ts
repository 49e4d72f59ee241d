import type { Object3D } from 'three';
import type { ClipSource } from '../../animation/clip/clip-source.js';
import type { Rig } from '../../animation/rig/rig.js';
import type { Axis } from '../body/axes.js';
import type { BoneNodes } from '../body/humanoid.js';
import type { Vrm } from '../vrm.js';

/** What three's loaders give. */
export interface LoadedModel {
  /** The model, which is copied and not changed. */
  scene: Object3D;
  /** Its clips. Default: the scene's own `animations`. */
  animations?: readonly ClipSource[];
}

/** `glTF` stands for GLB, VRM and VRMA too. */
export type FileFormat = 'glTF' | 'FBX' | 'BVH';

/** A file's content, with what it says of itself. The scene is ours to change, and the clips are not. */
export interface Parsed extends LoadedModel {
  /** The length of one of its units, in metres. */
  unit?: number;
  facing?: Axis;
  bones?: BoneNodes;
  /** Reads the rest of a VRM, once it has a rig. `scale` is the length of one of its units, in metres. */
  readAvatar?: (
    rig: Rig,
    scale: number,
    warn: (message: string) => void,
  ) => Promise<{ vrm?: Vrm; equip(sim: object, entity: object): void }>;
}

export interface Model extends Parsed {
  /** What messages call it. */
  name: string;
  /** The name of its file, if it has one. */
  file?: string;
  format?: FileFormat;
}

/** What a parser needs besides the bytes. */
export interface ParseContext {
  wantsTextures: boolean;
  dracoPath?: string;
  ktx2Path?: string;
  /** The message is put after the file's name. */
  warn(message: string): void;
  /** Lets other tasks run, if this one has gone on for long. */
  pause(): Promise<void>;
  /** Reads a file that this one refers to. */
  readBeside(reference: string): Promise<ArrayBuffer>;
  missingTexture(reference: string): void;
  /** Where no image can be shown, reports a texture's file if it is missing, and otherwise leaves it out. */
  skipTexture(reference: string): Promise<void>;
}
