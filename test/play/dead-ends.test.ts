import { loadCharacter } from 'surefoot';
import { describe, expect, it } from 'vitest';
import { addBlocks, arena, FLOOR, record, run, vector } from '../support/arena.js';
import { movingBox } from '../support/bodies.js';
import { loadStock } from '../support/oracle.js';
import { MANNEQUIN_PATH, sharedMannequin } from '../support/stage.js';

async function fallen(options = {}, character = sharedMannequin()) {
  const sim = await arena('boxes', [FLOOR]);
  const hero = sim.spawn({ character: await character });
  run(sim, 0.2);
  const ragdoll = sim.ragdoll(hero, options);
  return { sim, hero, ragdoll, rests: record(sim, 'cameToRest') };
}

describe('a get-up', () => {
  it.each([[['Idle']], [['Idle', 'Land']], [['Idle', 'CrouchIdle']]])('ends with only %j', async (names) => {
    const { scene, animations } = await loadStock(MANNEQUIN_PATH);
    const few = { scene, animations: animations.filter(({ name }) => names.includes(name)) };
    const { sim, ragdoll } = await fallen({}, loadCharacter(few, { onWarning() {} }));
    run(sim, 2);
    ragdoll.getUp();
    run(sim, 1.5);
    expect(ragdoll.state).toBe('standing');
  });

  it('that finds no room is asked for again, until there is', async () => {
    const { sim, ragdoll, rests } = await fallen();
    run(sim, 2);
    const [ceiling] = addBlocks(sim, 'boxes', [{ size: [30, 0.2, 30], at: [0, 1, 0] }]);
    sim.on('cameToRest', () => ragdoll.getUp());
    run(sim, 5);
    expect([ragdoll.state, rests.length > 1]).toEqual(['fallen', true]);
    sim.physics.removeCollider(ceiling, false);
    run(sim, 4);
    expect(ragdoll.state).toBe('standing');
  });

  it('on stairs lies along them', async () => {
    const steps = Array.from({ length: 20 }, (_, step) => ({
      size: [4, 1, 0.3],
      at: [0, 3.1 - 0.18 * step, 0.3 * step],
    }));
    const sim = await arena('boxes', [FLOOR, ...steps]);
    const hero = sim.spawn({ character: await sharedMannequin(), position: vector(0, 3.3, 0.6) });
    run(sim, 0.3);
    const ragdoll = sim.ragdoll(hero);
    ragdoll.hit('chest', vector(0, 0, 70));
    run(sim, 5);
    ragdoll.getUp();
    run(sim, 0.55);
    // A hand that pushes off is near the line of the steps' edges. On a level clip it is half a metre over it.
    const { y, z } = ragdoll.limb('leftHand').body!.worldCom();
    expect(Math.abs(y - (3.69 - 0.6 * z))).toBeLessThan(0.2);
  });
});

it.each(['spawned', 'given a new graph'])(
  'a body that falls as soon as it is %s has no speed',
  async (when) => {
    const sim = await arena('boxes', [FLOOR]);
    // Far from the rest pose, so that any blend from that would be a launch.
    const graph = { root: { type: 'clip', clip: 'CrouchIdle' } };
    const hero = sim.spawn({ character: await sharedMannequin(), graph });
    if (when !== 'spawned') {
      run(sim, 0.2);
      hero.animator.setGraph({ ...graph }, { fade: 0 });
    }
    const { limbs } = sim.ragdoll(hero);
    for (const { body } of limbs) expect(vector(0, 0, 0).copy(body!.linvel()).length()).toBeLessThan(0.2);
  },
);

it('a body that falls while its clip has it inside a wall stays on its own side', async () => {
  const sim = await arena('mesh', [FLOOR, { size: [8, 4, 2], at: [0, 2, 1.35] }]);
  const hero = sim.spawn({ character: await sharedMannequin() });
  hero.characterView.model.position.z = 0.6;
  run(sim, 0.2);
  const ragdoll = sim.ragdoll(hero);
  run(sim, 2);
  expect(Math.max(...ragdoll.limbs.map(({ body }) => body!.worldCom().z))).toBeLessThan(0.35);
});

describe('a body comes to rest', () => {
  it.each([0.4, 1])('with a strength of %f when down', async (fallenStrength) => {
    const { sim, hero, ragdoll, rests } = await fallen({ fallenStrength });
    hero.animator.play('Wave', { loop: true });
    ragdoll.hit('chest', vector(0, 0, -60));
    run(sim, 6);
    expect(rests.length).toBeGreaterThan(0);
  });

  it('while others tread on it', async () => {
    const { sim, hero, rests } = await fallen();
    run(sim, 1);
    const others = [-1, 1].map((x) =>
      sim.spawn({ position: vector(1.5 * x, 0, 0.2 * x).add(hero.transform.position) }),
    );
    sim.addSystem('control', () => {
      for (const { control, transform } of others)
        if (sim.tick % 30 === 0)
          control.move.subVectors(hero.transform.position, transform.position).setY(0).setLength(0.3);
    });
    run(sim, 6);
    expect(rests.length).toBeGreaterThan(0);
  });

  it('while a machine drags it along the floor', async () => {
    const { sim, hero, rests } = await fallen();
    const { z } = hero.transform.position;
    movingBox(sim, [6, 1, 1], (time) => [0, 0.5, z - 2 + time]);
    run(sim, 9);
    expect(hero.transform.position.z - z).toBeGreaterThan(6);
    expect(rests.length).toBeGreaterThan(0);
  });

  it.each([3.7, 1.62, 0.6])('only once it has fallen, under a gravity of %f', async (gravity) => {
    const { sim, ragdoll, rests } = await fallen();
    sim.physics.gravity = vector(0, -gravity, 0);
    while (rests.length === 0 && sim.tick < 1500) sim.step();
    expect(rests.length).toBe(1);
    expect(ragdoll.limb('head').body!.worldCom().y).toBeLessThan(0.5);
  });
});

it.each([
  [0.8, 2],
  [1, 6],
  [1.3, 14],
])('a door %f m wide lets through all of %i characters that head for it', async (width, count) => {
  const walls = [-1, 1].map((side) => ({ size: [20, 3, 0.3], at: [side * (10 + width / 2), 1.5, 0] }));
  const sim = await arena('boxes', [FLOOR, ...walls]);
  // On an arc, so that they all arrive at once.
  const crowd = Array.from({ length: count }, (_, index) => {
    const angle = 2.4 * ((index + 0.5) / count - 0.5);
    return sim.spawn({
      position: vector(5 * Math.sin(angle), 0, -5 * Math.cos(angle)),
      controller: { groundMaxSpeed: 3 },
    });
  });
  sim.addSystem('control', () => {
    for (const {
      control,
      transform: { position },
    } of crowd) {
      if (position.z > 0.3) control.move.set(0, 0, 1);
      else control.move.set(-position.x, 0, 0.7 - position.z).normalize();
    }
  });
  run(sim, 20);
  expect(crowd.filter(({ transform }) => transform.position.z < 0.3)).toHaveLength(0);
});
