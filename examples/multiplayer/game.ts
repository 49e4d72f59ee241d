// The server's side of the game. It runs in a Colyseus room and in the page alike.
import { Quaternion, Vector3 } from 'three';
import {
  createSimulation,
  naturalMotion,
  type Character,
  type CharacterAsset,
  type Simulation,
} from 'surefoot';
import type { Actions } from 'surefoot/net';
import { buildArena, HALF_WIDTH } from './arena.js';
import { addBots } from './bots.js';
import { addCombat } from './combat.js';
import { actions, fightersOf, scoring, type Fighter } from './rules.js';

const COLOURS = {
  Blue: 0x4da3ff,
  Red: 0xff5a52,
  Green: 0x5fd35f,
  Yellow: 0xffd84d,
  Purple: 0xb583ff,
  Pink: 0xff9ad5,
  Teal: 0x3fd8cf,
  Orange: 0xff9a3d,
};
export const MAX_PLAYERS = Object.keys(COLOURS).length;
/** Bots fill a room up to this many fighters, unless it is told otherwise. */
export const FIGHTERS = 5;
/** In metres: the radius of the ring on which fighters start. */
const RING = 7.5;

export interface Match {
  sim: Simulation;
  characters: Record<string, CharacterAsset>;
  actions: Actions;
  spawn: () => Character;
  despawn: (entity: Character) => void;
}

export async function openMatch(characters: { mannequin: CharacterAsset }, size = FIGHTERS): Promise<Match> {
  const sim = await createSimulation({ plugins: [scoring] });
  const fighters = fightersOf(sim);
  buildArena(sim);
  const combat = addCombat(sim);
  addBots(sim, combat.canBeHit);

  /** The place on the ring that is farthest from everyone, facing the middle. */
  function findStart(): { position: Vector3; rotation: Quaternion } {
    const starts = Array.from({ length: 2 * MAX_PLAYERS }, (_, index) => {
      const rotation = new Quaternion().setFromAxisAngle(
        new Vector3(0, 1, 0),
        (Math.PI * index) / MAX_PLAYERS,
      );
      const position = new Vector3(0, 0, -RING).applyQuaternion(rotation);
      const room = Math.min(
        RING,
        ...fighters.map(({ transform }) => transform.position.distanceTo(position)),
      );
      return { position, rotation, room };
    });
    const { position, rotation } = starts.reduce((best, start) => (start.room > best.room ? start : best));
    return { position, rotation };
  }

  function addFighter(isBot: boolean): Fighter {
    const isFree = ([name]: [string, number]): boolean =>
      fighters.every(({ contestant }) => contestant.name !== name);
    const [name, tint] = Object.entries(COLOURS).find(isFree)!;
    const entity = sim.spawn({ character: characters.mannequin, tint, ...findStart() });
    sim.world.addComponent(entity, 'contestant', { name, isBot, knockDowns: 0 });
    naturalMotion(sim, entity);
    combat.arm(entity);
    return entity as Character as Fighter;
  }

  function fillWithBots(): void {
    while (fighters.length < size) addFighter(true);
  }

  sim.addSystem('afterPhysics', () => {
    for (const { transform, controller } of fighters) {
      const isOut = Math.max(Math.abs(transform.position.x), Math.abs(transform.position.z)) > HALF_WIDTH + 1;
      if (isOut) controller.teleport(findStart().position);
    }
  });

  return {
    sim,
    characters,
    actions,
    spawn() {
      const bot = fighters.findLast(({ contestant }) => contestant.isBot);
      if (bot) sim.world.remove(bot);
      const player = addFighter(false);
      fillWithBots();
      return player;
    },
    despawn(entity) {
      sim.world.remove(entity);
      fillWithBots();
    },
  };
}
