import { mantle, vault, warp } from 'surefoot';
import { Group } from 'three';
import { describe, expect, it, vi } from 'vitest';
import { sharedMannequin, steps } from '../support/stage.js';
import { emptySimulation } from './game.js';
import { addCrate, at, box, GRAPH } from './scene.js';

/** With `clutter`, every id and handle is another. */
async function stillWorld({ clutter = false, ...options } = {}) {
  const [sim, character] = [await emptySimulation(options), await sharedMannequin()];
  if (clutter) sim.spawn({ position: at(-20, 0, 0) });
  sim.addLevel(
    new Group().add(
      box([80, 1, 80], [0, -0.5, 0]),
      box([3, 1.4, 2], [0, 0.7, 6]),
      box([3, 1, 0.3], [0, 0.5, 11]),
    ),
  );
  const hero = sim.spawn({ character });
  sim.step();
  return { sim, hero, character };
}

function act(sim, hero, tick) {
  hero.control.move.set(0, 0, tick > 160 ? 0.6 : 0);
  hero.control.jump = tick === 400;
  if (tick === 0) warp(sim, hero, 'Roll', at(0.3, 0, 4.3), { facing: at(0, 0, 1) });
  if (tick === 75) expect(mantle(sim, hero)).toBeDefined();
  if (tick === 200) hero.animator.play('Wave', { mask: 'upperBody' });
  if (tick === 300) expect(vault(sim, hero)).toBeDefined();
}

const seen = ({ transform, controller, animator }) =>
  [
    ...transform.position,
    ...transform.rotation,
    ...controller.velocity,
    ...animator.getJointPosition('RightHand'),
  ].join();

describe('one character', () => {
  it('replays alone as whole ticks went, bit for bit, here and in another simulation', async () => {
    const { sim, hero } = await stillWorld();
    const [states, truth] = [new Map(), []];
    for (let tick = 0; tick < 440; tick++) {
      if (tick % 40 === 0) states.set(tick, sim.snapshotCharacter(hero));
      act(sim, hero, tick);
      sim.step();
      truth.push(seen(hero));
    }
    expect(hero.transform.position.z).toBeGreaterThan(12);
    for (const { sim: other, hero: twin } of [{ sim, hero }, await stillWorld({ clutter: true })]) {
      const before = other.tick;
      for (const [from, bytes] of [...states].reverse()) {
        expect(bytes.length).toBeLessThan(2048);
        other.restoreCharacter(twin, bytes);
        for (let tick = from; tick < from + 40; tick++) {
          act(other, twin, tick);
          other.stepCharacter(twin);
          expect(seen(twin), `tick ${tick}, from ${from}`).toBe(truth[tick]);
        }
      }
      expect(other.tick).toBe(before);
    }
  });

  it('is replayed with no system, no event and no other entity, unless events are asked for', async () => {
    const { sim, hero, character } = await stillWorld();
    const [crate, other] = [addCrate(sim, at(5, 5, 0)), sim.spawn({ character, position: at(-5, 0, 0) })];
    const [system, jumped, onEnd] = [vi.fn(), vi.fn(), vi.fn()];
    sim.addSystem('control', system);
    sim.on('jumped', ({ entity }) => jumped(entity));
    other.controller.jump();
    hero.animator.play('Flinch', { onEnd });
    hero.control.jump = true;
    const bytes = sim.snapshotCharacter(hero);
    for (let tick = 0; tick < 60; tick++) sim.stepCharacter(hero);
    expect([system, jumped, onEnd].map(({ mock }) => mock.calls.length)).toEqual([0, 0, 0]);

    sim.restoreCharacter(hero, bytes);
    for (let tick = 0; tick < 60; tick++) sim.stepCharacter(hero, { events: true });
    expect([system, jumped, onEnd].map(({ mock }) => mock.calls.length)).toEqual([0, 1, 1]);
    expect([crate.follow.body.translation().y, other.transform.position.y]).toEqual([5, 0]);
    sim.step();
    expect(jumped.mock.calls.map(([entity]) => entity === other)).toEqual([false, true]);
  });

  it('keeps its warp, and the entity that it follows', async () => {
    const { sim, hero } = await stillWorld();
    const prey = sim.spawn({ position: at(3, 0, 0) });
    const chase = warp(sim, hero, 'Roll', prey);
    steps(sim, 20);
    const bytes = sim.snapshotCharacter(hero);
    steps(sim, 60);
    prey.controller.teleport(at(3, 0, 1));
    sim.restoreCharacter(hero, bytes);
    expect([chase.outcome, chase.target === prey, prey.transform.position.z]).toEqual([undefined, true, 1]);
    for (let tick = 0; tick < 60; tick++) sim.stepCharacter(hero);
    expect(chase.outcome).toBe('arrived');
    expect(hero.transform.position.distanceTo(prey.transform.position)).toBeCloseTo(0.7, 1);
  });

  it('follows no entity of an earlier warp, for a warp that was started elsewhere', async () => {
    const [here, there] = [await stillWorld(), await stillWorld()];
    for (const { sim, hero } of [here, there]) warp(sim, hero, 'Roll', sim.spawn({ position: at(3, 0, 0) }));
    here.sim.restoreCharacter(here.hero, there.sim.snapshotCharacter(there.hero));
    warp(there.sim, there.hero, 'Roll', there.sim.spawn({ position: at(-3, 0, 0) }));
    here.sim.restoreCharacter(here.hero, there.sim.snapshotCharacter(there.hero));
    steps(here.sim, 80);
    expect(here.hero.transform.position.x).toBeCloseTo(-2.3, 1);
  });

  it('may have hit boxes, which catch up, and may not be down', async () => {
    const { sim, hero } = await stillWorld();
    const ragdoll = sim.ragdoll(hero, { hitBoxes: true });
    const bytes = sim.snapshotCharacter(hero);
    hero.control.move.set(1, 0, 0);
    steps(sim, 60);
    sim.restoreCharacter(hero, bytes);
    sim.step();
    expect(ragdoll.limb('head').body.translation().x).toBeCloseTo(0, 1);
    ragdoll.fall();
    for (const method of ['snapshotCharacter', 'stepCharacter'])
      expect(() => sim[method](hero)).toThrow(/is down/);
    expect(() => sim.restoreCharacter(hero, bytes)).toThrow(/is down/);
  });

  it('refuses a state that is of something else, and changes nothing', async () => {
    const { sim, hero, character } = await stillWorld();
    const [bare, boxer] = [sim.spawn({ position: at(3, 0, 0) }), sim.spawn({ character, graph: GRAPH })];
    const [whole, bytes] = [sim.snapshot(), sim.snapshotCharacter(hero)];
    const slow = await stillWorld({ tickRate: 30 });
    expect(() => sim.restoreCharacter(bare, bytes)).toThrow(/had the asset .*mannequin.* no asset/);
    expect(() => sim.restoreCharacter(hero, sim.snapshotCharacter(boxer))).toThrow(/graph/);
    expect(() => slow.sim.restoreCharacter(slow.hero, bytes)).toThrow(/tick rate of 60/);
    expect(() => sim.restoreCharacter(hero, whole)).toThrow(/whole simulation/);
    expect(() => sim.restore(bytes)).toThrow(/one character/);
    expect(() => sim.restoreCharacter(hero, bytes.subarray(0, -1))).toThrow(/cut short/);
    expect(() => sim.restoreCharacter(slow.hero, bytes)).toThrow(/no character of this simulation/);
    expect(() => sim.stepCharacter(undefined)).toThrow(/no character of this simulation/);
    expect(Buffer.compare(sim.snapshot(), whole)).toBe(0);
  });
});
