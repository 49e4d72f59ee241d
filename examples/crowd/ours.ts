import { Quaternion, Vector3 } from 'three';
import type { Character, CharacterAsset, Simulation } from 'surefoot';
import type { Crowd } from './crowd.js';
import type { Wanderer } from './wanderer.js';

const UP = new Vector3(0, 1, 0);

/** Ordinary entities, steered through `control` and moved by their root motion. */
export class OurCrowd implements Crowd {
  private readonly people: { entity: Character; wanderer: Wanderer; effort: number }[] = [];

  constructor(
    private readonly sim: Simulation,
    private readonly character: CharacterAsset,
    private readonly instanced: boolean,
  ) {}

  get count(): number {
    return this.people.length;
  }

  add(wanderer: Wanderer): void {
    const { sim, character, instanced } = this;
    const rotation = new Quaternion().setFromAxisAngle(UP, wanderer.heading);
    const entity = sim.spawn({
      character,
      instanced,
      tint: wanderer.tint,
      position: wanderer.start,
      rotation,
    });
    const speed = wanderer.pace * character.clips.get('Walk').motion.speed;
    const effort = speed / entity.controller.settings.groundMaxSpeed;
    this.people.push({ entity, wanderer, effort });
  }

  removeLast(): void {
    this.sim.world.remove(this.people.pop()!.entity);
  }

  tick(): void {
    for (const { entity, wanderer, effort } of this.people) {
      wanderer.steer(entity.transform.position);
      entity.control.move.copy(wanderer.direction).multiplyScalar(effort);
    }
    this.sim.step();
  }

  present(alpha: number, seconds: number): void {
    this.sim.present(alpha, seconds);
  }
}
