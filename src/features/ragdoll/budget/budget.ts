import { makeFrozen } from '../bodies.js';
import type { Driver } from '../driver.js';
import { Collapse } from './collapse.js';
import { Freeze } from './freeze.js';
import { Movers } from './movers.js';

/** A body is in a pile if this many others, or one that is frozen, have their hips within its height of its own. */
const PILE_SIZE = 3;

function isInPile(driver: Driver, down: readonly Driver[]): boolean {
  const { position } = driver.limbs[0].current;
  const { height } = driver.entity.controller.settings;
  const near = down.filter(
    (other) => other !== driver && other.limbs[0].current.position.distanceTo(position) < height,
  );
  return near.length >= PILE_SIZE || near.some(({ fall }) => fall!.standIn instanceof Freeze);
}

/** How many hold a place among those that are simulated. */
export function countSimulated(down: readonly Driver[]): number {
  return down.reduce((count, { fall }) => count + Number(fall!.hasPlace), 0);
}

/**
 * Decides which of the ragdolls that are down Rapier simulates on this tick, and moves the others. Call it just before
 * Rapier steps, lowest id first. So a fall always starts in Rapier, and takes its blows there.
 */
export function budgetRagdolls(down: readonly Driver[], dt: number): void {
  let found: Movers | undefined;
  const movers = (): Movers => (found ??= new Movers(down[0].entity.controller.physics, down));
  const freeze = (driver: Driver): boolean => !!(driver.fall!.standIn = Freeze.begin(driver, movers()));

  for (const driver of down) {
    const { settings } = driver;
    const fall = driver.fall!;
    const mayFreeze = settings.freezeInPiles && settings.fallenStrength === 0;
    if (fall.standIn instanceof Freeze) {
      const isUnwanted = !mayFreeze && settings.maxSimulated === Infinity;
      if (isUnwanted || fall.standIn.isDisturbed(driver, movers())) driver.simulate();
    } else if (mayFreeze && fall.isSimulated && fall.hasSettled && isInPile(driver, down)) freeze(driver);
    // One that rests and cannot sleep must not keep a place from one that falls.
    if (!fall.isSimulated || fall.isResting) fall.hasPlace = false;
  }

  let count = countSimulated(down);
  for (const isResting of [false, true]) {
    for (const driver of down) {
      const fall = driver.fall!;
      if (fall.hasPlace || !fall.isSimulated || fall.isResting !== isResting) continue;
      fall.hasPlace = count < driver.settings.maxSimulated;
      if (fall.hasPlace) count++;
      else if (!((isResting || fall.hasSlept) && freeze(driver))) {
        fall.standIn = new Collapse(driver).begin();
        fall.end();
        // Kinematic limbs would have their joints solved on every tick.
        driver.limbs.forEach(makeFrozen);
      }
    }
  }
  for (const { fall } of down) if (fall!.standIn instanceof Collapse) fall!.standIn.advance(fall!.pace, dt);
}
