import {
  Animator,
  ControllerWorld,
  createGraph,
  placeFeet,
  PRIORITY,
  setMovementParameters,
  warp,
} from 'surefoot';
import * as core from 'surefoot/core';
import { ColliderDesc, World } from '@dimforge/rapier3d-compat';
import { Vector3 } from 'three';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { emptySimulation } from '../snapshot/game.js';
import { at } from '../snapshot/scene.js';
import { block, sharedMannequin, steps } from '../support/stage.js';

async function start(install = () => {}, spawn = {}) {
  const sim = await emptySimulation({ plugins: [{ name: 'test', install }] });
  sim.addLevel(block([200, 1, 200], [0, -0.5, 0]));
  return { sim, hero: sim.spawn({ character: await sharedMannequin(), ...spawn }) };
}

describe('a system', () => {
  it('runs where it asks to, and in stepCharacter only if it is predicted', async () => {
    const log: string[] = [];
    const add = (app, name, options) =>
      app.system({ name, run: (entities) => log.push(`${name} ${entities.length}`), ...options });
    const { sim, hero } = await start((app) => {
      add(app, 'late', { stage: 'afterPhysics', before: 'deliverEvents', predicted: true });
      add(app, 'plain', { stage: 'control' });
      add(app, 'first', { stage: 'control', before: 'beginTick', predicted: true });
      add(app, 'unused', { stage: 'control', with: ['ragdoll'] });
    });
    sim.spawn({ position: at(5, 0, 0) });
    sim.addSystem('control', () => log.push('game'));
    sim.step();
    expect(log.splice(0)).toEqual(['first 2', 'plain 2', 'game', 'late 2']);
    sim.stepCharacter(hero);
    expect(log).toEqual(['first 1', 'late 1']);
  });

  it('is refused by name if its place or its name is wrong', async () => {
    const { sim } = await start();
    const app = sim.use({ name: 'other', install: (app) => app });
    const system = { name: 'mine', stage: 'control', run() {} };
    expect(() => app.system({ ...system, after: 'beginTik' })).toThrow(/Did you mean "beginTick"/);
    expect(() => app.system({ ...system, name: 'solveCapsules' })).toThrow(/already a system/);
    expect(() => app.component('animator', {})).toThrow(/is taken/);
    expect(() => app.event('landed')).toThrow(/already an event/);
    expect(() => sim.use({ name: 'other', install() {} })).toThrow(/Another plug-in/);
  });

  it('of a feature that nobody uses does not run', async () => {
    const { sim } = await start();
    const ran = new Set<string>();
    steps(sim, 1);
    sim.profiler = (name) => ran.add(name);
    sim.update(1 / 60);
    expect(ran).toContain('solveCapsules');
    expect([...ran].filter((name) => /ragdoll|warp|ledge|correction|mode/i.test(name))).toEqual([]);
  });
});

describe('a component', () => {
  it('is cleaned up once, when it is replaced or removed, or its entity or simulation goes', async () => {
    const log: string[] = [];
    const attach = (_, value) => (log.push(`+${value}`), () => log.push(`-${value}`));
    const { sim, hero } = await start((app) => app.component('torch', { attach }));
    sim.world.addComponent(hero, 'torch', 'a');
    sim.world.update(hero, { torch: 'b' });
    sim.step();
    sim.world.removeComponent(hero, 'torch');
    sim.world.addComponent(hero, 'torch', 'c');
    sim.world.remove(hero);
    sim.world.add({ torch: 'd' });
    sim.dispose();
    expect(log.join(' ')).toBe('+a -a +b -b +c -c +d -d');
  });

  it('points at the right entity after a restore elsewhere, with an event that was on its way', async () => {
    let raise;
    const install = (app) => {
      app.component('foe', { save: (foe, refs) => refs.entity(foe), load: (id, refs) => refs.entity(id) });
      raise = app.event('taunt');
    };
    const { sim, hero } = await start(install);
    const foe = sim.spawn({ position: at(4, 0, 0) });
    sim.world.addComponent(hero, 'foe', foe);
    raise(hero, { at: foe, words: 'Ha', from: at(1, 2, 3) });
    const other = await emptySimulation({ plugins: [{ name: 'test', install }] });
    const heard = vi.fn();
    other.on('taunt', heard);
    other.restore(sim.snapshot());
    other.step();
    expect(other.entityOf(1).foe).toBe(other.entityOf(2));
    const [[event]] = heard.mock.calls;
    expect([event.at === other.entityOf(2), event.words, event.from]).toEqual([true, 'Ha', at(1, 2, 3)]);
  });

  it('that is no plain data is refused by name', async () => {
    const { sim, hero } = await start((app) =>
      app.component('bag', { save: (bag) => bag, load: (bag) => bag }),
    );
    sim.world.addComponent(hero, 'bag', new Map());
    expect(() => sim.snapshot()).toThrow(/"bag" cannot be saved: it holds a Map/);
  });
});

