// Only the server judges blows. It sweeps a player's fist against the others as that player saw them.
import { Vector3 } from 'three';
import { addHitShape, type Character, type Simulation } from 'surefoot';
import { fightersOf, isStanding, PUNCH, ROLL } from './rules.js';

/** In metres. A fist is larger than life, so that a blow that looks right lands. */
const FIST = 0.3;
/** In metres, round the foot that steps in. It scatters the crates that a fist would pass over. */
const KICK = 0.4;
/** In N·s: what a blow gives a head, and a crate. */
const [THROW, SCATTER] = [200, 70];
/** In seconds: the shortest and the longest time on the ground, and how long nobody can hit one that is up again. */
const [SHORTEST_REST, LONGEST_REST, SPARED] = [1.2, 2.5, 2.5];

export interface Combat {
  arm: (entity: Character) => void;
  canBeHit: (entity: Character) => boolean;
}

export function addCombat(sim: Simulation): Combat {
  const fighters = fightersOf(sim);
  /** The tick on which each last spawned, fell or got up. */
  const changed = new WeakMap<object, number>();
  const secondsSinceChange = (entity: Character): number => (sim.tick - changed.get(entity)!) * sim.dt;
  const canBeHit = (entity: Character): boolean => isStanding(entity) && secondsSinceChange(entity) > SPARED;
  sim.on('gotUp', ({ entity }) => changed.set(entity, sim.tick));

  sim.on('strike', ({ entity, target, shape, collider, point }) => {
    const attacker = fighters.find((fighter) => fighter === entity)!;
    const victim = fighters.find((fighter) => fighter === target);
    const push = new Vector3(0, 0.4, 1).applyQuaternion(attacker.transform.rotation);
    if (!victim) return collider.parent()?.applyImpulseAtPoint(push.setLength(SCATTER), point, true);
    if (shape.name === 'kick' || !canBeHit(victim) || victim.animator.isPlaying(ROLL)) return;
    attacker.contestant.knockDowns++;
    changed.set(victim, sim.tick);
    victim.animator.stop();
    victim.ragdoll!.fall();
    victim.ragdoll!.hit('head', push.setLength(THROW));
  });

  sim.addSystem('afterPhysics', () => {
    for (const fighter of fighters) {
      const ragdoll = fighter.ragdoll!;
      const hasRested = secondsSinceChange(fighter) > (ragdoll.resting ? SHORTEST_REST : LONGEST_REST);
      if (ragdoll.state === 'fallen' && hasRested) ragdoll.getUp();
    }
  });

  function arm(entity: Character): void {
    changed.set(entity, sim.tick);
    sim.ragdoll(entity, { fall: false, knockDown: Infinity });
    addHitShape(sim, entity, 'rightHand', { radius: FIST, clips: [PUNCH] });
    addHitShape(sim, entity, 'leftFoot', { radius: KICK, clips: [PUNCH], name: 'kick' });
  }
  return { arm, canBeHit };
}
