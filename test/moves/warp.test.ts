import { createSimulation, loadCharacter, mantle, vault, warp } from 'surefoot';
import { Object3D, Vector3 } from 'three';
import { describe, expect, it, onTestFinished } from 'vitest';
import { drawn, frames, headingOf, MANNEQUIN, movingBox, spawnBody } from '../support/bodies.js';
import { describeWarps, finish, watchHands } from '../support/describe-moves.js';
import { slope, stairs } from '../support/planted-feet.js';
import { block, MANNEQUIN_PATH, steps } from '../support/stage.js';

describeWarps(MANNEQUIN);

const gap = (hero, { x, z }) => Math.hypot(hero.transform.position.x - x, hero.transform.position.z - z);
const JAB = { window: { start: 0, end: 0.3 } };

describe('warp', () => {
  it.each([
    ['farther', [1, 0, 6], {}],
    ['behind', [-1, 0, -2], {}],
    ['up a slope', [1, 0, 4], { solids: [slope(30).level] }],
    ['up stairs', [0, 0, 3], { solids: [stairs(0.18, 0.3).level] }],
    ['on a character that moves by input', [2, 0, 2], { rootMotion: false }],
  ])('ends a roll on a target %s, and stays there', async (_, place, options) => {
    const { sim, hero } = await spawnBody(MANNEQUIN, options);
    const target = new Vector3(...place);
    const { rootMotion } = hero.controller.settings;
    expect(finish(sim, warp(sim, hero, 'Roll', target, { facing: { x: 1, y: 0, z: 0 } }))).toBe('arrived');
    steps(sim, 30);
    expect(gap(hero, target)).toBeLessThan(0.01);
    expect(headingOf(hero)).toBeCloseTo(90, 0);
    expect(hero.controller.settings.rootMotion).toBe(rootMotion);
  });

  it.each([20, 144])(
    'arrives at %d ticks a second, from a run, with a clip played fast',
    async (tickRate) => {
      const sim = await createSimulation({ tickRate });
      onTestFinished(() => sim.dispose());
      sim.addLevel(block([50, 1, 50], [0, -0.5, 0]));
      const hero = sim.spawn({ character: await MANNEQUIN.load() });
      hero.control.move.x = 1;
      steps(sim, tickRate / 2);
      const target = new Vector3(3, 0, 3);
      const move = warp(sim, hero, hero.animator.play('Roll', { speed: 1.7 }), target, {
        window: { start: 0, end: 0.77 },
      });
      while (!move.outcome) sim.step();
      expect(gap(hero, target)).toBeLessThan(0.01);
    },
  );

  it("leaves the clip alone outside the clip's own window", async () => {
    const character = await loadCharacter(MANNEQUIN_PATH);
    const { sim, hero } = await spawnBody({ ...MANNEQUIN, load: async () => character });
    const twin = sim.spawn({ character, position: { x: -9, y: 0, z: 0 } });
    const move = warp(
      sim,
      hero,
      character.clips.get('Roll').with({ windows: [{ name: 'warp', start: 0.25, end: 0.75 }] }),
      { x: 2, y: 0, z: 2 },
    );
    twin.animator.play('Roll');
    steps(sim, 15);
    expect(gap(hero, { x: 0, z: twin.transform.position.z })).toBeLessThan(1e-6);
    steps(sim, 30);
    expect(move.outcome).toBe('arrived');
    const { z } = twin.transform.position;
    steps(sim, 40);
    expect(gap(hero, { x: 2, z: 2 + twin.transform.position.z - z })).toBeLessThan(0.01);
  });

  it('is stopped by a wall, and does not shoot on afterwards', async () => {
    const { sim, hero } = await spawnBody(MANNEQUIN, { solids: [block([20, 3, 0.05], [0, 1.5, 2.025])] });
    expect(finish(sim, warp(sim, hero, 'Roll', { x: 0, y: 0, z: 8 }))).toBe('missed');
    expect(hero.controller.velocity.length()).toBeLessThan(1);
    steps(sim, 30);
    expect(hero.transform.position.z).toBeCloseTo(2 - hero.character.radius, 2);
  });

  it('homes an attack in on a character that runs past', async () => {
    const { sim, hero } = await spawnBody(MANNEQUIN);
    const enemy = sim.spawn({ position: { x: -3, y: 0, z: 2 } });
    enemy.control.move.x = 0.3;
    steps(sim, 30);
    const move = warp(sim, hero, 'Attack1', enemy, { ...JAB, distance: 0.9 });
    while (!move.outcome) sim.step();
    const { x, z } = enemy.transform.position.clone().sub(hero.transform.position);
    expect(Math.abs(Math.hypot(x, z) - 0.9)).toBeLessThan(0.01);
    expect(Math.abs(headingOf(hero) - (Math.atan2(x, z) * 180) / Math.PI)).toBeLessThan(1);
  });

  it('goes no farther than maxDistance, and part of the way at part weight', async () => {
    const { sim, hero } = await spawnBody(MANNEQUIN);
    expect(finish(sim, warp(sim, hero, 'Attack1', { x: 30, y: 0, z: 0 }, { ...JAB, maxDistance: 2 }))).toBe(
      'missed',
    );
    expect(gap(hero, { x: 2, z: 0 })).toBeLessThan(0.01);
    hero.controller.teleport({ x: 0, y: 0, z: 0 });
    finish(sim, warp(sim, hero, 'Roll', { x: 4, y: 0, z: 3 }, { weight: 0.5 }));
    expect(gap(hero, { x: 2, z: 3 })).toBeLessThan(0.01);
  });

  it('leaps to a height', async () => {
    const { sim, hero } = await spawnBody(MANNEQUIN);
    const target = new Vector3(1, 3, 2);
    finish(sim, warp(sim, hero, 'Mantle', target, { window: { start: 0, end: 1.2 } }));
    expect(hero.transform.position.distanceTo(target)).toBeLessThan(0.01);
  });

  it('ends with its action, with the next warp, or with its entity', async () => {
    const { sim, hero } = await spawnBody(MANNEQUIN);
    const start = () => warp(sim, hero, 'Roll', { x: 5, y: 0, z: 0 });
    for (const interrupt of [() => hero.animator.play('Flinch'), start, () => sim.world.remove(hero)]) {
      const move = start();
      steps(sim, 10);
      interrupt();
      steps(sim, 1);
      expect(move.outcome).toBe('interrupted');
    }
  });

  it('refuses bad input before it plays anything', async () => {
    const { sim, hero } = await spawnBody(MANNEQUIN);
    const here = new Vector3();
    expect(() => warp(sim, hero, 'Rol', here)).toThrow(/Did you mean "Roll"/);
    expect(() => warp(sim, hero, 'Roll', { x: NaN, y: 0, z: 0 })).toThrow(/finite point, or an entity/);
    expect(() => warp(sim, hero, 'Roll', new Object3D())).toThrow(/Give its entity, or its position/);
    expect(() => warp(sim, hero, 'Roll', here, { window: 'lunge' })).toThrow(/no window "lunge"/);
    expect(() => warp(sim, hero, 'Roll', here, { window: { start: 0, end: 9 } })).toThrow(
      /end of the warp's window is 9/,
    );
    expect(() => mantle(sim, hero, { clip: 'Roll' })).toThrow(/"Roll" does not rise/);
    expect(() => vault(sim, hero, { maxHeight: 0.1 })).toThrow(/maxHeight is 0.1/);
    expect(hero.animator.isPlaying('Roll')).toBe(false);
  });
});

