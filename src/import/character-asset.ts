import type { Object3D } from 'three';
import type { ClipSet } from '../animation/clip/clip-set.js';
import type { Clip } from '../animation/clip/clip.js';
import type { ClipRoles } from '../animation/graph/roles.js';
import type { Rig } from '../animation/rig/rig.js';
import type { Axis } from './body/axes.js';
import type { Humanoid } from './body/humanoid.js';
import type { AddClipsOptions, ClipSources } from './options.js';
import type { FileFormat } from './read/model.js';
import type { Vrm } from './vrm.js';

/** Where a clip came from, and what was done to it. */
export interface ClipOrigin {
  /** The name of its file, or of the character that it was borrowed from. */
  readonly file: string;
  /** Its name in that file. */
  readonly originalName: string;
  /** The seconds that were cut from its start: a lead-in, or an opening T-pose. */
  readonly trimmed: number;
  /** Whether it was made for another body. */
  readonly retargeted: boolean;
  /** True if it came from the option `borrow`. */
  readonly borrowed?: boolean;
}

/** How a character's file was read. `scale`, `up`, `facing` and `floor` each have an option of that name. */
export interface CharacterGuesses {
  /** Undefined for a scene that was already loaded. */
  readonly format: FileFormat | undefined;
  /** The length of one unit of the file, in metres. */
  readonly scale: number;
  /** The axis of the file that points up. */
  readonly up: Axis;
  /** The axis of the file that the character faces. */
  readonly facing: Axis;
  /** How high the ground is in the file, in its own units. */
  readonly floor: number;
  /** By clip name. */
  readonly clips: Readonly<Record<string, ClipOrigin>>;
}

/** A loaded character, ready to spawn. Any number of entities, in any number of simulations, share one. */
export interface CharacterAsset {
  /** The name of its file, as errors give it. */
  readonly name: string;
  /** The model that each spawned character gets a copy of. Change its materials here to change them all. */
  readonly scene: Object3D;
  /** Its joints. */
  readonly rig: Rig;
  /** Its clips, by name and by index. Edit them before you spawn. */
  readonly clips: ClipSet;
  /** What each clip does in the default graph. `addClips` replaces the object when a role changes. */
  readonly roles: ClipRoles;
  /** The name of the joint for each VRM bone that it has. Undefined for a body that is no humanoid. */
  readonly humanoid: Readonly<Humanoid> | undefined;
  /** Its licence and what its face can do, if it is a VRM. */
  readonly vrm?: Vrm;
  /** @internal Gives an entity that has begun to show it the components that its file calls for. */
  equip?(sim: object, entity: object): void;
  /** The default size of its capsule, in metres. */
  readonly height: number;
  /** The default radius of its capsule, in metres. */
  readonly radius: number;
  /** How far it reaches ahead of its origin and behind it as it rests, in metres. */
  readonly extent: { readonly front: number; readonly back: number };
  /** How its file was read. */
  readonly guesses: CharacterGuesses;
  /** What may be wrong with it, each with the remedy. */
  readonly warnings: readonly string[];
  /**
   * A digest of its joints, size and clips, by which a snapshot knows it. It is the same wherever the same
   * files are loaded with the same options, and changes when a clip is added, cut or marked.
   */
  readonly fingerprint: string;
  /** Whether `dispose` has been called. */
  readonly disposed: boolean;
  /**
   * Loads more clips, as the `clips` option of `loadCharacter` does, and returns them. Characters that have already
   * spawned can play them. If any of them fails, none is added.
   *
   * @example
   * await character.addClips({ Dance: 'Samba Dancing.fbx' });
   * hero.animator.play('Dance');
   */
  addClips(sources: ClipSources, options?: AddClipsOptions): Promise<Clip[]>;
  /**
   * Frees the renderer's copies of the geometry, materials and textures that were read from its file, and refuses
   * new spawns. Despawn its characters first, or they are uploaded again. The rest is freed once nothing holds it.
   */
  dispose(): void;
}
