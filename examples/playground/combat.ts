import { Vector3 } from 'three';
import type { CharacterAsset, Simulation } from 'surefoot';
import { reactToBlow } from './bodies.js';
import type { Fighter, Game, Thing } from './game.js';

/** When each blow lands, in seconds of its clip, and how hard it throws things, in m/s. */
const BLOWS: Record<string, { lands: number; push: number; lift: number }> = {
  Attack1: { lands: 0.3, push: 5, lift: 2.5 },
  Attack2: { lands: 0.38, push: 7.5, lift: 5.5 },
};
/** A blow hits what is within RADIUS of a point REACH ahead of the attacker, in metres. */
const REACH = 0.65;
const RADIUS = 1;
/** In metres above the feet: where a blow starts from, and where it lands on a fighter. */
export const CHEST = 1.25;

const fist = new Vector3();
const ahead = new Vector3();
const centre = new Vector3();
const velocity = new Vector3();
const chest = new Vector3();
const line = new Vector3();

/** Says when each blow can hit, and from when the next may cut in. */
export function markBlows(character: CharacterAsset): CharacterAsset {
  for (const [name, { lands }] of Object.entries(BLOWS)) {
    if (!character.clips.has(name)) continue;
    // A dropped character may have a shorter clip of the same name.
    const end = character.clips.get(name).duration;
    const at = (offset: number): number => Math.min(lands + offset, end);
    const hit = { name: 'hit', start: at(-0.05), end: at(0.08) };
    character.clips.edit(name, { windows: [hit, { name: 'cancel', start: at(0.14), end }] });
  }
  return character;
}

/** Whether a wall stands between a fighter's chest and a point. Crates and other fighters are no walls. */
export function isWalledOff(sim: Simulation<Thing>, attacker: Fighter, point: Vector3): boolean {
  chest.copy(attacker.transform.position).y += CHEST;
  const maxDistance = line.subVectors(point, chest).length();
  const hit = maxDistance > 0 && sim.raycast(chest, line, { maxDistance, ignore: attacker });
  return !!hit && !hit.entity && !hit.collider.parent()?.isDynamic();
}

export function isDoing({ fighter: { action } }: Fighter, clip: string): boolean {
  return !!action && !action.outcome && action.clip.name.startsWith(clip);
}

/** Whether all that is left of its action is to stand up straight again, which a player would rather skip. */
export function isRecovering({ fighter: { action, queued } }: Fighter): boolean {
  if (!action || action.outcome || (queued && !queued.outcome)) return false;
  return action.time > 0.8 * action.clip.duration;
}

/** Throws a blow, or queues the next of a combo. The clip's root motion carries the attacker forward. */
export function attack(attacker: Fighter, speed = 1.3): void {
  const { animator, fighter } = attacker;
  if (!animator.clips.has('Attack1') || !animator.clips.has('Attack2') || isDoing(attacker, 'Flinch')) return;
  const options = { speed, steer: 0.6, fade: 0.1 };
  if (!isDoing(attacker, 'Attack')) fighter.action = animator.play('Attack1', options);
  else if (!fighter.queued || fighter.queued.outcome) {
    const next = isDoing(attacker, 'Attack1') ? 'Attack2' : 'Attack1';
    fighter.queued = animator.play(next, { ...options, queue: true });
  }
}

function hurt(victim: Fighter): void {
  const { controller, fighter, animator } = victim;
  fighter.health--;
  fighter.queued?.stop();
  reactToBlow(victim, velocity);
  if (fighter.health <= 0) return fighter.action?.stop();
  if (animator.clips.has('Flinch')) fighter.action = animator.play('Flinch', { fade: 0.05 });
  // A jab only staggers, so that the cross which follows still reaches.
  if (velocity.y < 4) velocity.y = 0;
  controller.addImpulse(velocity.multiplyScalar(controller.settings.mass * (velocity.y > 0 ? 0.8 : 1.3)));
}

export function addCombat({ sim, burst }: Game): void {
  const fighters = sim.world.with('fighter');
  const crates = sim.world.with('crate');

  sim.on('windowStart', ({ name, entity: { fighter } }) => {
    if (name === 'hit' && fighter) fighter.struck = new Set();
  });
  sim.on('windowEnd', ({ name, entity: { fighter } }) => {
    if (name === 'hit' && fighter) fighter.struck = undefined;
  });
  sim.on('actionEnd', ({ action, entity: { fighter } }) => {
    if (action !== fighter?.action) return;
    fighter.action = fighter.queued;
    fighter.queued = undefined;
  });

  function swing(attacker: Fighter, struck: Set<Thing>): void {
    const { fighter, transform } = attacker;
    const blow = BLOWS[fighter.action?.clip.name ?? ''];
    if (!blow) return;
    ahead.set(0, 0, 1).applyQuaternion(transform.rotation);
    fist.copy(transform.position).addScaledVector(ahead, REACH).y += 1;
    const lands = (target: Thing): boolean => {
      if (struck.has(target) || centre.distanceTo(fist) > RADIUS || isWalledOff(sim, attacker, centre))
        return false;
      struck.add(target);
      velocity.subVectors(centre, transform.position).setY(0).setLength(blow.push).setY(blow.lift);
      burst(centre.lerp(fist, 0.5), 0xffe9a0, 10);
      return true;
    };
    for (const target of crates) {
      centre.copy(target.crate.translation());
      // Off centre, so that it tumbles.
      if (lands(target))
        target.crate.applyImpulseAtPoint(velocity.multiplyScalar(target.crate.mass()), centre, true);
    }
    for (const target of fighters.entities as Fighter[]) {
      const { team, health, sparedFor } = target.fighter;
      if (team === fighter.team || health <= 0 || sparedFor || isDoing(target, 'Roll')) continue;
      centre.copy(target.transform.position).y += CHEST;
      if (lands(target)) hurt(target);
    }
  }

  sim.addSystem('afterPhysics', () => {
    for (const attacker of fighters.entities as Fighter[]) {
      if (attacker.fighter.struck) swing(attacker, attacker.fighter.struck);
    }
  });
}
