import { World as PhysicsWorld } from '@dimforge/rapier3d-compat';
import { World } from 'miniplex';
import { createGraph, createSimulation, loadCharacter } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { Group, Quaternion, Scene, Vector3 } from 'three';
import { describe, expect, it, vi } from 'vitest';
import { corpusPath, hasCorpus, measured, QUATERNIUS } from '../support/corpus.js';
import { loadStock, positionsOf, withMixer } from '../support/oracle.js';
import { DT, keyed, puppet, still } from '../support/puppet.js';
import { block, onFloor, sharedMannequin, steps } from '../support/stage.js';

const Y = new Vector3(0, 1, 0);
const character = await sharedMannequin();

describe.skipIf(!hasCorpus)("Quaternius's character", async () => {
  if (!hasCorpus) return;
  const quaternius = await loadCharacter(corpusPath(QUATERNIUS));

  it("rolls 4.991 m along its facing, on the clip's own curve", async () => {
    const { scene, animations } = await loadStock(corpusPath(QUATERNIUS));
    const roll = animations.find(({ name }) => name === 'Roll_RM')!;
    const sim = await onFloor();
    const rotation = new Quaternion().setFromAxisAngle(Y, 2);
    const hero = sim.spawn({ character: quaternius, rotation });
    hero.animator.play('Roll_RM', { fade: 0 });
    steps(sim, 120, (tick) => {
      const [root] = withMixer(scene, [[roll, Math.min((tick + 1) * DT, roll.duration)]], () =>
        positionsOf(scene, ['root']),
      );
      expect(root.applyQuaternion(rotation).distanceTo(hero.transform.position.clone().setY(0))).toBeLessThan(
        0.002,
      );
    });
    expect(
      Math.abs(hero.transform.position.length() - measured(QUATERNIUS, 'Roll_RM').displacement[2]),
    ).toBeLessThan(0.01);
  });

  it('stops a roll at a wall and does not pay the distance back', async () => {
    const sim = await onFloor();
    const wall = sim.addLevel(block([10, 4, 1], [0, 2, 2.5]));
    const hero = sim.spawn({ character: quaternius });
    hero.animator.play('Roll_RM', { fade: 0 });
    steps(sim, 75);
    const atWall = hero.transform.position.z;
    expect(atWall).toBeCloseTo(2 - hero.controller.settings.radius, 1);
    wall.remove();
    steps(sim, 60);
    expect(hero.transform.position.z - atWall).toBeLessThan(0.01);
  });

  it('walks at the speed of its planted feet, from a cycle that is in place', async () => {
    const sim = await onFloor();
    const hero = sim.spawn({ character: quaternius });
    hero.animator.play('Walk_Loop', { fade: 0, loop: true });
    steps(sim, 240);
    expect(Math.abs(hero.transform.position.z / 4 / 1.06 - 1)).toBeLessThan(0.1);
  });

  it('sprints at full stick, with no graph given', async () => {
    const sim = await onFloor();
    const hero = sim.spawn({ character: quaternius });
    hero.control.move.set(1, 0, 0);
    steps(sim, 90);
    expect(hero.animator.playing.map(({ clip }) => clip.name)).toEqual(['Sprint_Loop']);
    expect(
      Math.abs(hero.controller.velocity.x / measured(QUATERNIUS, 'Sprint_Loop').footSpeed.speed - 1),
    ).toBeLessThan(0.1);
  });
});

describe('the frame rate', () => {
  const jitter = Array.from({ length: 97 }, (_, frame) => 0.004 + ((frame * 37) % 29) / 1000);
  const RATES = [[1 / 30], [1 / 60], [1 / 144], jitter];

  function play(sim, frames: number[], seconds: number, eachFrame?: (dt: number) => void) {
    for (let [frame, left] = [0, seconds]; left > 1e-9; frame++) {
      const dt = Math.min(frames[frame % frames.length], left);
      sim.update(dt);
      left -= dt;
      eachFrame?.(dt);
    }
  }

  it('does not change where a character ends, or its pose there', async () => {
    const ends: number[][] = [];
    for (const frames of RATES) {
      const sim = await onFloor();
      const hero = sim.spawn({ character });
      sim.addSystem('control', () => {
        hero.control.move.set(Math.sin(sim.tick / 40), 0, 0.6);
        hero.control.jump = sim.tick === 50;
        if (sim.tick === 130) hero.animator.play('Roll');
      });
      play(sim, frames, 4);
      ends.push([...hero.transform.position.toArray(), ...hero.animator.getJointMatrix('LeftHand').elements]);
    }
    expect(ends[0][2]).toBeGreaterThan(5);
    for (const end of ends) expect(end).toEqual(ends[0]);
  });

  it.each(RATES.map((frames) => [frames]))(
    'moves the linked object and its pose evenly, case %#',
    async (frames) => {
      const sim = await onFloor();
      const rising = keyed('Walk', 10, {
        'Root.position': (t) => [0, 0, 2 * t],
        'Arm.position': (t) => [0, t, 0],
      });
      const hero = sim.spawn({ character: await loadCharacter({ scene: puppet(), animations: [rising] }) });
      hero.animator.play('Walk', { fade: 0 });
      sim.update(0.1);
      const arm = hero.object3d.getObjectByName('Arm')!;
      let before = arm.getWorldPosition(new Vector3());
      play(sim, frames, 2, (dt) => {
        const now = arm.getWorldPosition(new Vector3());
        expect(now.z - before.z).toBeCloseTo(2 * dt, 5);
        expect(now.y - before.y).toBeCloseTo(dt, 5);
        before = now;
      });
    },
  );
});

