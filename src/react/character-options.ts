import {
  Color,
  Euler,
  Quaternion,
  Vector3,
  type EulerTuple,
  type QuaternionLike,
  type Vector3Like,
} from 'three';
import {
  checkQuaternion,
  checkVector,
  defaultGraphOf,
  naturalMotion,
  resolveSettings,
  type Character,
  type CharacterAsset,
  type ControllerSettings,
  type Entity,
  type NaturalMotionOptions,
  type Simulation,
  type SpawnOptions,
} from '../index.js';
import { changesOf, keyOf } from './key.js';

/** What a `<Character>` is spawned with. A change to any of these is applied to the same entity. */
export interface CharacterOptions extends Omit<SpawnOptions, 'character' | 'position' | 'rotation'> {
  /** Where its feet start, in world space and in metres. New numbers teleport it. Default the origin. */
  position?: Vector3Like | readonly [x: number, y: number, z: number];
  /** How it starts, as a quaternion or as Euler angles in radians. New numbers turn it at once. Default facing +Z. */
  rotation?: QuaternionLike | Euler | readonly [x: number, y: number, z: number];
  /** Gives it weight, lean and planted feet. Default false. */
  naturalMotion?: boolean | NaturalMotionOptions;
  /** Values for its graph's parameters. One that is left out keeps the value that it has. Default none. */
  parameters?: Readonly<Record<string, number | boolean>>;
}

/** The same with the asset, and with copies of the vectors, which the user may go on changing. */
export type Wanted = SpawnOptions &
  Pick<CharacterOptions, 'naturalMotion' | 'parameters'> & { character: CharacterAsset };

const ORIGIN = { x: 0, y: 0, z: 0 };
const UNTURNED = { x: 0, y: 0, z: 0, w: 1 };

function toVector(given: NonNullable<CharacterOptions['position']>): Vector3 {
  const vector = Array.isArray(given) ? new Vector3().fromArray(given) : given;
  return new Vector3().copy(checkVector('The prop "position"', vector));
}

function toQuaternion(given: NonNullable<CharacterOptions['rotation']>): Quaternion {
  const angles = Array.isArray(given) ? new Euler().fromArray(given as EulerTuple) : given;
  const turn = (angles as Euler).isEuler ? new Quaternion().setFromEuler(angles as Euler) : angles;
  return new Quaternion().copy(checkQuaternion('The prop "rotation"', turn));
}

export function readOptions(
  character: CharacterAsset,
  { position, rotation, ...options }: CharacterOptions,
): Wanted {
  return {
    ...options,
    character,
    position: position === undefined ? undefined : toVector(position),
    rotation: rotation === undefined ? undefined : toQuaternion(rotation),
  };
}

/** A spawned character, and the options that it was last given. */
export class LiveCharacter {
  readonly entity: Character;
  private last: Wanted;

  constructor(
    private readonly sim: Simulation,
    wanted: Wanted,
  ) {
    const { naturalMotion, parameters, ...options } = wanted;
    this.entity = sim.spawn(options);
    this.last = options;
    try {
      this.update({ ...options, naturalMotion, parameters });
    } catch (error) {
      sim.world.remove(this.entity);
      throw error;
    }
  }

  /** Applies only what differs, so that whatever the game has set meanwhile stays. */
  update(next: Wanted): void {
    const { sim, entity, last } = this;
    if (!sim.world.has(entity)) return;
    const changed = (name: keyof Wanted): boolean => keyOf(next[name]) !== keyOf(last[name]);
    const { character, graph, modelOffset, position, rotation } = next;
    const settings = resolveSettings(next);

    if (character !== last.character) {
      const wantedGraph = changed('graph') ? (graph ?? defaultGraphOf(character)) : undefined;
      sim.setCharacter(entity, character, { modelOffset, graph: wantedGraph });
    } else if (changed('graph')) entity.animator.setGraph(graph ?? defaultGraphOf(character));
    this.applySettings(settings, resolveSettings({ ...last, character }));
    if (changed('modelOffset')) this.offsetModel(modelOffset);

    const [place, turn] = [
      changed('position') ? position : undefined,
      changed('rotation') ? rotation : undefined,
    ];
    if (place ?? turn) entity.controller.teleport(place ?? entity.transform.position, turn);

    for (const name of ['instanced', 'fullDetail', 'saveKey'] as const)
      if (changed(name)) this.setComponent(name, next[name] || undefined);
    if (changed('tint') || changed('instanced')) {
      const tint = next.tint ?? (next.instanced ? 'white' : undefined);
      this.setComponent('tint', tint === undefined ? undefined : new Color(tint));
    }

    if (changed('naturalMotion')) {
      if (next.naturalMotion)
        naturalMotion(sim, entity, next.naturalMotion === true ? {} : next.naturalMotion);
      else (entity as Entity).naturalMotion?.remove();
    }
    const parameters = changesOf(changed('graph') ? undefined : last.parameters, next.parameters);
    for (const [name, value] of Object.entries(parameters))
      entity.animator.set(name as never, value as never);
    this.last = next;
  }

  private applySettings(next: ControllerSettings, last: ControllerSettings): void {
    const { settings } = this.entity.controller;
    const { radius, ...changes } = changesOf(last, next);
    // A capsule is never lower than it is wide, and a new jumpSpeed clears jumpHeight.
    if (radius !== undefined && radius < settings.radius) settings.radius = radius;
    Object.assign(settings, changes, 'jumpSpeed' in changes && { jumpHeight: next.jumpHeight });
    if (radius !== undefined) settings.radius = radius;
  }

  private offsetModel({ position = ORIGIN, rotation = UNTURNED }: SpawnOptions['modelOffset'] = {}): void {
    const { model } = (this.entity as Entity).characterView!;
    checkQuaternion('modelOffset.rotation', rotation);
    model.position.copy(checkVector('modelOffset.position', position));
    model.quaternion.copy(rotation).normalize();
  }

  private setComponent<Name extends keyof Entity>(name: Name, value: Entity[Name]): void {
    if (value === undefined) this.sim.world.removeComponent(this.entity, name);
    else this.sim.world.update(this.entity, name, value);
  }
}
