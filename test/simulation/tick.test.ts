import { ColliderDesc, EventQueue, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { Group, Scene } from 'three';
import { describe, expect, it } from 'vitest';
import { addMover, arena, drive, FLOOR, run, simulate, vector } from '../support/arena.js';
import { randomRoom, seededRandom } from '../support/random-room.js';

/** Frames that add up to `seconds`. */
function frames(rate: number | 'jittered', seconds: number) {
  if (rate !== 'jittered') return Array<number>(rate * seconds).fill(1 / rate);
  const random = seededRandom(1);
  const lengths = Array.from({ length: 50 * seconds }, () => random(0.002, 0.04));
  const total = lengths.reduce((sum, length) => sum + length);
  return lengths.map((length) => (length * seconds) / total);
}

const RATES = [30, 60, 144, 'jittered'] as const;

async function linkedWalker() {
  const sim = await arena('boxes', [FLOOR]);
  const hero = sim.spawn();
  const object3d = new Group();
  sim.world.addComponent(hero, 'object3d', object3d);
  drive(sim, hero, 'root motion', vector(0, 0, 3));
  return { sim, hero, object3d };
}

describe('the fixed tick', () => {
  it('ends in the very same place at any frame rate', async () => {
    const ends = [];
    for (const rate of RATES) {
      const random = seededRandom(7);
      const sim = await arena('mesh', randomRoom(random));
      const crowd = [0, 1, 2].map((x) => sim.spawn({ position: vector(x, 4.5, 0) }));
      sim.addSystem('control', () => {
        for (const { control } of crowd) {
          if (random() < 0.05) control.move.set(random(-1, 1), 0, random(-1, 1));
          control.jump = random() < 0.02;
        }
      });
      for (const seconds of frames(rate, 7)) sim.update(seconds);
      ends.push({ tick: sim.tick, places: crowd.map(({ transform }) => transform.position.toArray()) });
    }
    expect(ends[0].tick).toBe(420);
    for (const end of ends) expect(end).toEqual(ends[0]);
  });

  it.each(RATES)('moves linked objects and props evenly at %s frames a second', async (rate) => {
    const { sim, object3d } = await linkedWalker();
    const prop = new Group();
    sim.follow(
      prop,
      addMover(sim, 'boxes', [1, 1, 1], (time) => ({ at: [5, 1, 3 * time], turn: [0, time, 0] })).body,
    );
    sim.update(sim.dt);
    let time = 0;
    for (const seconds of frames(rate, 1)) {
      sim.update(seconds);
      time += seconds;
      expect(object3d.position.z).toBeCloseTo(3 * time, 6);
      expect(prop.position.z).toBeCloseTo(3 * time, 5);
      expect(prop.rotation.y).toBeCloseTo(time, 4);
    }
  });

  it('clamps a long pause, skips a negative frame and refuses NaN', async () => {
    const sim = await simulate();
    sim.update(3600);
    sim.update(-1);
    expect(() => sim.update(NaN)).toThrow('update()');
    sim.update(1 / 60);
    expect(sim.tick).toBe(16);
  });

  it.each([
    ['teleport()', (hero) => hero.controller.teleport(vector(50, 0, 0))],
    ['a write to transform.position', (hero) => hero.transform.position.set(50, 0, 0)],
  ])('shows no smear after %s, at any stage', async (_, teleport) => {
    for (const stage of ['control', 'rootMotion', 'beforePhysics', 'afterPhysics', 'frame'] as const) {
      const { sim, hero, object3d } = await linkedWalker();
      run(sim, 0.1);
      const stop = sim.addSystem(stage, () => {
        teleport(hero);
        stop();
      });
      for (const seconds of frames(144, 1)) {
        sim.update(seconds);
        expect([0, 50]).toContain(object3d.position.x);
      }
      expect(object3d.position.x).toBe(50);
      expect(hero.controller.collider.translation().x).toBe(50);
    }
  });

  it('turns a character whose transform.rotation is written', async () => {
    const sim = await arena('boxes', [FLOOR]);
    const hero = sim.spawn();
    sim.addSystem('rootMotion', (dt) => hero.controller.rootMotion.set(vector(0, 0, dt)));
    hero.transform.rotation.setFromAxisAngle(vector(0, 1, 0), Math.PI / 2);
    run(sim, 1);
    expect(hero.transform.position.x).toBeCloseTo(1, 6);
  });

  it('runs the stages in order, with the length of the tick or the frame', async () => {
    const sim = await simulate({ tickRate: 50 });
    const stages = ['control', 'animation', 'rootMotion', 'beforePhysics', 'afterPhysics', 'frame'] as const;
    const log = [];
    for (const stage of stages.toReversed())
      sim.addSystem(stage, (dt, self) => log.push([stage, dt, self === sim]));
    sim.update(0.03);
    expect(log).toEqual(stages.map((stage) => [stage, stage === 'frame' ? 0.03 : 0.02, true]));
    expect(() => sim.addSystem('afterPhysic' as never, () => {})).toThrow('Did you mean "afterPhysics"?');
  });

  it('reports a system or a handler that throws, and finishes the tick', async () => {
    const { sim, hero } = await linkedWalker();
    const heard = [];
    const stop = sim.addSystem('control', () => {
      stop();
      throw new Error('system');
    });
    sim.on('jumped', () => {
      throw new Error('handler');
    });
    sim.on('jumped', ({ entity }) => heard.push(entity));
    hero.control.jump = true;
    run(sim, 2 / 60);
    expect(sim.takeErrors()).toEqual(['system', 'handler']);
    expect(heard).toEqual([hero]);
    expect(hero.transform.position.z).toBeCloseTo(0.1, 9);
  });

  it('lets the user step Rapier, and says so when they do it out of turn', async () => {
    const { sim, hero, object3d } = await linkedWalker();
    const queue = new EventQueue(true);
    expect(() => sim.afterPhysics()).toThrow('out of turn');
    for (let tick = 0; tick < 60; tick++) {
      sim.beforePhysics();
      sim.physics.step(queue);
      sim.afterPhysics();
    }
    sim.present(0.5);
    expect(hero.transform.position.z).toBeCloseTo(3, 9);
    expect(object3d.position.z).toBeCloseTo(2.975, 9);
    queue.free();
  });
});

describe('a prop', () => {
  it('follows its body in world space under any parent, until the body is removed', async () => {
    const scene = new Scene();
    const sim = await arena('boxes', [FLOOR], { scene });
    const body = sim.physics.createRigidBody(RigidBodyDesc.dynamic().setTranslation(1, 3, 2));
    sim.physics.createCollider(ColliderDesc.ball(0.5), body);
    const [loose, nested] = [new Group(), new Group()];
    scene.add(new Group().rotateY(1).translateX(4).add(nested));
    nested.parent!.scale.setScalar(2);
    for (const object of [loose, nested]) sim.follow(object, body);
    run(sim, 2);
    sim.present();
    for (const object of [loose, nested]) {
      expect(object.getWorldPosition(vector()).distanceTo(vector(1, 0.5, 2))).toBeLessThan(0.01);
    }
    expect(loose.parent).toBe(scene);
    sim.physics.removeRigidBody(body);
    sim.step();
    expect([sim.world.size, loose.parent]).toEqual([0, null]);
  });
});
