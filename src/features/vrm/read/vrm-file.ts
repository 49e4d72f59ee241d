import { Vector3, type Mesh, type Object3D } from 'three';
import { checkNumber, describeValue, type Rig } from '../../../core/index.js';

/** A file may be wrong in thousands of places, and a few warnings say as much as all would. */
const MOST_FAULTS = 8;

/** Any part of a file's JSON. Nothing in it is as the specification says until it has been checked. */
export type Json = { readonly [key: string]: Json | undefined };

/** A glTF with VRM's extensions, as the loader hands it over. */
export interface VrmSource {
  readonly json: Json;
  readonly rig: Rig;
  /** The length of one unit of the file, in metres. */
  readonly scale: number;
  /** By the file's index. One that is not in the model is undefined. */
  readonly nodes: readonly (Object3D | undefined)[];
  /** For each of those, the meshes of its primitives. */
  readonly meshes: readonly (readonly Mesh[] | undefined)[];
  /** Whether materials were loaded to be drawn, as they are not under Node. */
  readonly isDrawn: boolean;
  /** Text from the file, made safe to show. */
  text(value: unknown): string | undefined;
  /** The message is put after the file's name. */
  warn(message: string): void;
}

export function listOf(value: unknown, what: string): readonly Json[] {
  if (value === undefined || value === null) return [];
  if (Array.isArray(value)) return value as Json[];
  throw new TypeError(`its ${what} is ${describeValue(value)}, and no list.`);
}

export const numberOf = (value: unknown, what: string, usual: number): number =>
  checkNumber(`its ${what}`, value ?? usual);

/** As long as `usual`, whose values stand in for any that are left out. */
export function numbersOf(value: unknown, what: string, usual: readonly number[]): number[] {
  const given = listOf(value, what);
  return usual.map((fallback, at) => numberOf(given[at], what, fallback));
}

/** VRM 1.0 writes a vector as a list, and 0.x as `{ x, y, z }`. */
export function vectorOf(value: Json | undefined, what: string, usual = [0, 0, 0]): Vector3 {
  const isRecord = typeof value === 'object' && value !== null && !Array.isArray(value);
  return new Vector3().fromArray(numbersOf(isRecord ? [value.x, value.y, value.z] : value, what, usual));
}

export function choiceOf<Choice extends string>(
  value: unknown,
  what: string,
  choices: readonly Choice[],
): Choice {
  const choice = (value ?? choices[0]) as Choice;
  if (choices.includes(choice)) return choice;
  throw new TypeError(`its ${what} is ${describeValue(value)}, and not one of ${choices.join(', ')}.`);
}

export function itemOf<Item>(items: readonly Item[], index: unknown, what: string): NonNullable<Item> {
  const item = Number.isInteger(index) ? items[index as number] : undefined;
  if (item) return item;
  throw new RangeError(`it names ${what} ${describeValue(index)}, which the model lacks.`);
}

/** Reads the parts of a VRM, so that one which is malformed is left out whole, with a warning. */
export class VrmFile {
  /** The extension of VRM 0.x, unless the file also has that of 1.0. */
  readonly old: Json | undefined;
  readonly current: Json | undefined;
  private faults = 0;

  constructor(readonly source: VrmSource) {
    const { VRM, VRMC_vrm } = source.json.extensions ?? {};
    this.current = VRMC_vrm;
    this.old = VRMC_vrm ? undefined : VRM;
  }

  get nodeList(): readonly Json[] {
    return listOf(this.source.json.nodes, 'nodes');
  }

  node(index: unknown): Object3D {
    return itemOf(this.source.nodes, index, 'node');
  }

  meshesOfNode(index: unknown): readonly Mesh[] {
    this.node(index);
    return itemOf(this.source.meshes, index, 'the mesh of node');
  }

  /** Of every node that shows the file's mesh of this index. */
  meshesOfMesh(index: unknown): Mesh[] {
    const meshes = this.source.meshes.flatMap((own, at) => (this.nodeList[at].mesh === index && own) || []);
    return meshes.length > 0 ? meshes : itemOf<Mesh[]>([], index, 'mesh');
  }

  /** Those that are drawn with a material of the file for which `isWanted` holds. */
  meshesOfMaterial(isWanted: (material: Json, index: number) => boolean): Mesh[] {
    const { json, meshes } = this.source;
    const wanted = listOf(json.materials, 'materials').map(isWanted);
    if (!wanted.includes(true)) throw new RangeError('it names a material that the model lacks.');
    return meshes.flatMap((own = [], at) => {
      const primitives = json.meshes?.[Number(this.nodeList[at].mesh)]?.primitives;
      return own.filter((_, primitive) => wanted[Number(primitives?.[primitive]?.material)]);
    });
  }

  attempt<Result>(what: string, read: () => Result): Result | undefined {
    try {
      return read();
    } catch (error) {
      // The checks end by telling a programmer what to give, which is of no use for a file.
      return void this.leaveOut(what, (error as Error).message.replace(/\. Give .*|\.$/s, ''));
    }
  }

  /** Reads each item of a list by itself. One that fails is undefined, so the others keep their indices. */
  each<Result>(
    what: string,
    list: unknown,
    read: (item: Json, index: number) => Result,
  ): (Result | undefined)[] {
    return (this.attempt(`every ${what}`, () => listOf(list, 'list')) ?? []).map((item, index) => {
      const name = this.source.text(item?.name ?? item?.comment);
      return this.attempt(`${what} ${name ? `"${name}"` : index}`, () => {
        if (item === null) throw new TypeError('it is null.');
        return read(item, index);
      });
    });
  }

  leaveOut(what: string, cause: string): void {
    const { source } = this;
    if (++this.faults <= MOST_FAULTS)
      source.warn(`${what} is left out, because ${cause}. Mend it, and export the avatar again.`);
    else
      source.warn(
        'more parts of the avatar are malformed, and are left out. Mend those named, and load it again.',
      );
  }
}
