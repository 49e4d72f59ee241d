import { Raycaster, Vector2, Vector3, type Vector3Like } from 'three';
import type { Capsule, Entity, Simulation } from '../index.js';
import { moveTo, type MoveTo, type MoveToOptions } from '../traversal/index.js';
import type { FollowCamera } from './camera/follow-camera.js';
import type { Input } from './input/input.js';

/** What finds the way to a click. A navmesh from `surefoot/navigation` is one. */
export interface Pathfinder {
  /** Sends the character to the point. */
  moveTo(entity: Capsule, point: Vector3Like, options: MoveToOptions): MoveTo;
}

/** In radii: how far from a wall a click on it sends the character. */
const WALL_GAP = 1.2;
/** In seconds. A player who sees the character walk into a wall will not wait long. */
const PATIENCE = 1;

const raycaster = /* @__PURE__ */ new Raycaster();
const onScreen = /* @__PURE__ */ new Vector2();

/** Sends a character, or its mount, to where the player clicks or taps. Keys or a stick take over again at once. */
export class ClickToMove {
  private move: MoveTo | undefined;

  constructor(
    private readonly sim: Simulation,
    private readonly entity: Entity & Capsule,
    private readonly input: Input,
    private readonly settings: { clickToMove: boolean; clickSpeed: number; navmesh: Pathfinder | null },
  ) {}

  tick(view: FollowCamera): void {
    const { sim, entity, input, settings } = this;
    const isClicked = input.takePoint(onScreen);
    if (view.mode !== 'topDown' || !settings.clickToMove || input.move.lengthSq() > 0) return this.cancel();
    const point = isClicked && this.findPoint(view);
    if (!point) return;
    const options = { speed: settings.clickSpeed, patience: PATIENCE };
    const walker = entity.attachment?.mount ?? entity;
    this.cancel();
    this.move = settings.navmesh?.moveTo(walker, point, options) ?? moveTo(sim, walker, point, options);
  }

  /** The move is kept, since a restore may start it again. */
  cancel(): void {
    this.move?.cancel();
  }

  /** The ground that was clicked on, or the ground beside a wall or a character that was. */
  private findPoint({ camera }: FollowCamera): Vector3 | undefined {
    const { sim, entity } = this;
    const { up, radius, settings } = entity.controller;
    raycaster.setFromCamera(onScreen, camera);
    const hit = sim.raycast(raycaster.ray.origin, raycaster.ray.direction, {
      ignore: entity,
      maxDistance: 1e6,
    });
    if (!hit || (!hit.entity && hit.normal.angleTo(up) <= settings.maxSlope)) return hit?.point;
    const other = hit.entity?.controller;
    const from = other ? hit.point.copy(other.position).addScaledVector(up, other.height / 2) : hit.point;
    const away = other ? hit.normal.subVectors(entity.controller.position, from) : hit.normal;
    from.add(away.projectOnPlane(up).setLength(WALL_GAP * radius + (other?.radius ?? 0)));
    return sim.raycast(from, new Vector3().sub(up), { ignore: entity })?.point;
  }
}
