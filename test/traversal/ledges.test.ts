import { findLedge } from 'surefoot';
import { CylinderGeometry, Mesh } from 'three';
import { describe, expect, it } from 'vitest';
import { run, vector } from '../support/arena.js';
import { drawn, FLOOR, onCourse } from '../support/course.js';

const WALL = [-2, 2, 0, 3.2, 0.6, 4.6];
const ledge = (...blocks) => ({ blocks: [FLOOR, WALL, ...blocks] });

async function hanging(course = ledge(), setUp = {}) {
  const game = await onCourse(course, setUp);
  game.hero.control.jump = true;
  game.until(() => game.moves.mode === 'hang', 1);
  run(game.sim, 0.4);
  return game;
}

const facingOf = ({ transform }) => vector(0, 0, 1).applyQuaternion(transform.rotation);

describe('a ledge', () => {
  it('is found by the public query', async () => {
    const { sim, hero } = await onCourse(ledge(), { character: null });
    const found = findLedge(sim, hero, { maxHeight: 4 });
    expect(found.point.distanceTo(vector(0, 3.2, 0.6))).toBeLessThan(0.001);
    expect(found.normal.distanceTo(vector(0, 0, -1))).toBeLessThan(0.001);
    expect(findLedge(sim, hero)).toBeUndefined();
    expect(findLedge(sim, hero, { maxHeight: 4, direction: vector(0, 0, -1) })).toBeUndefined();
    expect(() => findLedge(sim, hero, { height: 4 })).toThrow('findLedge() has no option "height"');
  });

  it('is caught from a jump, and held for as long as the player likes', async () => {
    const { sim, hero, at, moves } = await hanging();
    const held = at.clone();
    run(sim, 5);
    expect([moves.mode, at.distanceTo(held) < 1e-6]).toEqual(['hang', true]);
    expect(hero.animator.playing.map(({ clip }) => clip.name)).toEqual(['Hang']);
  });

  it.each([4, 9, 30])('is caught in a fall from %d m, at any tick rate', async (height) => {
    for (const tickRate of [30, 60]) {
      const { sim, modes } = await onCourse({ ...ledge(), start: [0, height + 0.6, 0.2] }, { tickRate });
      run(sim, 2);
      expect(modes).toEqual(['hang']);
    }
  });

  it('is not caught by one who runs off it, or who crouches', async () => {
    const runner = await onCourse({ ...ledge(), start: [0, 3.2, 3] });
    runner.hold(0, 0.3, 3);
    const croucher = await onCourse({ ...ledge(), start: [0, 5, 0.2] });
    croucher.hero.control.crouch = true;
    run(croucher.sim, 1);
    expect([runner.modes, croucher.modes]).toEqual([[], []]);
  });

  it.each([
    ['a jump', (control) => (control.jump = true)],
    ['the stick', (control) => control.move.set(0, 0, 1)],
  ])('is pulled up onto by %s', async (_, press) => {
    for (const character of [undefined, null]) {
      const { hero, at, modes, moves, until } = await hanging(ledge(), { character });
      press(hero.control);
      until(() => moves.mode === null, 3);
      until(() => hero.controller.grounded, 0.1);
      expect(modes).toEqual(['hang', 'mantle']);
      expect(at.y).toBeCloseTo(3.2, 1);
    }
  });

  it('is still held when there is no room on it', async () => {
    const { hero, hold, moves } = await hanging(ledge([-2, 2, 3.2, 6, 0.75, 4.6]));
    hero.control.jump = true;
    hold(0, 1, 1);
    expect(moves.mode).toBe('hang');
  });

  it.each([
    ['a crouch', (control) => (control.crouch = true), 0.28],
    ['the stick', (control) => control.move.set(0, 0, -0.2), 0.28],
    ['a leap back', (control) => Object.assign(control, { jump: true, move: vector(0, 0, -1) }), -2],
  ])('is dropped from by %s, and not caught again', async (_, press, z) => {
    const { sim, hero, at, moves, until } = await hanging();
    press(hero.control);
    until(() => moves.mode !== 'hang', 0.5);
    hero.control.crouch = false;
    hero.control.move.set(0, 0, 0);
    run(sim, 1.2);
    expect([hero.controller.grounded, at.z < z + 0.01, at.y < 0.1]).toEqual([true, true, true]);
  });

  it.each([1, -1])(
    'is shimmied along at its speed, and round its outside corners, to side %i',
    async (side) => {
      const { hero, hold, at, modes, until } = await hanging();
      const height = at.y;
      hold(side, 0, 1.6);
      expect(side * at.x).toBeCloseTo(0.8 * 1.6, 0.5);
      hero.control.move.set(side, 0, 0);
      until(() => at.z > 1.5);
      expect(facingOf(hero).distanceTo(vector(-side, 0, 0))).toBeLessThan(0.02);
      until(() => at.z > 4.6 && side * at.x < 1, 8);
      expect(facingOf(hero).distanceTo(vector(0, 0, -1))).toBeLessThan(0.02);
      expect(at.y).toBeCloseTo(height, 3);
      expect(modes).toEqual(['hang']);
    },
  );

  it.each([1, -1])('is followed round an inside corner, to side %i', async (side) => {
    const wing = side > 0 ? [1.5, 4, 0, 3.2, -5, 4.6] : [-4, -1.5, 0, 3.2, -5, 4.6];
    const { hero, at, modes, until } = await hanging(ledge(wing));
    hero.control.move.set(side, 0, 0);
    until(() => at.z < -1);
    expect(facingOf(hero).distanceTo(vector(side, 0, 0))).toBeLessThan(0.02);
    expect(modes).toEqual(['hang']);
  });

  it('is followed round a round tower', async () => {
    const game = await onCourse({ blocks: [FLOOR] });
    game.sim.addLevel(new Mesh(new CylinderGeometry(1.5, 1.5, 3.2, 20)).translateY(1.6).translateZ(2));
    game.hero.control.jump = true;
    game.until(() => game.moves.mode === 'hang', 1);
    game.hero.control.move.set(1, 0, 0);
    game.until(() => game.at.z > 3.7, 9);
    expect(game.modes).toEqual(['hang']);
  });

  it.each([
    ['a taller wall across the way', [1.5, 4, 0, 9, -5, 4.6]],
    ['its running into a taller wall', [2, 6, 0, 9, 0.6, 4.6]],
  ])('ends at %s, with both hands on it', async (_, block) => {
    const { sim, hero, hold, at, moves } = await hanging(ledge(block));
    hold(1, 0, 4);
    sim.present();
    expect(moves.mode).toBe('hang');
    expect(at.x).toBeGreaterThan(block[0] - 0.5);
    expect(drawn(hero, 'leftHand').x).toBeLessThan(block[0] + 0.02);
  });

  it('is let go of when it is taken away, or the character is knocked down', async () => {
    const gone = await hanging();
    gone.level.remove();
    run(gone.sim, 0.3);
    const fallen = await hanging();
    fallen.sim.ragdoll(fallen.hero);
    run(fallen.sim, 1.5);
    expect([gone.moves.mode, fallen.moves.mode, fallen.hero.movementMode]).toEqual([null, null, undefined]);
    expect(fallen.at.y).toBeLessThan(0.5);
  });

  it.each([
    ['a wall of 1.5 m is mantled', [-2, 2, 0, 1.5, 0.6, 4], 'mantle', 1.5],
    ['a fence is vaulted', [-2, 2, 0, 1, 0.6, 0.8], 'vault', 0],
    ['a wall of 2.3 m is mantled from the top of the jump', [-2, 2, 0, 2.3, 0.6, 9], 'mantle', 2.3],
  ])('takes the place of a jump: %s', async (_, block, mode, height) => {
    const { hero, at, modes, until } = await onCourse({ blocks: [FLOOR, block] });
    hero.control.jump = true;
    hero.control.move.set(0, 0, 1);
    until(() => at.z > 2.2);
    expect(modes).toEqual([mode]);
    expect(at.y).toBeCloseTo(height, 1);
  });
});
