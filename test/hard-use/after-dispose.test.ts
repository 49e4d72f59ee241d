import { init, World as PhysicsWorld } from '@dimforge/rapier3d-compat';
import { aim, lookAt, mantle, naturalMotion, placeFeet, reach, vault, warp } from 'surefoot';
import { showDebug } from 'surefoot/debug';
import { createFollowCamera } from 'surefoot/player';
import { PerspectiveCamera, Scene } from 'three';
import { describe, expect, it } from 'vitest';
import { block, onFloor, sharedMannequin, steps } from '../support/stage.js';

const ahead = { x: 0, y: 0, z: 1 };
const SAYS_SO = /after dispose\(\)|was removed/;

async function disposed(physics?: PhysicsWorld) {
  const sim = await onFloor({ physics, scene: new Scene() });
  const hero = sim.spawn({ character: await sharedMannequin() });
  const level = sim.addLevel(block([1, 1, 1], [5, 0, 0]));
  const ragdoll = sim.ragdoll(hero, { powered: true });
  const handles = {
    feet: placeFeet(sim, hero),
    roll: warp(sim, hero, 'Roll', ahead),
    stop: sim.on('fell', () => {}),
  };
  steps(sim, 3);
  sim.dispose();
  return { sim, hero, level, ragdoll, ...handles };
}

describe.each([
  ['its own physics', async () => undefined],
  ["the user's physics", () => init().then(() => new PhysicsWorld(ahead))],
])('a simulation with %s, once disposed of,', (_, makePhysics) => {
  it('says so for each of its methods', async () => {
    const { sim, hero } = await disposed(await makePhysics());
    const PRIVATE = /^(constructor|dispose|withStore|check.*)$/;
    const own = Object.getPrototypeOf(sim);
    const members = [own, Object.getPrototypeOf(own)].flatMap((owner) =>
      Object.entries(Object.getOwnPropertyDescriptors(owner)),
    );
    const methods = members.filter(([name, { value }]) => typeof value === 'function' && !PRIVATE.test(name));
    expect(methods.length).toBeGreaterThan(12);
    for (const [name] of methods)
      expect(() => sim[name](hero)).toThrow(`${name}() was called after dispose()`);
  });

  it.each<[string, (left) => unknown]>([
    ['teleport', ({ hero }) => hero.controller.teleport(ahead)],
    ['jump', ({ hero }) => hero.controller.jump()],
    ['addImpulse', ({ hero }) => hero.controller.addImpulse(ahead)],
    ['enabled', ({ hero }) => (hero.controller.enabled = false)],
    ['play', ({ hero }) => hero.animator.play('Roll')],
    ['fall', ({ ragdoll }) => ragdoll.fall()],
    ['hit', ({ ragdoll }) => ragdoll.hit('head', ahead)],
    ['warp', ({ sim, hero }) => warp(sim, hero, 'Roll', ahead)],
    ...[mantle, vault, placeFeet, naturalMotion].map((call) => [
      call.name,
      ({ sim, hero }) => call(sim, hero),
    ]),
    ...[lookAt, aim, reach].map((call) => [call.name, ({ sim, hero }) => call(sim, hero, ahead)]),
    [
      'createFollowCamera',
      ({ sim, hero }) => createFollowCamera(sim, hero, { camera: new PerspectiveCamera() }),
    ],
    ['showDebug', ({ sim }) => showDebug(sim, { scene: new Scene() })],
  ])('says so for %s', async (_, use) => {
    const left = await disposed(await makePhysics());
    expect(() => use(left)).toThrow(SAYS_SO);
  });

  it('lets whatever it handed out be cleaned up in any order', async () => {
    const { sim, hero, level, ragdoll, feet, roll, stop } = await disposed(await makePhysics());
    level.remove();
    ragdoll.remove();
    feet.remove();
    roll.cancel();
    stop();
    sim.world.remove(hero);
    sim.dispose();
    expect([roll.outcome, roll.action.outcome, hero.object3d.parent]).toEqual([
      'interrupted',
      'interrupted',
      null,
    ]);
  });
});
