import { Vector3 } from 'three';
import type { SavedFields } from '../../../core/index.js';
import { makeFrozen } from '../bodies.js';
import type { Driver } from '../driver.js';
import type { Limb } from '../limb.js';
import type { Movers } from './movers.js';

/** A limb bears on what is this near below it, as a share of the character's height. */
const BEARING = 0.04;
/** It thaws when this share of the limbs that bore on something no longer do. */
const MOST_LOST = 0.4;
/** Its support is looked at once in so many ticks. */
const CHECK_EVERY = 6;

/** The methods of a Rapier body with which a game sets it moving. Rapier ignores them on a fixed body. */
const PUSHES = [
  'applyImpulse',
  'applyImpulseAtPoint',
  'applyTorqueImpulse',
  'addForce',
  'addForceAtPoint',
  'addTorque',
  'setLinvel',
  'setAngvel',
  'wakeUp',
] as const;

const middle = /* @__PURE__ */ new Vector3();

function bears({ plan, current }: Limb, { surroundings, entity }: Driver): boolean {
  const reach = plan.half.length() + BEARING * entity.controller.settings.height;
  return surroundings.findFloor(current.toWorld(plan.middle, middle), reach) !== undefined;
}

/** Has each limb's body thaw the ragdoll before it takes a push, so that a game can treat it as one that sleeps. */
function thawWhenPushed(driver: Driver): void {
  for (const { body } of driver.limbs) {
    const own = Object.getPrototypeOf(body) as Record<string, (...values: unknown[]) => void>;
    for (const name of PUSHES) {
      body![name] = (...values: unknown[]): void => {
        if (driver.fall?.standIn instanceof Freeze) driver.simulate();
        own[name].apply(body, values);
      };
    }
  }
}

/**
 * Keeps a body as it lies, with fixed limbs. Rapier lets bodies that touch sleep only all together, and wakes them
 * all together, so one restless limb would have a whole pile simulated.
 */
export class Freeze {
  readonly isResting = true;

  /** `bearing` is the indices of the limbs that lay on something. */
  private constructor(
    private readonly bearing: readonly number[],
    private ticks: number,
  ) {}

  /** Changes nothing, and returns undefined, unless the body is at peace on something. */
  static begin(driver: Driver, movers: Movers): Freeze | undefined {
    const { limbs, entity } = driver;
    if (movers.areNear(limbs[0].current.position, entity.controller) || driver.joints.isHeld)
      return undefined;
    const bearing = limbs.flatMap((limb, index) => (bears(limb, driver) ? index : []));
    if (bearing.length === 0) return undefined;
    limbs.forEach(makeFrozen);
    thawWhenPushed(driver);
    return new Freeze(bearing, 0);
  }

  /** Call once the driver's limbs are loaded. */
  static load(driver: Driver, { bearing, ticks }: SavedFields): Freeze {
    thawWhenPushed(driver);
    return new Freeze(bearing as number[], ticks as number);
  }

  save(): SavedFields {
    return { bearing: this.bearing, ticks: this.ticks };
  }

  /** Call once a tick. */
  isDisturbed(driver: Driver, movers: Movers): boolean {
    const { limbs, entity } = driver;
    const { bearing } = this;
    if (movers.areNear(limbs[0].current.position, entity.controller)) return true;
    if (++this.ticks % CHECK_EVERY !== 0) return false;
    if (driver.joints.isHeld) return true;
    // One ray will do, while it finds its support.
    if (bears(limbs[bearing[(this.ticks / CHECK_EVERY) % bearing.length]], driver)) return false;
    return bearing.filter((index) => !bears(limbs[index], driver)).length > MOST_LOST * bearing.length;
  }
}
