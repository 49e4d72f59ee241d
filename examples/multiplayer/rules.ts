// What the server and the clients must agree on.
import { Vector3 } from 'three';
import type { Character, CharacterAsset, Simulation } from 'surefoot';
import type { Plugin } from 'surefoot/core';
import { loadMannequin } from 'surefoot/mannequin';
import type { Actions } from 'surefoot/net';

type Contestant = { name: string; isBot: boolean; knockDowns: number };

declare module 'surefoot/core' {
  interface Entity {
    contestant?: Contestant;
  }
}

export type Fighter = Character & { contestant: Contestant };

export const [ROLL, PUNCH] = ['Roll', 'Attack2'];
/** In metres: how near a rival must be for a punch to turn toward it. */
const AIM_RANGE = 2.5;
const UP = new Vector3(0, 1, 0);

/** A registered component goes from the server to the clients with no more code. */
export const scoring: Plugin = {
  name: 'scoring',
  install(app) {
    app.component<Contestant>('contestant', {
      save: (contestant) => ({ ...contestant }),
      load: (saved) => ({ ...(saved as Contestant) }),
    });
  },
};

export async function loadCharacters(): Promise<{ mannequin: CharacterAsset }> {
  const mannequin = await loadMannequin();
  mannequin.clips.edit(PUNCH, { windows: [{ name: 'hit', start: 0.33, end: 0.46 }] });
  return { mannequin };
}

export const fightersOf = (sim: Simulation): Fighter[] => sim.world.with('contestant').entities as Fighter[];

export const isStanding = ({ ragdoll }: Character): boolean => (ragdoll?.state ?? 'standing') === 'standing';

export function canAct(entity: Character): boolean {
  const { controller, animator } = entity;
  const isBusy = animator.isPlaying(ROLL) || animator.isPlaying(PUNCH);
  return isStanding(entity) && controller.grounded && !controller.crouching && !isBusy;
}

/** What a client may ask for. It runs these at once, and the server runs them again and has the last word. */
export const actions = {
  roll(entity: Character): void {
    if (!canAct(entity)) return;
    const { move } = entity.control;
    // A roll goes where the clip takes it, so the character first turns to where the player is pushing.
    if (move.lengthSq() > 0) entity.transform.rotation.setFromAxisAngle(UP, Math.atan2(move.x, move.z));
    entity.animator.play(ROLL, { speed: 1.35, fade: 0.1, blocks: ['jump'] });
  },
  punch(entity: Character): void {
    if (canAct(entity))
      entity.animator.play(PUNCH, { speed: 1.2, fade: 0.1, steer: 1, blocks: ['jump', 'crouch'] });
  },
} satisfies Actions;

/** The nearest other fighter that passes a test. */
export function nearestTo(entity: Character, fighters: Fighter[], test = isStanding): Fighter | undefined {
  const gap = ({ transform }: Character): number => transform.position.distanceTo(entity.transform.position);
  return fighters.filter((other) => other !== entity && test(other)).sort((a, b) => gap(a) - gap(b))[0];
}

/** Turns a punch toward the nearest rival. It only writes `control`, so a client aims at what it sees. */
export function aim(entity: Character, fighters: Fighter[]): void {
  const rival = entity.animator.isPlaying(PUNCH) ? nearestTo(entity, fighters) : undefined;
  const way = rival?.transform.position.clone().sub(entity.transform.position).setY(0);
  entity.control.face = way && way.length() < AIM_RANGE ? way.normalize() : null;
}
