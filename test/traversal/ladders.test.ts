import { addLadder, traverse } from 'surefoot/traversal';
import { Group } from 'three';
import { describe, expect, it } from 'vitest';
import { createLadder } from '../../examples/shared/ladder.js';
import { heading, radians, record, run, vector } from '../support/arena.js';
import { COURSES, FLOOR, meshOf, onCourse } from '../support/course.js';

const tower = (height = 6, ladder = {}) => ({
  blocks: [FLOOR, [-3, 3, 0, height, 1.2, 9]],
  ladder: { height: height + 0.05, z: 1.05, ...ladder },
});

describe('a ladder', () => {
  it.each([
    ['level with the floor', tower()],
    ['with rails and rungs that go on above it', tower(6, { height: 7.1 })],
    ['that stops short of it', tower(6, { height: 5.7 })],
    ['that stands off its wall', tower(6, { z: 0.9 })],
    ['that is low', tower(1.1)],
    ['that leans', COURSES.leaning.course],
  ])('is climbed and come down again: %s', async (_, course) => {
    for (const character of [undefined, null]) {
      const { sim, hero, moves, modes, at, until } = await onCourse(course, { character });
      hero.control.move.set(0, 0, 1);
      let last = at.clone();
      sim.addSystem('afterPhysics', () => {
        expect(at.distanceTo(last)).toBeLessThan(0.2);
        last = at.clone();
      });
      until(() => modes.length > 0 && moves.mode === null, 8);
      run(sim, 0.2);
      expect([hero.controller.grounded, hero.controller.enabled]).toEqual([true, true]);
      expect(at.y).toBeCloseTo(course.blocks[1][3], 1);
      hero.control.move.set(0, 0, -1);
      until(() => at.z < 0, 9);
      expect(at.y).toBeCloseTo(0, 1);
      expect(modes).toEqual(['ladder', 'ladder']);
    }
  });

  it('is climbed at the speed of the root motion of the clip: 0.6 m in half a second', async () => {
    const { hero, hold, at } = await onCourse(tower(9));
    hold(0, 1, 1);
    const from = at.y;
    hold(0, 1, 3);
    expect((at.y - from) / 3).toBeCloseTo(1.2, 1);
    expect(hero.animator.playing.map(({ clip }) => clip.name)).toEqual(['LadderClimb']);
  });

  it.each([0, 90, 200])('is a plain box that is no part of the level, turned by %i°', async (degrees) => {
    const { sim, hero, at, until } = await onCourse({ blocks: [FLOOR] });
    const wall = meshOf([-3, 3, 0, 4, 2, 9]);
    const box = meshOf([-0.1, 0.5, 0, 4, 1.9, 2]);
    new Group().add(wall, box).rotateY(radians(degrees));
    sim.addLevel(wall);
    addLadder(sim, box);
    hero.control.move.copy(heading(degrees));
    until(() => hero.controller.grounded && at.y > 3.9);
    expect(at.dot(heading(degrees))).toBeGreaterThan(2);
  });

  it('is found in a model whose own up is Z, and whose units are centimetres', async () => {
    const { sim, hero, at, until } = await onCourse({ blocks: tower(3).blocks });
    const ladder = createLadder(3.05).rotateX(Math.PI / 2);
    ladder.scale.setScalar(100);
    const model = new Group()
      .add(ladder)
      .translateZ(1.05)
      .rotateX(-Math.PI / 2);
    model.scale.setScalar(0.01);
    addLadder(sim, model);
    hero.control.move.set(0, 0, 1);
    until(() => hero.controller.grounded && at.y > 2.9);
    expect(at.z).toBeGreaterThan(1.2);
  });

  it('holds still when the stick is let go, slides when crouched, and stops again', async () => {
    const { sim, hero, hold, at, moves, until } = await onCourse(tower(12));
    hold(0, 1, 8);
    run(sim, 0.3);
    const rest = at.clone();
    run(sim, 1);
    expect(at.distanceTo(rest)).toBeLessThan(1e-6);
    hero.control.crouch = true;
    run(sim, 0.6);
    expect(hero.controller.velocity.y).toBeCloseTo(-5, 1);
    hero.control.crouch = false;
    run(sim, 0.5);
    expect([moves.mode, Math.abs(hero.controller.velocity.y) < 1e-6]).toEqual(['ladder', true]);
    hero.control.crouch = true;
    until(() => moves.mode === null, 2);
    expect(at.y).toBeCloseTo(0, 1);
  });

  it('is caught from a jump, and jumped off backward even with the stick still forward', async () => {
    const { sim, hero, at, moves, until } = await onCourse({ ...tower(), start: [0, 0, -3] });
    hero.control.move.set(0, 0, 1);
    until(() => at.z > -1.2);
    hero.control.jump = true;
    until(() => moves.mode === 'ladder');
    expect(at.y).toBeGreaterThan(1);
    run(sim, 0.5);
    const [jumps, from] = [record(sim, 'jumped'), at.clone()];
    hero.control.jump = true;
    run(sim, 0.25);
    expect(jumps.length).toBe(1);
    expect(at.z).toBeLessThan(from.z - 1);
    expect(at.y).toBeGreaterThan(from.y + 1);
  });

  it('is passed by one who walks along its wall, or behind it', async () => {
    const beside = await onCourse({ ...tower(), start: [-2, 0, 0.6] });
    beside.hold(1, 0, 1.5);
    const behind = await onCourse({
      blocks: [FLOOR, [-3, 3, 0, 6, 1.2, 1.25]],
      ladder: tower().ladder,
      start: [0, 0, 3],
    });
    behind.hold(0, -1, 1.5);
    expect([beside.modes, behind.modes]).toEqual([[], []]);
  });

  it.each([
    ['a ceiling', [[-3, 3, 4, 5, -3, 1.2]], 4 - 1.8],
    ['its last rung, with nothing to step onto', [[-3, 3, 6, 12, 1.2, 9]], 6 - 1.2],
  ])('stops a climber at %s, who can come down again', async (_, blocks, highest) => {
    const { hero, hold, at, moves, until } = await onCourse({
      ...tower(),
      blocks: [...tower().blocks, ...blocks],
    });
    hold(0, 1, 7);
    expect(moves.mode).toBe('ladder');
    expect(at.y).toBeLessThan(highest + 0.01);
    expect(at.y).toBeGreaterThan(highest - 0.5);
    hero.control.move.set(0, 0, -1);
    until(() => moves.mode === null);
    expect(at.y).toBeCloseTo(0, 1);
  });

  it('keeps a climber under another that is in the way', async () => {
    const { sim, hero, hold, at } = await onCourse(tower(9));
    hold(0, 1, 3);
    const other = sim.spawn({ character: hero.character });
    traverse(sim, other);
    other.control.move.set(0, 0, 1);
    run(sim, 5);
    expect(at.y - other.transform.position.y).toBeCloseTo(1.8, 1);
  });

  it.each([
    ['it is removed', ({ ladder }) => ladder.remove()],
    ['the moves are removed', ({ moves }) => moves.remove()],
    ['their component is removed', ({ sim, hero }) => sim.world.removeComponent(hero, 'traversal')],
    ['of a teleport', ({ hero }) => hero.controller.teleport(vector(0, 1, -4))],
  ])('is let go of on its rungs and at its top when %s', async (_, change) => {
    for (const seconds of [1.5, 2.9]) {
      const game = await onCourse(tower(3.6));
      game.hold(0, 1, seconds);
      expect(game.hero.controller.mover).toBe(seconds < 2 ? 'ladder' : 'ladderTop');
      change(game);
      run(game.sim, 1.5);
      expect([game.hero.controller.mover, game.hero.controller.grounded]).toEqual(['default', true]);
      expect(game.hero.animator.playing.map(({ clip }) => clip.name)).toEqual(['Idle']);
    }
  });

  it('leads out of a pool, and back into it', async () => {
    const { hero, modes, at, until, moves } = await onCourse({
      ...tower(6),
      water: [-9, 9, 0, 3.5, -9, 1.2],
      start: [0, 2, -1],
    });
    hero.control.move.set(0, 0, 1);
    until(() => at.z > 2, 8);
    hero.control.move.set(0, 0, -1);
    until(() => moves.mode === 'swim', 8);
    expect(modes).toEqual(['swim', 'ladder', 'ladder', 'swim']);
  });
});
