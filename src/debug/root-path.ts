import { Color, Vector3 } from 'three';
import type { Capsule } from '../index.js';
import type { Lines } from './lines.js';

const ASKED = /* @__PURE__ */ new Color(0xff2ad4);
const TAKEN = /* @__PURE__ */ new Color(0x00d0ff);

/** In metres. Lifts the paths off the ground, and off each other. */
const LIFT = 0.02;

const moved = /* @__PURE__ */ new Vector3();
const point = /* @__PURE__ */ new Vector3();

/** The last stretch of a character's travel, beside where root motion would have taken it with nothing in the way. */
export class RootPath {
  /** For each tick, where it began and the move that was asked for. The oldest is reused. */
  private readonly ticks: { start: Vector3; asked: Vector3 }[] = [];
  private readonly request = new Vector3();
  private readonly start = new Vector3();
  private weight = 0;

  constructor(
    private readonly entity: Capsule,
    private readonly mostTicks: number,
  ) {}

  /** Call it at the `rootMotion` stage, before the controller consumes the request. */
  noteRequest(dt: number): void {
    const { controller, transform } = this.entity;
    const { rootMotion, ground, up, grounded } = controller;
    if (!this.start.equals(transform.position)) this.ticks.length = 0; // It was teleported.
    this.start.copy(transform.position);
    this.weight = grounded ? rootMotion.weight : Math.min(rootMotion.weight, rootMotion.heightWeight);
    const request = this.request.copy(rootMotion.translation).setY(0).applyQuaternion(transform.rotation);
    const length = request.length();
    if (grounded && length > 0) {
      // A clip's distance is along the slope, so less of it is level.
      request.divideScalar(Math.hypot(1, request.dot(ground.normal) / length / up.dot(ground.normal)));
    }
    request.addScaledVector(ground.velocity, dt).projectOnPlane(up);
  }

  /** Call it once the character has moved. */
  noteResult(): void {
    const { controller, transform } = this.entity;
    const isFull = this.ticks.length >= this.mostTicks;
    const tick = isFull ? this.ticks.shift()! : { start: new Vector3(), asked: new Vector3() };
    // Height, and whatever share root motion did not drive, count as asked for.
    moved.subVectors(transform.position, this.start);
    this.request.addScaledVector(controller.up, moved.dot(controller.up));
    tick.asked.lerpVectors(moved, this.request, this.weight);
    tick.start.copy(this.start);
    this.ticks.push(tick);
    this.start.copy(transform.position);
  }

  draw(lines: Lines): void {
    const { ticks } = this;
    const { up } = this.entity.controller;
    if (ticks.length === 0) return;
    point.copy(ticks[0].start).addScaledVector(up, 2 * LIFT);
    for (const { asked } of ticks) {
      lines.vertex(point, ASKED);
      lines.vertex(point.add(asked), ASKED);
    }
    for (let index = 0; index < ticks.length; index++) {
      lines.vertex(point.copy(ticks[index].start).addScaledVector(up, LIFT), TAKEN);
      lines.vertex(point.copy(ticks[index + 1]?.start ?? this.start).addScaledVector(up, LIFT), TAKEN);
    }
  }
}
