import { readFileSync } from 'node:fs';
import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { sharedMannequin, steps } from '../support/stage.js';
import { emptySimulation } from './game.js';
import { playVillage, purses, setUpVillage } from './samples/village.js';
import { at, digest } from './scene.js';

async function start(changes?) {
  const sim = await emptySimulation({ plugins: [purses] });
  return { sim, ...setUpVillage(sim, await sharedMannequin(), changes) };
}

async function played() {
  const game = await start();
  playVillage(game.sim, game);
  return game;
}

const SAVES = {
  'a save of today': async () => JSON.stringify((await played()).sim.save()),
  'the stored sample of version 1': async () =>
    readFileSync(new URL('samples/game-v1.json', import.meta.url), 'utf8'),
};

describe.each(Object.keys(SAVES))('%s', (name) => {
  it('brings back what play changed, and takes on what the next version changed', async () => {
    const { sim, hero, guard, thief, bandit, body, newcomer } = await start({
      wall: 9,
      jumpSpeed: 11,
      hasNewcomer: true,
    });
    expect(sim.load(await SAVES[name]())).toEqual({ missing: [] });
    steps(sim, 30);
    expect(hero.transform.position.distanceTo(at(1, 0, 6))).toBeLessThan(0.01);
    expect(hero.controller.settings).toMatchObject({ jumpSpeed: 11, airMaxSpeed: 3 });
    expect([hero.purse.coins, hero.purse.owes === guard, hero.animator.isPlaying('Wave')]).toEqual([
      12,
      true,
      true,
    ]);
    expect([guard.animator.state(), sim.world.has(thief), newcomer.transform.position.x]).toEqual([
      'Down',
      false,
      -9,
    ]);
    expect(new Vector3(-6, 0.5, 3).distanceTo(body.translation())).toBeLessThan(0.02);
    expect([bandit.ragdoll.state, bandit.ragdoll.settings.knockDown]).toEqual(['fallen', 110]);
    expect(bandit.ragdoll.limb('head').body.translation().y).toBeLessThan(0.4);
    const ghost = sim.world.entities.find(({ saveKey }) => saveKey === 'ghost');
    expect([ghost.transform.position.y, ghost.tint.getHex(), ghost.movementMode]).toEqual([
      4,
      0x00ff00,
      { name: 'hover', state: { ticks: 330 } },
    ]);

    hero.control.move.set(0, 0, 1);
    steps(sim, 120);
    // The wall's face is now at 8.5.
    expect(hero.transform.position.z).toBeCloseTo(8.5 - hero.controller.settings.radius, 1);
  });
});

describe('a saved game', () => {
  it('takes under 1 KB for each character, and survives JSON', async () => {
    const saved = (await played()).sim.save();
    expect(JSON.parse(JSON.stringify(saved))).toStrictEqual(saved);
    for (const entity of saved.state.entities) expect(JSON.stringify(entity).length).toBeLessThan(1000);
  });

  it('leaves a fallen body where and as it lay', async () => {
    const [first, second] = [await played(), await start()];
    second.sim.load(first.sim.save());
    steps(second.sim, 120);
    for (const { name, body } of first.bandit.ragdoll.limbs)
      expect(
        new Vector3()
          .copy(body.translation())
          .distanceTo(second.bandit.ragdoll.limb(name).body.translation()),
        name,
      ).toBeLessThan(0.1);
  });

  it('loads into the running game, and undoes all that came after it', async () => {
    const game = await start();
    const { sim, hero, thief, bandit, guard } = game;
    steps(sim, 2);
    const [early, bodies] = [sim.save(), sim.physics.bodies.len()];
    playVillage(sim, game);
    sim.load(early);
    steps(sim, 30);
    expect([sim.world.size, sim.physics.bodies.len(), sim.world.has(thief), bandit.ragdoll.state]).toEqual([
      5,
      bodies,
      true,
      'standing',
    ]);
    expect([hero.transform.position.z, hero.purse.coins, guard.animator.state()]).toEqual([
      expect.closeTo(0, 2),
      0,
      'Up',
    ]);
    expect([hero.animator.isPlaying('Wave'), hero.controller.settings.airMaxSpeed === 3]).toEqual([
      false,
      false,
    ]);
  });

  it('is refused by name if it is cut, corrupt, newer or foreign, and changes nothing', async () => {
    const text = await SAVES['a save of today']();
    const { sim } = await start();
    const before = digest(sim.snapshot());
    for (const length of [0, 1, 60, text.length - 1])
      expect(() => sim.load(text.slice(0, length))).toThrow(/cut short/);
    expect(() => sim.load(text.replace('"coins":12', '"coins":13'))).toThrow(/corrupt/);
    expect(() => sim.load({ ...JSON.parse(text), version: 2 })).toThrow(/newer/);
    expect(() => sim.load(sim.snapshot())).toThrow(/goes to sim.restore/);
    expect(() => sim.load(null)).toThrow(/no saved game/);
    expect(digest(sim.snapshot())).toBe(before);
    const bare = await emptySimulation();
    expect(() => bare.load(text)).toThrow(/component "purse".*plug-in/);
  });

  it('changes nothing if a component fails half way', async () => {
    const text = await SAVES['a save of today']();
    const sim = await emptySimulation();
    const load = (saved, { kind }) => (kind === 'game' ? JSON.parse('') : saved);
    sim.use({
      name: 'broken',
      install: (app) => app.component('purse', { save: ({ coins }) => ({ coins }), load }),
    });
    setUpVillage(sim, await sharedMannequin());
    const before = digest(sim.snapshot());
    expect(() => sim.load(text)).toThrow(/"purse" cannot be loaded/);
    expect(digest(sim.snapshot())).toBe(before);
  });
});
