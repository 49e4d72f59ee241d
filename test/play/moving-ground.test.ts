import { mantle, vault, warp } from 'surefoot';
import { Quaternion, type Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { addBlocks, addMover, run, simulate, vector, type Triple } from '../support/arena.js';
import { drawnAt } from '../support/falls.js';
import { sharedMannequin } from '../support/stage.js';

type Motion = (time: number) => { at: Triple; turn?: Triple };

const STILL: Motion = () => ({ at: [0, -0.25, 0] });
const DECKS: [string, Motion][] = [
  ['slides', (time) => ({ at: [3 * time, -0.25, -4 * time] })],
  ['lifts', (time) => ({ at: [0, 1.5 * time - 0.25, 0] })],
  ['sinks', (time) => ({ at: [0, -1.5 * time - 0.25, 0] })],
  ['turns', (time) => ({ at: [0, -0.25, 0], turn: [0, 0.5 * time, 0] })],
];

/** A hero 2 m from the deck's axis, with a ledge ahead of it or a fence if asked. */
async function onDeck(motion: Motion, obstacle?: { size: Triple; at: Triple }) {
  const sim = await simulate();
  const { body } = addMover(sim, 'boxes', [40, 0.5, 40], motion);
  if (obstacle) addBlocks(sim, 'boxes', [obstacle], body);
  const character = await sharedMannequin();
  const hero = sim.spawn({ character, position: vector(2, 0, 0) });
  const turn = () => new Quaternion().copy(Object.assign(new Quaternion(), body.rotation()));
  const toDeck = (point: Vector3) => point.clone().sub(body.translation()).applyQuaternion(turn().invert());
  return { sim, hero, character, turn, toDeck, place: () => toDeck(hero.transform.position) };
}

/** Each gives where on the deck the move ends. */
const MOVES: Record<string, (motion: Motion) => Promise<Vector3>> = {
  async 'a running jump'(motion) {
    const { sim, hero, turn, place } = await onDeck(motion);
    sim.addSystem('control', () => hero.control.move.set(0.6, 0, 0.8).applyQuaternion(turn()));
    run(sim, 1);
    const from = place();
    hero.control.jump = true;
    do sim.step();
    while (!hero.controller.grounded && sim.tick < 300);
    return place().sub(from);
  },
  async 'a homing attack'(motion) {
    const { sim, hero, character, place } = await onDeck(motion);
    const enemy = sim.spawn({ character, position: vector(3, 0, 2.4) });
    run(sim, 0.4);
    const attack = warp(sim, hero, 'Attack1', enemy, { window: { start: 0, end: 0.3 }, distance: 0.9 });
    run(sim, 1.2);
    expect(attack.outcome).toBe('arrived');
    return place();
  },
  async 'a mantle'(motion) {
    const { sim, hero, place } = await onDeck(motion, { size: [8, 1.4, 2], at: [2, 0.95, 1.6] });
    run(sim, 0.4);
    const climb = mantle(sim, hero)!;
    run(sim, 2.5);
    expect(climb.outcome).toBe('arrived');
    return place();
  },
  async 'a vault'(motion) {
    const { sim, hero, place } = await onDeck(motion, { size: [8, 1, 0.3], at: [2, 0.75, 1.1] });
    run(sim, 0.4);
    const leap = vault(sim, hero)!;
    run(sim, 2.5);
    expect(leap.outcome).toBe('arrived');
    return place();
  },
};

describe.each(DECKS)('on a deck that %s,', (_, motion) => {
  it.each(Object.keys(MOVES))('%s ends where it does on still ground', async (move) => {
    expect((await MOVES[move](motion)).distanceTo(await MOVES[move](STILL))).toBeLessThan(0.12);
  });

  it('a body comes to rest, stays where it lies, and gets up there', async () => {
    const { sim, hero, toDeck } = await onDeck(motion);
    const hips = () => (sim.present(1), toDeck(drawnAt(hero, 'hips')));
    run(sim, 0.4);
    const ragdoll = sim.ragdoll(hero);
    run(sim, 5);
    expect(ragdoll.resting).toBe(true);
    const lying = hips();
    expect(Math.hypot(lying.x - 2, lying.z)).toBeLessThan(1.2);
    run(sim, 2);
    expect(hips().distanceTo(lying)).toBeLessThan(0.03);
    ragdoll.getUp();
    // Before the blend into the clip has moved it.
    run(sim, 0.05);
    expect(hips().distanceTo(lying)).toBeLessThan(0.03);
    run(sim, 3);
    expect(ragdoll.state).toBe('standing');
    expect(hips().sub(lying).setY(0).length()).toBeLessThan(0.8);
  });
});