describe('root motion at the controller', () => {
  it('keeps its momentum through a jump', async () => {
    const sim = await onFloor();
    const hero = sim.spawn({ character });
    hero.control.move.set(0, 0, 1);
    steps(sim, 90);
    hero.control.jump = true;
    const states = new Set<string | undefined>();
    steps(sim, 90, () => {
      states.add(hero.animator.state());
      expect(hero.controller.velocity.z).toBeCloseTo(5, 3);
    });
    expect([...states]).toEqual(['Move', 'Jump', 'Fall']);
  });

  it('is switched off and on at run time, while the animation keeps up', async () => {
    const sim = await onFloor();
    const hero = sim.spawn({ character, rootMotion: false, controller: { groundMaxSpeed: 1.4 } });
    hero.animator.play('Roll');
    steps(sim, 80);
    expect(hero.transform.position.z).toBe(0);
    hero.control.move.set(0, 0, 1);
    steps(sim, 30, () =>
      expect(hero.animator.rootDelta.translation.z / DT).toBeCloseTo(hero.controller.velocity.z, 3),
    );
    hero.control.move.set(0, 0, 0);
    steps(sim, 60);
    const { z } = hero.transform.position;
    hero.controller.settings.rootMotion = true;
    hero.animator.play('Roll', { fade: 0 });
    steps(sim, 80);
    expect(hero.transform.position.z - z).toBeCloseTo(3, 3);
  });

  it("makes gravity yield in proportion to the weight of a clip's height", async () => {
    const climb = keyed('Climb', 1, { 'Root.position': (t) => [0, 2 * t, 0] });
    const climber = await loadCharacter({ scene: puppet(), animations: [still('Idle'), climb] });
    for (const weight of [1, 0.75, 0.3, 0]) {
      const sim = await onFloor();
      const hero = sim.spawn({
        character: climber,
        graph: { root: 'Idle' },
        position: { x: 0, y: 50, z: 0 },
      });
      hero.animator.play('Climb', { fade: 0, weight });
      steps(sim, 30);
      expect(hero.controller.velocity.y).toBeCloseTo(2 * weight - 30 * 0.5 * (1 - weight), 3);
    }
  });

  it('lets input steer an action only when it allows that', async () => {
    for (const steer of [false, true]) {
      const sim = await onFloor();
      const hero = sim.spawn({ character });
      hero.animator.play('Roll', { fade: 0, steer });
      hero.control.move.set(1, 0, 0);
      steps(sim, 66);
      expect(hero.transform.position[steer ? 'x' : 'z']).toBeCloseTo(3, steer ? 0 : 3);
    }
  });

  it('emits none for a teleport', async () => {
    const sim = await onFloor();
    const hero = sim.spawn({ character, graph: { root: 'Walk' } });
    steps(sim, 20);
    hero.controller.teleport({ x: 40, y: 0, z: 0 });
    sim.step();
    expect(hero.transform.position.z).toBeCloseTo(1.4 * DT, 5);
  });
});

