import type { Character, Simulation } from 'surefoot';
import { Vector3 } from 'three';

/** In metres: where it stands from the hero, and how far it may stray from there at rest and on the move. */
const BESIDE = new Vector3(-1.3, 0, 0);
const [AT_REST, ON_THE_MOVE] = [0.6, 4];
/** Rapier's interaction groups, in which the two walk through each other. */
const [HERO_GROUPS, TWIN_GROUPS] = [0x0002_fffb, 0x0004_fffd];

/** The same character with the default graph, which obeys the hero's stick. */
export function addTwin(sim: Simulation, hero: Character): Character {
  const twin = sim.spawn({ character: hero.character, position: BESIDE, tint: 0x8fe0a0 });
  hero.controller.settings.collisionGroups = HERO_GROUPS;
  twin.controller.settings.collisionGroups = TWIN_GROUPS;
  const place = new Vector3();
  sim.addSystem('control', () => {
    const { move, ...rest } = hero.control;
    Object.assign(twin.control, rest).move.copy(move);
    // The two answer the stick differently, and so drift apart.
    const isStill = [hero, twin].every(({ controller }) => controller.velocity.length() < 0.01);
    place.addVectors(hero.transform.position, BESIDE);
    if (place.distanceTo(twin.transform.position) > (isStill ? AT_REST : ON_THE_MOVE))
      twin.controller.teleport(place);
  });
  return twin;
}