describe('who moves a character', () => {
  const drifting = (app) => app.mode('drift', { move: ({ controller }) => controller.velocity.set(1, 0, 0) });

  it('is a ragdoll, then a warp, then a mode, then a function, then input', async () => {
    const { sim, hero } = await start(drifting);
    const { controller } = hero;
    const movers = [controller.mover];
    controller.mode = ({ velocity }) => velocity.set(-1, 0, 0);
    movers.push(controller.mover);
    sim.setMode(hero, 'drift');
    steps(sim, 60);
    expect(hero.transform.position.x).toBeCloseTo(1, 3);
    movers.push(controller.mover);
    const roll = warp(sim, hero, 'Roll', at(1, 0, 4));
    movers.push(controller.mover);
    while (!roll.outcome) sim.step();
    expect([roll.outcome, controller.mover]).toEqual(['arrived', 'drift']);
    const second = warp(sim, hero, 'Roll', at(1, 0, 8));
    sim.ragdoll(hero);
    sim.step();
    expect([...movers, controller.mover, second.outcome]).toEqual([
      'default',
      'mode',
      'drift',
      'warp',
      'ragdoll',
      'interrupted',
    ]);
  });

  it("never changes the user's settings or control", async () => {
    const { sim, hero } = await start(undefined, {
      rootMotion: false,
      controller: { rootMotionSharpness: 5 },
    });
    const seen = new Set<string>();
    hero.control.move.set(1, 0, 0);
    for (const stage of ['animation', 'rootMotion', 'beforePhysics', 'afterPhysics']) {
      sim.addSystem(stage, () => {
        const { control, settings } = hero.controller;
        seen.add(
          `${control === hero.control} ${control.move.x} ${settings.rootMotion} ${settings.rootMotionSharpness}`,
        );
      });
    }
    warp(sim, hero, 'Roll', at(0, 0, 4));
    steps(sim, 20);
    sim.ragdoll(hero);
    steps(sim, 20);
    expect([...seen]).toEqual(['true 1 false 5']);
  });

  it('can be a takeover that carries it, and hands it back enabled', async () => {
    const { sim, hero } = await start();
    const seat = { name: 'seat', priority: PRIORITY.attachment, carries: true };
    hero.controller.takeOver(seat);
    const stop = sim.addSystem('afterPhysics', () => hero.controller.carryTo(at(0, 3, 0)));
    steps(sim, 30);
    expect([hero.transform.position.y, hero.controller.enabled]).toEqual([3, false]);
    stop();
    hero.controller.handBack(seat);
    steps(sim, 60);
    expect([hero.transform.position.y, hero.controller.grounded]).toEqual([expect.closeTo(0, 2), true]);
  });

  it('can be a mode that goes by the root motion of its own clip, until a teleport', async () => {
    const exit = vi.fn();
    const { sim, hero } = await start((app) =>
      app.mode('stroll', { animation: 'Walk', rootMotion: true, fade: 0, move() {}, exit }),
    );
    sim.setMode(hero, 'stroll');
    steps(sim, 240);
    expect(hero.transform.position.z / 4).toBeCloseTo(hero.character.clips.get('Walk').motion.speed, 1);
    hero.controller.teleport(at(9, 0, 0));
    steps(sim, 30);
    expect([hero.movementMode, exit.mock.calls.length, hero.animator.isPlaying('Walk')]).toEqual([
      undefined,
      1,
      false,
    ]);
    expect(() => sim.setMode(hero, 'strol')).toThrow(/Did you mean "stroll"/);
  });
});