describe("a character's entity", () => {
  it('gets its object once, from spawn or from world.add, and gives it up when it is removed', async () => {
    const scene = new Scene();
    const world = new World<{ character?; name?: string; transform?; object3d? }>();
    const early = world.add({ character, name: 'before the simulation' });
    const sim = await onFloor({ scene, world });
    const position = new Vector3(5, 0, 0);
    const own = new Group();
    const entities = [
      early,
      sim.spawn({ character, position: { x: -5, y: 0, z: 0 } }),
      world.add({ character, transform: { position, rotation: new Quaternion() }, object3d: own }),
    ];
    const bodies = sim.physics.bodies.len();
    world.addComponent(entities[1], 'name', 'hero');
    sim.update(0.1);
    expect(scene.children).toEqual(entities.map(({ object3d }) => object3d));
    for (const { object3d } of entities)
      expect(object3d.getObjectsByProperty('name', 'Hips')).toHaveLength(1);
    expect(own.position.x).toBe(5);

    const disposed = vi.fn();
    character.scene.traverse(
      (node) =>
        'geometry' in node &&
        [node.geometry, node.material].forEach((part) => part.addEventListener('dispose', disposed)),
    );
    for (const entity of entities) world.remove(entity);
    sim.update(0.1);
    expect([scene.children.length, sim.physics.bodies.len(), disposed.mock.calls.length]).toEqual([
      0,
      bodies - 3,
      0,
    ]);
  });

  it('can be added again after it was removed', async () => {
    const scene = new Scene();
    const sim = await onFloor({ scene });
    const hero = sim.spawn({ character });
    sim.world.add(sim.world.remove(hero));
    hero.animator.play('Roll', { fade: 0 });
    for (let frame = 0; frame < 8; frame++) sim.update(0.2);
    expect(
      scene.getObjectsByProperty('name', 'Root').map((root) => root.getWorldPosition(new Vector3()).z),
    ).toEqual([expect.closeTo(3, 3)]);
  });

  it('honours a model offset', async () => {
    const sim = await onFloor();
    const rotation = new Quaternion().setFromAxisAngle(Y, Math.PI / 2);
    const hero = sim.spawn({ character, rotation, modelOffset: { position: { x: 0, y: -0.1, z: 0.5 } } });
    sim.update(0.1);
    const root = hero.object3d.getObjectByName('Root')!.getWorldPosition(new Vector3());
    expect(root.sub(hero.transform.position).distanceTo({ x: 0.5, y: -0.1, z: 0 })).toBeLessThan(1e-6);
  });

  it("rolls in a user's own Rapier world, which the user steps", async () => {
    await onFloor();
    const physics = new PhysicsWorld({ x: 0, y: -9.81, z: 0 });
    const sim = await createSimulation({ physics });
    sim.addLevel(block([50, 1, 50], [0, -0.5, 0]));
    const hero = sim.spawn({ character });
    hero.animator.play('Roll', { fade: 0 });
    for (let tick = 0; tick < 70; tick++) {
      sim.beforePhysics();
      physics.step();
      sim.afterPhysics();
      sim.present(1);
    }
    expect(hero.object3d.position.z).toBeCloseTo(3, 3);
    sim.dispose();
    expect(physics.bodies.len()).toBe(0);
    physics.free();
  });

  it('delivers clip events and onEnd on the tick, and closes its windows when a handler removes it', async () => {
    const fighter = await loadMannequin();
    fighter.clips.edit('Attack1', {
      events: [{ name: 'shout', time: 0.25 }],
      windows: [{ name: 'hit', start: 0.2, end: 0.5 }],
    });
    const sim = await onFloor();
    const hero = sim.spawn({ character: fighter });
    const heard: unknown[] = [];
    for (const type of ['windowStart', 'clipEvent', 'windowEnd'] as const) {
      sim.on(type, ({ entity, name }) => heard.push([type, name, entity === hero]));
    }
    sim.on('clipEvent', ({ entity }) => sim.world.remove(entity));
    const action = hero.animator.play('Attack1', { onEnd: (outcome) => heard.push(outcome) });
    steps(sim, 20);
    expect(heard).toEqual([
      ['windowStart', 'hit', true],
      ['clipEvent', 'shout', true],
      ['windowEnd', 'hit', true],
      'interrupted',
    ]);
    expect(await action.finished).toBe('interrupted');
  });

  it('is refused with the cause, and nothing left behind, while the simulation goes on', async () => {
    const scene = new Scene();
    const sim = await onFloor({ scene });
    const hero = sim.spawn({ character });
    const bodies = sim.physics.bodies.len();
    const stranger = await loadCharacter({ scene: puppet(), animations: [still('Idle')] });
    await expect(loadCharacter('nowhere/hero.glb')).rejects.toThrow(/hero\.glb.*no file/s);
    expect(() => hero.animator.play('Rol')).toThrow('has no clip "Rol". Did you mean "Roll"?');
    expect(() => sim.spawn({ character, controller: { jumpSpeed: NaN } })).toThrow('"jumpSpeed" is NaN');
    expect(() => sim.spawn({ character, controller: { radius: NaN } })).toThrow('"radius" is NaN');
    expect(() => sim.spawn({ character, controller: { height: NaN } })).toThrow('"height" is NaN');
    expect(() => sim.spawn({ character: Promise.resolve(character) as never })).toThrow(
      'is an await missing?',
    );
    expect(() => sim.spawn({ character, graph: { root: 'Wlk' } })).toThrow('Did you mean "Walk"?');
    expect(() => sim.spawn({ character, graph: createGraph(stranger, { root: 'Idle' }) })).toThrow(
      'was not built for',
    );
    expect([sim.world.size, scene.children.length, sim.physics.bodies.len()]).toEqual([1, 1, bodies]);

    const errors = vi.fn();
    sim.on('error', errors);
    hero.control.move.x = NaN;
    hero.control.face = { x: NaN, y: 0, z: 0 };
    hero.animator.play('Roll', { fade: 0, onEnd: () => expect.fail('a handler that throws') });
    steps(sim, 80);
    expect(hero.transform.position.z).toBeCloseTo(3, 3);
    expect(errors.mock.calls.map(([{ error }]) => error.message).join()).toMatch(
      /control\.move.*a handler that throws/s,
    );
  });
});
