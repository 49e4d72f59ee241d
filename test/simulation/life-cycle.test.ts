import { init, World as PhysicsWorld } from '@dimforge/rapier3d-compat';
import { World } from 'miniplex';
import { createSimulation, type Entity } from 'surefoot';
import { Quaternion } from 'three';
import { describe, expect, it } from 'vitest';
import { addBlocks, arena, FLOOR, run, vector } from '../support/arena.js';

const handMade = (x: number) => ({
  transform: { position: vector(x, 0, 0), rotation: new Quaternion() },
  control: { move: vector(0, 0, 1), jump: false },
});

describe("a capsule's life", () => {
  it("is shared with the user's own worlds, which outlive the simulation", async () => {
    await init();
    const physics = new PhysicsWorld(vector(0, -9.81, 0));
    const world = new World<Entity & { health?: number }>();
    const early = world.add({ ...handMade(0), health: 3 });
    const bystander = world.add({ health: 1 });
    const sim = await createSimulation({ world, physics });
    const late = world.add(handMade(2));
    addBlocks(sim, 'boxes', [FLOOR]);
    run(sim, 1);
    expect(physics.bodies.len()).toBe(2);
    for (const { transform } of [early, late]) expect(transform.position.z).toBeGreaterThan(9);
    sim.dispose();
    expect([physics.bodies.len(), physics.colliders.len(), world.has(bystander)]).toEqual([0, 1, true]);
    world.add(handMade(4));
    physics.step();
    expect(physics.bodies.len()).toBe(0);
    expect(() => sim.step()).toThrow('after dispose()');
    physics.free();
  });

  it('ends with its entity or its component, and begins again if the entity is added back', async () => {
    const sim = await arena('boxes', [FLOOR]);
    const [pooled, stripped] = [sim.spawn(), sim.spawn({ position: vector(2, 0, 0) })];
    sim.world.remove(pooled);
    sim.world.removeComponent(stripped, 'controller');
    sim.step();
    expect([sim.physics.bodies.len(), stripped.controller]).toEqual([0, undefined]);
    pooled.transform.position.set(5, 1, 0);
    sim.world.add(pooled);
    run(sim, 1);
    expect(pooled.controller.grounded).toBe(true);
    expect({ ...pooled.controller.body.translation() }).toEqual({ x: 5, y: expect.closeTo(0, 4), z: 0 });
  });

  it('follows components that were replaced', async () => {
    const sim = await arena('boxes', [FLOOR]);
    const hero = sim.spawn();
    sim.world.update(hero, handMade(7));
    run(sim, 1);
    expect(hero.transform.position.x).toBe(7);
    expect(hero.transform.position.z).toBeGreaterThan(9);
  });

  it('can be begun and ended by handlers and systems', async () => {
    const sim = await arena('boxes', [FLOOR]);
    const drop = (x: number) => sim.spawn({ position: vector(x, 0.5, 0) });
    [0, 2, 4].forEach(drop);
    let landings = 0;
    sim.on('landed', ({ entity }) => {
      landings++;
      sim.world.remove(entity);
      drop(entity.transform.position.x);
    });
    for (const stage of ['control', 'rootMotion', 'beforePhysics', 'afterPhysics'] as const) {
      let last = drop(-20);
      sim.addSystem(stage, () => {
        sim.world.remove(last);
        last = drop(-20);
      });
    }
    // A fall of half a metre ends in its 11th tick.
    run(sim, 55 / 60);
    expect(landings).toBe(15);
    expect([sim.world.size, sim.physics.bodies.len()]).toEqual([7, 7]);
  });

  it('can end with the whole simulation, from a handler', async () => {
    const sim = await arena('boxes', [FLOOR]);
    sim.spawn({ position: vector(0, 0.2, 0) });
    sim.on('landed', () => sim.dispose());
    sim.update(0.25);
    expect(() => sim.spawn()).toThrow('after dispose()');
  });
});