describe('a pose step', () => {
  it('gets simulated time, hears of teleports and restores, and can scale a joint', async () => {
    const { sim, hero } = await start();
    let last;
    sim.addPoseStep(hero, (pose, seconds) => {
      last = [seconds, pose.cut];
      pose.setLocalScale('Head', 2);
    });
    const frame = () => (sim.update(0.02), last);
    expect([frame()[1], frame()]).toEqual([true, [expect.closeTo(0.02, 9), false]]);
    sim.timeScale = 0.5;
    expect(frame()).toEqual([expect.closeTo(0.01, 9), false]);
    sim.paused = true;
    expect(frame()).toEqual([0, false]);
    const bytes = sim.snapshot();
    hero.controller.teleport(at(0.1, 0, 0));
    expect([frame()[1], frame()[1]]).toEqual([true, false]);
    sim.restore(bytes);
    expect(frame()[1]).toBe(true);
    expect(hero.object3d.getObjectByName('Head').getWorldScale(new Vector3()).y).toBeCloseTo(2, 4);
  });
});

it('moves an Animator and a ControllerWorld that are joined by hand as a simulation would', async () => {
  const character = await sharedMannequin();
  const sim = await emptySimulation();
  const physics = new World({ x: 0, y: -9.81, z: 0 });
  onTestFinished(() => physics.free());
  for (const world of [physics, sim.physics])
    world.createCollider(ColliderDesc.cuboid(50, 0.5, 50).setTranslation(0, -0.5, 0));
  const hero = sim.spawn({ character });
  const controllers = new ControllerWorld(physics);
  const controller = controllers.create({ settings: { ...hero.controller.settings } });
  const animator = new Animator(character, createGraph(character, hero.animator.graph.toJSON()));
  for (let tick = 0; tick < 300; tick++) {
    for (const one of [hero, { control: controller.control, animator }]) {
      one.control.move.set(Math.sin(tick / 30), 0, Math.cos(tick / 30));
      one.control.jump = tick === 40;
      if (tick === 120) one.animator.play('Roll');
      if (tick === 220) one.animator.play('Mantle');
    }
    sim.step();
    controllers.beginTick();
    setMovementParameters(animator, controller, sim.dt);
    animator.advance(sim.dt);
    controller.rootMotion.copy(animator.rootMotion);
    controllers.move(sim.dt);
    controllers.pressGround();
    physics.step();
    controllers.solve(sim.dt);
    expect(controller.transform).toEqual(hero.transform);
  }
  expect(hero.transform.position.y).toBeGreaterThan(0.3);
});

it('has no feature in the lean simulation, and says which plug-in is missing', async () => {
  const sim = await core.createSimulation();
  onTestFinished(() => sim.dispose());
  const character = await sharedMannequin();
  expect(() => sim.snapshot()).toThrow(/plugins: \[snapshots\]/);
  expect(() => sim.spawn({ character, instanced: true })).toThrow(/plugins: \[crowds\]/);
  expect([sim.world.size, sim.physics.bodies.len()]).toEqual([0, 0]);
  sim.addLevel(block([20, 1, 20], [0, -0.5, 0]));
  const hero = sim.spawn({ character });
  const [feet, roll] = [placeFeet(sim, hero), warp(sim, hero, 'Roll', at(0, 0, 4))];
  for (let frame = 0; frame < 90; frame++) sim.update(1 / 60);
  expect([feet.influence, roll.outcome]).toEqual([1, 'arrived']);
});
