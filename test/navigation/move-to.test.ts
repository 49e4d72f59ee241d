import { naturalMotion } from 'surefoot';
import { moveTo, movingTo } from 'surefoot/traversal';
import { describe, expect, it } from 'vitest';
import { addMover, arena, FLOOR, heading, record, run, vector, type Block } from '../support/arena.js';
import { sharedMannequin } from '../support/stage.js';
import { finish, forwardOf, levelDistance, measureWalk } from '../support/walks.js';

const character = await sharedMannequin();

async function setUp(blocks: Block[] = [], spawn: object = { character }, options = {}) {
  const sim = await arena('boxes', [FLOOR, ...blocks], options);
  sim.use(movingTo);
  return { sim, hero: sim.spawn(spawn) };
}

describe('moveTo', () => {
  it.each([
    ['a capsule', {}, undefined],
    ['natural motion', { character }, 'natural'],
  ] as const)('stops %s on the mark, facing as asked', async (_, spawn, feel) => {
    const { sim, hero } = await setUp([], spawn);
    if (feel) naturalMotion(sim, hero, { feel });
    for (const [point, speed] of [
      [vector(-2, 0, -3), Infinity],
      [vector(-1.7, 0, -3), undefined],
    ] as const) {
      const walk = measureWalk(sim, hero, point, { speed, facing: heading(70) });
      expect(walk.outcome).toBe('arrived');
      expect(walk.miss).toBeLessThan(0.05);
      expect(walk.degrees).toBeLessThan(1);
      expect(walk.overshoot).toBeLessThan(0.02);
      expect(walk.seconds).toBeLessThan(2.5);
    }
    expect([hero.moveTo, hero.control.face, hero.control.move.length()]).toEqual([undefined, null, 0]);
  });

  it('walks at the pace of the walk clip, through each point of a path, and raises one event', async () => {
    const { sim, hero } = await setUp();
    const events = record(sim, 'arrived');
    const path = [vector(0, 0, 2), vector(2, 0, 2), vector(0, 0, 2)];
    let farthest = 0;
    const seconds = finish(
      sim,
      moveTo(sim, hero, path),
      10,
      () => (farthest = Math.max(farthest, hero.transform.position.x)),
    );
    expect(farthest).toBeGreaterThan(1.7);
    expect(seconds).toBeGreaterThan(5.4 / 1.4);
    expect(seconds).toBeLessThan(6 / 1.4 + 1.5);
    expect(levelDistance(hero.transform.position, path[2])).toBeLessThan(0.05);
    expect(events).toEqual([{ entity: hero }]);
  });

  it('stops short by a tolerance, and strafes while the game holds its facing', async () => {
    const { sim, hero } = await setUp([], {});
    const face = (hero.control.face = heading(0));
    finish(sim, moveTo(sim, hero, vector(4), { tolerance: 1 }));
    expect(hero.transform.position.x).toBeCloseTo(3.02, 1);
    expect([forwardOf(hero).z, hero.control.face]).toEqual([1, face]);
  });

  it.each([
    ['at a wall', vector(0, 0, 5), 3.4],
    ['under a point on the floor above', vector(0, 4, 1), 0],
  ])('is stuck %s', async (_, point, remaining) => {
    const { sim, hero } = await setUp([{ size: [20, 3, 0.2], at: [0, 1.5, 2] }], {});
    const events = record(sim, 'stuck');
    const move = moveTo(sim, hero, point);
    expect(finish(sim, move)).toBeLessThan(4);
    expect([move.outcome, hero.control.move.length()]).toEqual(['stuck', 0]);
    expect(events).toEqual([{ entity: hero, remaining: expect.closeTo(remaining, 1) }]);
  });

  it('goes to a point on a deck that slides and turns, and faces with the deck', async () => {
    const { sim, hero } = await setUp([], { position: vector(0, 1, 0) });
    addMover(sim, 'mesh', [10, 1, 10], (time) => ({ at: [3 * time, 0.5, 0], turn: [0, 0.5 * time, 0] }));
    const move = moveTo(sim, hero, vector(2, 1, -3), { facing: heading(90) });
    finish(sim, move);
    const time = sim.tick * sim.dt;
    const point = vector(2, 1, -3)
      .applyAxisAngle(vector(0, 1, 0), 0.5 * time)
      .add(vector(3 * time));
    expect(move.outcome).toBe('arrived');
    expect(hero.transform.position.distanceTo(point)).toBeLessThan(0.05);
    expect(forwardOf(hero).angleTo(heading(90).applyAxisAngle(vector(0, 1, 0), 0.5 * time))).toBeLessThan(
      0.02,
    );
  });

  it.each<[string, (made) => unknown]>([
    ['cancel', ({ move }) => (move.cancel(), move.cancel())],
    ['a teleport', ({ hero }) => hero.controller.teleport(vector(9))],
    ['a despawn', ({ sim, hero }) => sim.world.remove(hero)],
    ['another move', ({ sim, hero }) => moveTo(sim, hero, hero.transform.position, { tolerance: 1 })],
  ])('is interrupted by %s', async (_, interrupt) => {
    const { sim, hero } = await setUp([], {});
    const move = moveTo(sim, hero, vector(0, 0, 20));
    run(sim, 0.2);
    interrupt({ sim, hero, move });
    sim.step();
    expect([move.outcome, hero.control.move.length()]).toEqual(['interrupted', 0]);
  });

  it('starts from a position that was written just before, and comes back after a blast', async () => {
    const { sim, hero } = await setUp([], { controller: { groundMaxSpeed: 4 } });
    hero.transform.position.set(5, 0, 0);
    const move = moveTo(sim, hero, vector(5, 0, 2));
    run(sim, 0.5);
    hero.controller.addImpulse(vector(0, 0, -70 * 100));
    expect(finish(sim, move)).toBeGreaterThan(4);
    expect(move.outcome).toBe('arrived');
  });

  it('names bad input, and leaves the last move running', async () => {
    const { sim, hero } = await setUp([], {});
    const move = moveTo(sim, hero, vector(3));
    expect(() => moveTo(sim, hero, vector(NaN))).toThrow(/point to move to is \(NaN/);
    expect(() => moveTo(sim, hero, [])).toThrow(/path to move along is empty/);
    expect(() => moveTo(sim, hero, [vector(), null])).toThrow(/Point 1 of the path is null/);
    expect(() => moveTo(sim, hero, vector(), { speed: 0 })).toThrow(/"speed" is 0/);
    expect(() => moveTo(sim, hero, vector(), { facing: vector(0, 1, 0) })).toThrow(/no level part/);
    expect(() => moveTo(sim, hero, vector(), { sped: 1 })).toThrow(/Did you mean "speed"/);
    expect(() => moveTo(sim, {}, vector())).toThrow(/no character of this simulation/);
    expect(hero.moveTo).toBe(move);
  });
});

describe('a saved moveTo', () => {
  const PATH = [vector(1, 0, 1), vector(-0.5, 0, 1)];
  const poseOf = ({ transform }) => [...transform.position, ...transform.rotation];

  it('replays bit for bit from a snapshot, in a fresh simulation, and alone', async () => {
    const { sim, hero } = await setUp();
    naturalMotion(sim, hero);
    const move = moveTo(sim, hero, PATH, { facing: heading(180) });
    run(sim, 0.5);
    const [whole, alone] = [sim.snapshot(), sim.snapshotCharacter(hero)];
    run(sim, 3.5);
    const end = poseOf(hero);
    expect(move.outcome).toBe('arrived');

    sim.restore(whole);
    expect([hero.moveTo, move.outcome]).toEqual([move, undefined]);
    run(sim, 3.5);
    expect([poseOf(hero), move.outcome]).toEqual([end, 'arrived']);

    const other = await setUp();
    other.sim.restoreCharacter(other.hero, alone);
    for (let tick = 0; tick < 210; tick++) other.sim.stepCharacter(other.hero);
    expect(poseOf(other.hero)).toEqual(end);

    other.sim.world.remove(other.hero);
    other.sim.restore(whole);
    run(other.sim, 3.5);
    expect(poseOf(other.sim.entityOf(sim.idOf(hero)!))).toEqual(end);
  });

  it('goes on from a saved game, on a deck too', async () => {
    const make = async () => {
      const made = await setUp([], { position: vector(0, 1, 0) });
      return { ...made, ...addMover(made.sim, 'boxes', [10, 1, 10], (time) => ({ at: [time, 0.5, 0] })) };
    };
    const [first, second] = [await make(), await make()];
    moveTo(first.sim, first.hero, vector(0, 1, 3), { speed: Infinity, patience: Infinity });
    first.sim.step();
    second.sim.load(JSON.stringify(first.sim.save()));
    const move = second.hero.moveTo;
    finish(second.sim, move);
    expect(move.outcome).toBe('arrived');
    expect(second.hero.transform.position.distanceTo(vector(second.body.translation().x, 1, 3))).toBeLessThan(
      0.05,
    );
  });

  it('remembers a teleport that came just before the snapshot', async () => {
    const { sim, hero } = await setUp([], {});
    const move = moveTo(sim, hero, PATH);
    hero.controller.teleport(vector(5));
    sim.restore(sim.snapshot());
    sim.step();
    expect(move.outcome).toBe('interrupted');
  });
});
