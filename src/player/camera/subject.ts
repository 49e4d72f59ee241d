import { Object3D, type Vector3 } from 'three';
import type { Capsule, Entity, Simulation } from '../../index.js';

export function checkSubject(caller: string, sim: Simulation, entity: Capsule): void {
  if (typeof sim?.addSystem !== 'function') {
    throw new TypeError(`${caller} needs a simulation first. Give the result of "await createSimulation()".`);
  }
  if (!entity?.controller || !sim.world.has(entity)) {
    throw new TypeError(`${caller} got no character of this simulation. Give the result of sim.spawn().`);
  }
}

/** Where a character is drawn, between its ticks. */
export class Subject {
  /** Stands in for the linked object of a bare capsule, whose `transform` moves only on ticks. */
  private standIn: (Entity & { object3d: Object3D }) | undefined;

  constructor(
    readonly sim: Simulation,
    public entity: Capsule & Entity,
  ) {}

  getFeet(out: Vector3): Vector3 {
    const { object3d, controller } = this.entity;
    if (object3d) return object3d.getWorldPosition(out);
    this.standIn ??= this.sim.follow(new Object3D(), controller.body);
    return this.standIn.object3d.getWorldPosition(out);
  }

  /** Not needed once the character is removed: the stand-in goes with its body. */
  removeStandIn(): void {
    if (this.standIn) this.sim.world.remove(this.standIn);
    this.standIn = undefined;
  }
}
