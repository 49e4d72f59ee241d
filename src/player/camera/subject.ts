import { MathUtils, Quaternion, type Vector3 } from 'three';
import type { Capsule, Entity, Simulation } from '../../index.js';

export function checkSubject(caller: string, sim: Simulation, entity: Capsule): void {
  if (typeof sim?.addSystem !== 'function') {
    throw new TypeError(`${caller} needs a simulation first. Give the result of "await createSimulation()".`);
  }
  if (sim.disposed) throw new Error(`${caller} was called after dispose(). Create a new simulation.`);
  if (!entity?.controller || !sim.world.has(entity)) {
    throw new TypeError(`${caller} got no character of this simulation. Give the result of sim.spawn().`);
  }
}

const rotation = /* @__PURE__ */ new Quaternion();

/** Where a character is drawn, between its ticks. */
export class Subject {
  constructor(
    readonly sim: Simulation,
    public entity: Capsule & Entity,
  ) {}

  getFeet(out: Vector3): Vector3 {
    const { object3d, controller } = this.entity;
    if (object3d) return object3d.getWorldPosition(out);
    controller.interpolate(this.sim.alpha, out, rotation);
    return out;
  }

  getRotation(out: Quaternion): Quaternion {
    const { object3d, controller } = this.entity;
    return object3d ? object3d.getWorldQuaternion(out) : out.copy(controller.rotation);
  }

  /** Of the capsule, standing or crouching, in metres. */
  get height(): number {
    const { crouching, settings } = this.entity.controller;
    return crouching
      ? MathUtils.clamp(settings.crouchHeight, 2 * settings.radius, settings.height)
      : settings.height;
  }
}
