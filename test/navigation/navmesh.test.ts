import { buildNavmesh } from 'surefoot/navigation';
import { Box3, Group } from 'three';
import { describe, expect, it } from 'vitest';
import { addBlocks, addMover, heading, run, simulate, vector } from '../support/arena.js';
import { inTwoRooms, twoRooms } from '../support/doorway.js';
import { block } from '../support/stage.js';
import { finish, forwardOf, levelDistance } from '../support/walks.js';

describe('a navmesh', () => {
  it('finds the door, and takes a character through it to its mark', async () => {
    const { sim, navmesh } = await inTwoRooms(1.2);
    const [start, goal] = [vector(5, 0, -2), vector(5, 0, 0.5)];
    const { points, partial } = navmesh.findPath(start, goal);
    expect([partial, points.at(-1)]).toEqual([false, goal]);
    const jambs = [vector(0.6, 0, -0.15), vector(0.6, 0, 0.15)];
    const gaps = points.flatMap((point) => jambs.map((jamb) => levelDistance(point, jamb)));
    expect(Math.min(...gaps)).toBeGreaterThan(0.29);
    expect(Math.min(...gaps)).toBeLessThan(0.5);
    expect(navmesh.closestPoint(vector(15, 0, 5))!.x).toBeCloseTo(9.6, 0.5);

    const hero = sim.spawn({ position: start });
    const move = navmesh.moveTo(hero, goal, { facing: heading(0) });
    expect(finish(sim, move)).toBeLessThan(11 / 4 + 1.5);
    expect(move.outcome).toBe('arrived');
    expect(levelDistance(hero.transform.position, goal)).toBeLessThan(0.05);
    expect(forwardOf(hero).z).toBeCloseTo(1, 3);
  });

  it('stops at the edge, stuck, for a point that cannot be reached', async () => {
    const { sim, navmesh } = await inTwoRooms(1.2);
    const hero = sim.spawn({ position: vector(7, 0, 5) });
    const move = navmesh.moveTo(hero, vector(14, 0, 5));
    expect(finish(sim, move)).toBeLessThan(2);
    expect([move.outcome, hero.controller.grounded]).toEqual(['stuck', true]);
    expect(hero.transform.position.x).toBeGreaterThan(9.4);
  });

  it('walks on to a point just beyond the edge of the navmesh, and turns there', async () => {
    const { sim, navmesh } = await inTwoRooms(1.2);
    const hero = sim.spawn({ position: vector(9, 0, 5), controller: { rotationSharpness: 4 } });
    const move = navmesh.moveTo(hero, vector(9.95, 0, 5), { speed: 0.5, facing: heading(0) });
    expect(finish(sim, move)).toBeLessThan(4);
    expect(move.outcome).toBe('arrived');
  });

  it('has two who meet pass without touching, and finds a way round a row of bystanders', async () => {
    const { sim, navmesh } = await inTwoRooms(1.2);
    const pair = [-3, 3].map((x) => sim.spawn({ position: vector(x, 0, 5) }));
    for (let x = -3; x <= 3; x++) sim.spawn({ position: vector(0.7 * x, 0, -5) });
    const third = sim.spawn({ position: vector(0.35, 0, -7) });
    const moves = pair.map((one, index) => navmesh.moveTo(one, vector(3 - 6 * index, 0, 5), { speed: 1.5 }));
    moves.push(navmesh.moveTo(third, vector(0.35, 0, -3.5), { speed: 1.5 }));
    let nearest = Infinity;
    finish(
      sim,
      moves,
      12,
      () =>
        (nearest = Math.min(nearest, levelDistance(pair[0].transform.position, pair[1].transform.position))),
    );
    expect(moves.map(({ outcome }) => outcome)).toEqual(['arrived', 'arrived', 'arrived']);
    expect(nearest).toBeGreaterThan(0.61);
  });

  it('goes up stairs by their foot, and not by a side that is just too high', async () => {
    const sim = await simulate();
    const steps = [1, 2, 3, 4].map((step) =>
      block(
        [2, 0.18 * step, 0.4 + Number(step === 4)],
        [0, 0.09 * step, 0.4 * step + 0.5 * Number(step === 4)],
      ),
    );
    const level = new Group().add(block([8, 1, 8], [0, -0.5, 0]), ...steps);
    sim.addLevel(level);
    const move = (await buildNavmesh(sim, level)).moveTo(
      sim.spawn({ position: vector(1.5, 0, 3) }),
      vector(0, 0.72, 2),
    );
    finish(sim, move, 4);
    expect(move.outcome).toBe('arrived');
  });

  it('moves with a ship', async () => {
    const sim = await simulate();
    const { body } = addMover(sim, 'boxes', [8, 1, 8], (time) => ({
      at: [2 * time, -0.5, 0],
      turn: [0, 0.4 * time, 0],
    }));
    addBlocks(sim, 'boxes', [{ size: [4, 2, 0.4], at: [0, 1.5, 0] }], body);
    const ship = new Group().add(block([8, 1, 8], [0, -0.5, 0]), block([4, 2, 0.4], [0, 1, 0]));
    const navmesh = await buildNavmesh(sim, ship, { body });
    const hero = sim.spawn({ position: vector(0, 0, -2) });
    const onDeck = () =>
      vector(0, 0, 2)
        .applyAxisAngle(vector(0, 1, 0), 0.4 * sim.tick * sim.dt)
        .add(vector(2 * sim.tick * sim.dt));
    run(sim, 2);
    const move = navmesh.moveTo(hero, onDeck());
    finish(sim, move, 5);
    expect(move.outcome).toBe('arrived');
    expect(hero.transform.position.distanceTo(onDeck())).toBeLessThan(0.05);
  });

  it('predicts one character exactly past another, and goes on from a saved game', async () => {
    const make = async () => {
      const made = await inTwoRooms(1.2);
      made.sim.spawn({ position: vector(1.5, 0, -1.6) });
      return { ...made, hero: made.sim.spawn({ position: vector(4, 0, -3) }) };
    };
    const [{ sim, navmesh, hero }, other] = [await make(), await make()];
    navmesh.moveTo(hero, vector(3, 0, 3));
    run(sim, 0.1);
    const [state, saved] = [sim.snapshotCharacter(hero), JSON.stringify(sim.save())];
    run(sim, 1.5);
    const end = hero.transform.position.clone();
    sim.restoreCharacter(hero, state);
    for (let tick = 0; tick < 90; tick++) sim.stepCharacter(hero);
    expect(hero.transform.position).toEqual(end);

    other.sim.load(saved);
    finish(other.sim, other.hero.moveTo);
    expect(levelDistance(other.hero.transform.position, vector(3, 0, 3))).toBeLessThan(0.05);
  });

  it('names bad input', async () => {
    const { sim, navmesh } = await inTwoRooms(1.2);
    const plain = block([2000, 1, 2000], [0, -0.5, 0]);
    await expect(buildNavmesh(sim, undefined)).rejects.toThrow(/got undefined. Give the Object3D/);
    await expect(buildNavmesh(twoRooms(1), undefined)).rejects.toThrow(/needs a simulation first/);
    await expect(buildNavmesh(sim, new Group())).rejects.toThrow(/no triangles/);
    await expect(buildNavmesh(sim, block([0.2, 1, 0.2], [0, 0, 0]))).rejects.toThrow(/nowhere to walk/);
    await expect(buildNavmesh(sim, plain, { radius: -1 })).rejects.toThrow(/"radius" is -1/);
    await expect(buildNavmesh(sim, plain)).rejects.toThrow(/2000 by 2000 m.*Give "bounds"/);
    expect(() => navmesh.moveTo(sim.spawn(), vector(NaN))).toThrow(/NaN/);
    expect(() => navmesh.moveTo(undefined, vector())).toThrow(/no character/);

    const next = await buildNavmesh(sim, plain, { bounds: new Box3(vector(-5, -1, -5), vector(5, 3, 5)) });
    expect(next.findPath(vector(-3), vector(3)).points).toEqual([vector(3)]);
    expect(() => navmesh.findPath(vector(), vector())).toThrow(/removed or replaced/);
  });
});
