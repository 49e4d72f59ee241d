import { describe, expect, it } from 'vitest';
import { arena, FLOOR, run, vector } from '../support/arena.js';

async function twoWalkers() {
  const sim = await arena('boxes', [FLOOR]);
  const [hero, other] = [0, 1].map((x) => sim.spawn({ position: vector(x, 0, 0) }));
  other.control.move.z = 0.1;
  const expectAllWell = () => {
    hero.control.move = vector(0, 0, 0.1);
    run(sim, 1);
    for (const { controller, transform } of [hero, other]) {
      expect(controller.velocity.z).toBeCloseTo(1, 3);
      expect(transform.position.distanceTo(controller.body.translation())).toBeLessThan(1e-4);
      expect(controller.body.isEnabled()).toBe(true);
    }
  };
  return { sim, hero, expectAllWell };
}

describe('a bad setting', () => {
  it('is refused by name, at spawn and later, and changes nothing', async () => {
    const { sim, hero, expectAllWell } = await twoWalkers();
    const { settings } = hero.controller;
    const before = { ...settings };
    for (const name of Object.keys(settings)) {
      expect(() => sim.spawn({ controller: { [name]: NaN } })).toThrow(new RegExp(`"${name}".* is NaN`));
      expect(() => (settings[name] = NaN)).toThrow(new RegExp(`"${name}".* is NaN`));
    }
    expect({ ...settings }).toEqual(before);
    expect([sim.world.size, sim.physics.bodies.len()]).toEqual([2, 2]);
    expectAllWell();
  });

  it.each([
    [{ stepHight: 1 }, 'Did you mean "stepHeight"?'],
    [{ maxSlope: 45 }, 'in radians'],
    [{ radius: 1 }, 'at least twice "radius"'],
    [{ height: 0.5 }, 'at least twice "radius"'],
    [{ jumpSpeed: -1 }, '0 or more'],
  ])('such as %o says how to mend it', async (controller, advice) => {
    const { sim, hero } = await twoWalkers();
    expect(() => sim.spawn({ controller })).toThrow(advice);
    expect(() => Object.assign(hero.controller.settings, controller)).toThrow(advice);
  });
});

describe.each([NaN, Infinity, 1e39])('%d', (bad) => {
  it.each([
    ['control.move', (hero) => hero.control.move.set(bad, 0, 0)],
    ['control.face', (hero) => (hero.control.face = vector(bad))],
    ['velocity', (hero) => hero.controller.velocity.set(0, bad, 0)],
    ['transform.position', (hero) => hero.transform.position.setX(bad)],
    ['gravity', (hero) => hero.controller.settings.gravity.setX(bad)],
    ['rootMotion', (hero) => hero.controller.rootMotion.set(vector(bad))],
  ])('in %s is reported once and harms nothing', async (name, spoil) => {
    for (const stage of ['control', 'beforePhysics'] as const) {
      const { sim, hero, expectAllWell } = await twoWalkers();
      const stop = sim.addSystem(stage, () => spoil(hero));
      run(sim, 0.1);
      stop();
      expectAllWell();
      expect(sim.takeErrors()).toEqual([expect.stringContaining(name)]);
    }
  });

  it('is refused by spawn, teleport, addImpulse and jump', async () => {
    const { sim, hero, expectAllWell } = await twoWalkers();
    expect(() => sim.spawn({ position: vector(bad) })).toThrow('position');
    expect(() => hero.controller.teleport(vector(bad))).toThrow('teleport');
    expect(() => hero.controller.addImpulse(vector(bad))).toThrow('impulse');
    expect(() => hero.controller.jump(bad)).toThrow('jump');
    expectAllWell();
  });
});

it('reports a mode or a filter that throws, and goes on', async () => {
  const { sim, hero, expectAllWell } = await twoWalkers();
  const fail = (message: string) => () => {
    throw new Error(message);
  };
  hero.controller.mode = fail('mode');
  hero.controller.settings.filter = fail('filter');
  sim.step();
  expect(new Set(sim.takeErrors())).toEqual(new Set(['mode', 'filter']));
  hero.controller.mode = hero.controller.settings.filter = null;
  expectAllWell();
});

it("survives a character's body being removed from Rapier, and says so", async () => {
  const { sim, expectAllWell } = await twoWalkers();
  const lost = sim.spawn({ position: vector(5, 0, 0) });
  sim.physics.removeRigidBody(lost.controller.body);
  expectAllWell();
  expect(sim.takeErrors()).toEqual([expect.stringContaining('removed from Rapier')]);
  expect(() => lost.controller.teleport(vector())).toThrow('was removed');
  sim.world.remove(lost);
});

it('refuses to touch a body that is gone, even before the next tick', async () => {
  const { sim, expectAllWell } = await twoWalkers();
  const lost = sim.spawn({ position: vector(5, 0, 0) });
  sim.physics.removeRigidBody(lost.controller.body);
  expect(() => lost.controller.teleport(vector())).toThrow('was removed');
  sim.world.remove(lost);
  expectAllWell();
});