const ledge = (height, depth = 4) => block([6, height, depth], [0, height / 2, 0.6 + depth / 2]);

describe('mantle and vault', () => {
  it.each([
    ['nothing ahead', mantle, []],
    ['a step', mantle, [ledge(0.3)]],
    ['a wall too high', mantle, [ledge(2.1)]],
    ['a ledge too far off', mantle, [ledge(1).translateZ(1)]],
    ['a slope', mantle, [slope(40).level.translateZ(-0.7)]],
    ['a ledge under a low roof', mantle, [ledge(1), block([6, 0.1, 4], [0, 2.5, 2.6])]],
    ['a roof over the character', mantle, [ledge(1), block([6, 0.1, 1], [0, 2.2, 0])]],
    ['a top too thin to stand on', mantle, [ledge(1, 0.1)]],
    ['a wall too thick to vault', vault, [ledge(1, 1.5)]],
    ['a crate on the landing', vault, [ledge(1, 0.3), block([6, 1, 2], [0, 0.5, 2.2])]],
  ])('do nothing at %s', async (_, move, solids) => {
    const { sim, hero } = await spawnBody(MANNEQUIN, { solids });
    expect(move(sim, hero)).toBeUndefined();
    expect(hero.animator.playing.map(({ clip }) => clip.name)).toEqual(['Idle']);
  });

  it('do not climb onto another character, or into one', async () => {
    const { sim, hero } = await spawnBody(MANNEQUIN, { solids: [ledge(1)] });
    sim.spawn({ position: { x: 0, y: 1, z: 1 } });
    sim.spawn({ position: { x: 0, y: 0, z: -0.7 } });
    steps(sim, 2);
    expect(mantle(sim, hero)).toBeUndefined();
    expect(mantle(sim, hero, { direction: { x: 0, y: 0, z: -1 } })).toBeUndefined();
  });

  it('catch a high ledge from a running jump, whatever the player presses', async () => {
    const { sim, hero } = await spawnBody(MANNEQUIN, { solids: [ledge(3)], position: { x: 0, y: 0, z: -1 } });
    let move;
    sim.addSystem('control', () => {
      hero.control.move.set(move ? 1 : 0, 0, 1);
      hero.control.jump = true;
      move ??= mantle(sim, hero);
    });
    steps(sim, 40);
    expect(mantle(sim, hero)).toBeUndefined();
    expect(finish(sim, move)).toBe('arrived');
    expect(hero.transform.position.y).toBeCloseTo(3, 2);
  });

  it.each([
    ['a shelf', block([6, 0.05, 3], [0, 1.475, 2.1])],
    ['a top that slopes up', block([6, 1, 4], [0, 1.3, 0.6]).rotateX(-0.3).translateZ(2).translateY(-0.5)],
    ['a top that slopes down', block([6, 1, 4], [0, 1.3, 0.6]).rotateX(0.3).translateZ(2).translateY(-0.5)],
    ['a top that slopes across', block([3, 1, 4], [0, 0.8, 2.6]).rotateZ(0.25)],
  ])('get onto %s', async (_, solid) => {
    const { sim, hero } = await spawnBody(MANNEQUIN, { solids: [solid] });
    expect(finish(sim, mantle(sim, hero))).toBe('arrived');
    steps(sim, 30);
    expect(hero.controller.grounded).toBe(true);
    expect(hero.transform.position.y).toBeGreaterThan(1.1);
  });

  it('hold on to a ledge that moves', async () => {
    const { sim, hero } = await spawnBody(MANNEQUIN);
    const lift = movingBox(sim, [8, 1, 4], (time) => [time, 0.6 + 0.5 * time, 2.6, 0.1 * time]);
    frames(sim, 3);
    const move = mantle(sim, hero);
    const { held } = watchHands(sim, hero, move, { y: 0.5, z: -2 }, (point) => lift.worldToLocal(point));
    expect(move.outcome).toBe('arrived');
    expect(held).toBeGreaterThan(0.25);
    expect(lift.worldToLocal(hero.object3d.position.clone()).y).toBeCloseTo(0.5, 2);
  });

  it.each(['is blocked', 'loses its ledge', 'is cancelled'])('drop a climber that %s', async (mishap) => {
    const { sim, hero } = await spawnBody(MANNEQUIN);
    const level = sim.addLevel(ledge(2));
    frames(sim, 1);
    const move = mantle(sim, hero);
    frames(sim, 30);
    if (mishap === 'is blocked') sim.addLevel(block([6, 0.1, 6], [0, 3, 0]));
    else if (mishap === 'loses its ledge') level.remove();
    else move.cancel();
    let hips = drawn(hero, 'hips');
    frames(sim, 120, () => expect(hips.distanceTo((hips = drawn(hero, 'hips')))).toBeLessThan(0.25));
    expect(move.outcome).toBe(mishap === 'is cancelled' ? 'interrupted' : 'missed');
    expect(hero.transform.position.y).toBeCloseTo(0, 2);
    expect(hips.y).toBeCloseTo(0.97, 1);
  });

  it('take the same path whether or not anything is drawn', async () => {
    const climb = async (draws) => {
      const { sim, hero } = await spawnBody(MANNEQUIN, { solids: [ledge(1.4)] });
      const path = [];
      mantle(sim, hero);
      steps(sim, 110, () => (path.push(...hero.transform.position), draws && sim.present(0.3)));
      return path;
    };
    expect(await climb(true)).toEqual(await climb(false));
  });
});
