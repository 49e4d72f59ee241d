import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { loadCharacter } from 'surefoot';
import { addLadder, addWater, attach, carry, traverse } from 'surefoot/traversal';
import { Group } from 'three';
import { describe, expect, it, vi } from 'vitest';
import { run } from '../support/arena.js';
import { corpusPath, hasCorpus, QUATERNIUS } from '../support/corpus.js';
import { COURSES, drawn, FLOOR, mannequin, meshOf, onCourse } from '../support/course.js';

async function play(name: string, setUp = {}) {
  const moment = COURSES[name];
  const game = await onCourse(moment.course, setUp);
  const ends = [];
  game.sim.on('traversalEnd', ({ mode }) => ends.push(mode));
  game.sim.addSystem('control', () => game.press(moment));
  run(game.sim, moment.shown[1]);
  return { ...game, ends };
}

describe('traverse', () => {
  it.each([
    ['swim', 'swim', 'swim'],
    ['ladders', 'ladderUp', 'ladder'],
    ['ledges', 'catch', 'hang'],
    ['wallRun', 'wallRun', 'wallRun'],
    ['dash', 'dash', 'dash'],
    ['slide', 'slide', 'slide'],
  ])('has %s unless that is false', async (option, moment, mode) => {
    expect((await play(moment)).modes).toContain(mode);
    expect((await play(moment, { options: { [option]: false } })).modes).not.toContain(mode);
  });

  it('tells of the start and the end of each move once', async () => {
    const { modes, ends } = await play('bank');
    expect([modes, ends]).toEqual([
      ['swim', 'mantle'],
      ['swim', 'mantle'],
    ]);
  });

  it('takes new options from a later call, in mid-move', async () => {
    const { sim, hero, moves, at } = await play('swim');
    expect(traverse(sim, hero, { swim: false })).toBe(moves);
    run(sim, 1);
    expect([moves.mode, Math.round(at.y)]).toEqual([null, -4]);
  });

  it('changes nothing for a character that only walks and jumps', async () => {
    const [plain, moving] = [await onCourse({ blocks: [FLOOR] }), await onCourse({ blocks: [FLOOR] })];
    plain.moves.remove();
    for (const { hero, hold } of [plain, moving]) {
      hold(0.3, 1, 1);
      hero.control.jump = true;
      hold(-1, 0, 1);
    }
    expect(moving.at).toEqual(plain.at);
  });

  it('neither jumps nor dashes out of an action that blocks jumping', async () => {
    const { sim, hero, modes } = await play('catch');
    hero.animator.play('Wave', { mask: 'upperBody', blocks: ['jump', 'crouch'] });
    sim.addSystem('control', () => Object.assign(hero.control, { jump: true, dash: true, crouch: true }));
    run(sim, 1);
    expect(modes).toEqual(['hang']);
  });

  it('leaves a ladder alone while the hands are full, and has a mount swim for its rider', async () => {
    const { sim, hero, hold, modes } = await onCourse(COURSES.ladderUp.course);
    const body = sim.physics.createRigidBody(RigidBodyDesc.dynamic().setTranslation(0, 1, 0.5));
    sim.physics.createCollider(ColliderDesc.ball(0.1), body);
    carry(sim, hero, sim.follow(new Group(), body));
    hold(0, 1, 1.5);
    expect([modes, !!hero.carrying]).toEqual([[], true]);

    const pool = await onCourse(COURSES.swim.course, { character: null });
    const rider = pool.sim.spawn({ character: mannequin });
    attach(pool.sim, rider, pool.hero);
    rider.control.move.set(0, 0, 1);
    run(pool.sim, 2.5);
    expect([pool.moves.mode, Math.round(pool.hero.controller.velocity.z)]).toEqual(['swim', 2]);
  });

  it('names what is wrong with its input, and adds nothing', async () => {
    const { sim } = await onCourse({ blocks: [FLOOR] });
    const hero = sim.spawn({ character: mannequin });
    expect(() => traverse(sim, hero, { ladder: false })).toThrow('Did you mean "ladders"?');
    expect(() => traverse(sim, hero, { swim: { sped: 1 } })).toThrow('Did you mean "speed"?');
    expect(() => traverse(sim, hero, { dash: 3 })).toThrow(
      'The option "dash" is 3. Give true, false or its settings.',
    );
    expect(() => traverse(sim, hero, { dash: { duration: NaN } })).toThrow('dash.duration is NaN');
    expect(() => traverse(sim, hero, { clips: { hang: 'Hnag' } })).toThrow('Did you mean "Hang"?');
    expect(() => traverse(sim, hero, { clips: { pullUp: 'Wave' } })).toThrow('"Wave" does not rise');
    expect(() => traverse(sim, {})).toThrow('traverse() got no character of this simulation');
    expect(hero.traversal).toBeUndefined();
    expect(() => addWater(sim, undefined)).toThrow('addWater() got undefined');
    expect(() => addWater(sim, meshOf(FLOOR), { current: [1, 0, 0] })).toThrow(
      'The option "current" is a list',
    );
    expect(() => addLadder(sim, new Group())).toThrow('addLadder() found no triangles');
    expect(() => addLadder(sim, meshOf([0, 0.5, 0, 0.05, 0, 3]))).toThrow('Stand it up');
    expect(() => addLadder(sim, meshOf(FLOOR), { body: {} })).toThrow('The option "body" is an object');
  });

  it('holds on through a stick that is not finite', async () => {
    const { sim, hero, moves, at } = await play('catch');
    sim.addSystem('control', () => hero.control.move.set(NaN, 0, 0));
    run(sim, 0.2);
    expect([moves.mode, Number.isFinite(at.length())]).toEqual(['hang', true]);
  });
});

describe.skipIf(!hasCorpus)("Quaternius's character", () => {
  const playing = ({ hero }) => hero.animator.playing.map(({ clip }) => clip.name);

  it('swims with its own two clips, with its head at the surface, and warns once of those that it lacks', async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const character = await loadCharacter(corpusPath(QUATERNIUS));
    for (const [moment, clip] of [
      ['plunge', 'Swim_Idle_Loop'],
      ['swim', 'Swim_Fwd_Loop'],
    ]) {
      const game = await play(moment, { character });
      run(game.sim, 0.2);
      game.sim.present();
      expect(playing(game)).toEqual([clip]);
      expect(Math.abs(drawn(game.hero, 'head').y - -0.2)).toBeLessThan(0.2);
    }
    const climber = await play('ladderBack', { character });
    expect([climber.moves.mode, playing(climber)]).toEqual(['ladder', ['Idle_Loop']]);
    expect(warn.mock.calls).toEqual([
      [expect.stringMatching(/no clip for ladders, ledges, mantle, slide.*borrow/)],
    ]);
    warn.mockRestore();
  });
});
