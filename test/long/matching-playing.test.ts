import { createGraph, defaultMachine, loadCharacter, lookAt, mantle, naturalMotion, warp } from 'surefoot';
import { loadMotionDatabase, matchMotion, motionMatchings } from 'surefoot/matching';
import { addWater, moveTo, traverse } from 'surefoot/traversal';
import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { drawn, frames, headingOf } from '../support/bodies.js';
import { MANOEUVRES, measure } from '../support/manoeuvres.js';
import { GROUNDS } from '../support/natural.js';
import { stairs } from '../support/planted-feet.js';
import { expectTimelyAnswers, expectWithinReach } from '../support/reach-bounds.js';
import { playMatched, timeAnswers } from '../support/reach.js';
import { block, MANNEQUIN_PATH, onFloor, sharedMannequin, steps } from '../support/stage.js';
import { sharedDatabase, spawnMatched } from '../support/takes.js';

describe('a mannequin that matches short takes', () => {
  it.each([1.4, 3])('keeps within the bounds at %d m/s', async (speed) => {
    const [character, database] = [await sharedMannequin(), await sharedDatabase()];
    expectWithinReach(
      await playMatched(character, database, { stick: MANOEUVRES['random stick'], speed, seconds: 6 }),
      speed,
    );
    expectTimelyAnswers(await timeAnswers(character, database, speed, 140, 2));
  });

  it('plays the takes with their footsteps, and is moved by root motion', async () => {
    const { sim, hero, matching, ask } = await spawnMatched();
    const feet: string[] = [];
    ask(1.3);
    steps(sim, 60);
    sim.on('footstep', ({ foot }) => feet.push(foot[0]));
    steps(sim, 180);
    expect(matching.current.take).toMatchObject({ isFiller: false, tags: [] });
    expect(feet.join('')).toMatch(/^r?(lr){2,3}l?$/);
    expect(hero.animator.rootMotion.weight).toBe(1);
    expect(hero.animator.rootDelta.translation.z / sim.dt).toBeCloseTo(1.3, 1);
    const { wanted, matched } = matching.paths();
    expect(wanted[2].position.z - hero.transform.position.z).toBeCloseTo(0.8 * 1.3, 1);
    expect(matched[2].position.distanceTo(wanted[2].position)).toBeLessThan(0.3);
  });

  it('leaves the idle for the slightest push', async () => {
    const { sim, hero, matching, ask } = await spawnMatched();
    ask(0.15);
    steps(sim, 20);
    steps(sim, 100, () => expect(matching.current.take.name).not.toBe('Idle'));
    expect(hero.transform.position.z).toBeCloseTo(0.29, 1);
  });

  it('plays a style while its tag is asked for, and other takes for what that lacks', async () => {
    const { sim, matching, ask } = await spawnMatched();
    const playing = (speed: number, tags: string[]) => {
      [matching.tags] = [tags, ask(speed)];
      steps(sim, 60);
      return matching.current.take.name;
    };
    expect([playing(0.8, ['sneak']), playing(0, ['sneak']), playing(0.8, ['sneak'])]).toEqual([
      'creep',
      'Idle',
      'creep',
    ]);
    expect(playing(0.8, [])).not.toBe('creep');
    expect(() => (matching.tags = ['snek'])).toThrow(/no tag "snek"\. Did you mean "sneak"/);
  });

  it('strafes, and turns on the spot', async () => {
    const { sim, hero, matching, ask, share } = await spawnMatched();
    hero.control.face = { x: 0, y: 0, z: 1 };
    ask(1, 90);
    steps(sim, 90);
    expect([matching.current.take.name, share()]).toEqual([expect.stringMatching(/Left/), 1]);
    expect(hero.controller.velocity.distanceTo(new Vector3(1, 0, 0))).toBeLessThan(0.05);
    expect(headingOf(hero)).toBeCloseTo(0, 0);
    ask(0);
    steps(sim, 60);
    hero.control.face = { x: -1, y: 0, z: 0 };
    steps(sim, 12);
    expect([matching.current.take.name, share()]).toEqual(['TurnRight', 1]);
    steps(sim, 60);
    expect(headingOf(hero)).toBeCloseTo(-90, 0);
  });

  it('stands at a wall that it is pushed into, and leaves at once', async () => {
    const { sim, hero, matching, ask } = await spawnMatched({ solids: [block([9, 3, 1], [0, 1.5, 2.5])] });
    ask(3);
    steps(sim, 100);
    steps(sim, 30, () => expect(matching.current.take.name).toBe('Idle'));
    const free = await spawnMatched();
    for (const one of [free, { sim, ask }]) {
      one.ask(3, 180);
      steps(one.sim, 15);
    }
    expect(hero.controller.velocity.z).toBeLessThan(0.9 * free.hero.controller.velocity.z);
    expect(free.hero.controller.velocity.z).toBeLessThan(-0.5);
  });

  it('jumps, crouches, rolls and waves over it, and comes back', async () => {
    const { sim, hero, ask, share, errors } = await spawnMatched();
    ask(3);
    steps(sim, 40);
    const moves = [
      () => (hero.control.jump = true),
      () => (hero.control.crouch = true),
      () => hero.animator.play('Roll'),
    ];
    for (const move of moves) {
      move();
      frames(sim, 20);
      expect(share()).toBe(0);
      hero.control.crouch = false;
      frames(sim, 100);
      expect([share(), hero.controller.velocity.z]).toEqual([1, expect.closeTo(3, 0)]);
    }
    hero.animator.play('Wave', { mask: 'upperBody' });
    frames(sim, 45);
    expect(Math.max(drawn(hero, 'rightHand').y, drawn(hero, 'leftHand').y)).toBeGreaterThan(1.4);
    expect([share(), hero.controller.velocity.z, errors]).toEqual([1, expect.closeTo(3, 0), []]);
  });

  it('gets no speed from a teleport', async () => {
    const { sim, hero, ask } = await spawnMatched();
    ask(3);
    steps(sim, 60);
    ask(0);
    hero.controller.teleport({ x: 20, y: 0, z: 0 });
    steps(sim, 60);
    expect(hero.transform.position.distanceTo(new Vector3(20, 0, 0))).toBeLessThan(0.01);
  });
});

describe('matchMotion', () => {
  it('is undone by remove(), with no jump in the pose', async () => {
    const { sim, hero, matching, ask } = await spawnMatched();
    const plain = sim.spawn({ character: hero.character, position: { x: 5, y: 0, z: 0 } });
    ask(1.4);
    frames(sim, 60);
    const hand = drawn(hero, 'leftHand');
    matching.remove();
    matching.remove();
    frames(sim, 1);
    expect(drawn(hero, 'leftHand').distanceTo(hand)).toBeLessThan(0.08);
    expect([hero.motionMatching, hero.naturalMotion, hero.animator.graph]).toEqual([
      undefined,
      undefined,
      plain.animator.graph,
    ]);
    const own = naturalMotion(sim, hero, { feel: 'heavy' });
    matchMotion(sim, hero, matching.database);
    sim.world.removeComponent(hero, 'motionMatching');
    sim.step();
    expect([hero.naturalMotion, hero.animator.graph]).toEqual([own, plain.animator.graph]);
  });

  it("goes into a graph of the game's own, beneath its layers", async () => {
    const character = await sharedMannequin();
    const wave = { type: 'clip', clip: 'Wave', mask: 'upperBody', weight: 'waving' } as const;
    const graph = createGraph(character, {
      parameters: { waving: 'float' },
      root: { type: 'layers', children: [defaultMachine(character), wave] },
    });
    const { sim, hero, matching, ask, share } = await spawnMatched({ graph });
    hero.animator.set('waving', 1);
    ask(1.4);
    steps(sim, 40);
    expect([share(), hero.animator.isPlaying('Wave')]).toEqual([1, true]);
    hero.animator.setGraph({ root: { type: 'motionMatching' } });
    steps(sim, 20);
    expect([share(), hero.controller.velocity.z]).toEqual([1, expect.closeTo(1.4, 1)]);
    hero.animator.setGraph(graph);
    steps(sim, 20);
    expect(share()).toBe(1);
    matching.remove();
    expect(hero.animator.graph).toBe(graph);
  });

  it('lasts through setCharacter to the same skeleton, and is reported and removed with another', async () => {
    const { sim, hero, ask, share, errors } = await spawnMatched();
    const [twin, child] = [
      await loadCharacter(MANNEQUIN_PATH),
      await loadCharacter(MANNEQUIN_PATH, { height: 1.2 }),
    ];
    ask(1.4);
    sim.setCharacter(hero, twin);
    frames(sim, 20);
    expect([share(), errors]).toEqual([1, []]);
    sim.setCharacter(hero, child);
    frames(sim, 20);
    expect(errors.map(({ message }) => message)).toEqual([
      expect.stringMatching(/built for another character/),
    ]);
    expect([hero.motionMatching, hero.animator.isPlaying('Walk')]).toEqual([undefined, true]);
  });

  it('refuses bad input, and changes nothing', async () => {
    const [sim, character, database] = [await onFloor(), await sharedMannequin(), await sharedDatabase()];
    const hero = sim.spawn({ character, graph: { root: 'Idle' } });
    expect(() => matchMotion(sim, hero, Promise.resolve(database) as never)).toThrow(
      /for a database\. Give what `await/,
    );
    expect(() => matchMotion(sim, hero, database, { tags: 'sneak' as never })).toThrow(/Give a list/);
    expect(() => matchMotion(sim, hero, database)).toThrow(/Give it a node { type: 'motionMatching' }/);
    expect([hero.motionMatching, hero.naturalMotion]).toEqual([undefined, undefined]);
  });
});

describe('a saved game', () => {
  it('keeps its tags in a saved game, and needs its database for a snapshot', async () => {
    const { sim, hero, matching } = await spawnMatched();
    matching.tags = ['sneak'];
    const [saved, alone] = [JSON.stringify(sim.save()), sim.snapshotCharacter(hero)];
    const character = await loadCharacter(MANNEQUIN_PATH, { name: hero.character.name });
    const later = await onFloor({ plugins: [motionMatchings] });
    const again = later.spawn({ character });
    expect(() => later.load(JSON.parse(saved))).toThrow(/its motion database is not loaded/);
    await loadMotionDatabase(character, new URL('../matching/samples/mannequin-v1.motion', import.meta.url));
    expect(() => later.restoreCharacter(again, alone)).toThrow(/its motion database is not loaded/);
    later.load(JSON.parse(saved));
    again.control.move.z = 0.15;
    steps(later, 40);
    expect([again.motionMatching!.tags, again.motionMatching!.current.take.name]).toEqual([
      ['sneak'],
      'creep',
    ]);
  });
});

describe('a matched character among the other features', () => {
  const stick = MANOEUVRES['random stick'];

  it.each(['a 25° slope', 'a turning platform'] as const)('does not skate on %s', async (ground) => {
    for (const speed of [1.4, 3]) {
      const { sim, hero } = await spawnMatched();
      const toGround = GROUNDS[ground](sim);
      hero.controller.teleport({ x: 0, y: 60.05, z: 0 });
      expect(measure(sim, hero, { stick, speed, toGround, seconds: 8 }).skate).toBeLessThan(2.5);
    }
  });

  it.each([30, 144])('does not skate at %i frames a second', async (fps) => {
    const { sim, hero } = await spawnMatched();
    expect(measure(sim, hero, { stick, speed: 3, fps, seconds: 8 }).skate).toBeLessThan(2.5);
  });

  it('does not skate while it strafes', async () => {
    const { sim, hero } = await spawnMatched();
    const result = measure(sim, hero, { stick, speed: 1.4, face: { x: 0, y: 0, z: 1 } });
    expect([result.skate < 2.5, result.down > 0.9]).toEqual([true, true]);
  });

  it('takes stairs in its own gaits, and matches again at the top', async () => {
    const { level, heightAt, length } = stairs(0.17, 0.29, 10);
    const { sim, hero, ask, share } = await spawnMatched({
      solids: [level],
      position: { x: 0, y: 0, z: -1 },
    });
    let [least, sunk] = [1, 0];
    ask(1.4);
    while (hero.transform.position.z < length + 2.5) {
      frames(sim, 1);
      least = Math.min(least, share());
      for (const { y, z } of [drawn(hero, 'leftToes'), drawn(hero, 'rightToes')])
        sunk = Math.max(sunk, heightAt(z) - y);
    }
    expect([least, share()]).toEqual([0, 1]);
    expect(sunk).toBeLessThan(0.03);
  });

  it('lunges, mantles, falls, gets up and swims, and walks on after each', async () => {
    const { sim, hero, ask, share, errors } = await spawnMatched({
      solids: [block([4, 1.2, 8], [20, 0.6, 4.8])],
    });
    const { controller, transform } = hero;
    const target = sim.spawn({ character: hero.character, position: { x: 0, y: 0, z: 2 } });
    const walksOn = () => {
      ask(1.4, 10);
      frames(sim, 60);
      expect([share(), controller.velocity.length(), errors]).toEqual([1, expect.closeTo(1.4, 1), []]);
      ask(0);
      frames(sim, 50);
    };
    lookAt(sim, hero, target.object3d);
    warp(sim, hero, 'Attack1', target, { window: { start: 0, end: 0.3 }, distance: 0.9 });
    frames(sim, 20);
    expect(transform.position.z).toBeCloseTo(1.1, 0);
    frames(sim, 40);
    sim.world.remove(target);
    walksOn();

    controller.teleport({ x: 20, y: 0, z: 0 }, { x: 0, y: 0, z: 0, w: 1 });
    frames(sim, 5);
    expect(mantle(sim, hero)).toBeTruthy();
    frames(sim, 120);
    expect(transform.position.y).toBeCloseTo(1.2, 1);
    walksOn();

    controller.teleport({ x: 40, y: 0, z: 0 });
    const ragdoll = sim.ragdoll(hero);
    ragdoll.fall();
    frames(sim, 120);
    expect(drawn(hero, 'head').y).toBeLessThan(0.5);
    ragdoll.getUp();
    frames(sim, 240);
    walksOn();

    addWater(sim, block([6, 3, 6], [60, 1.5, 0]));
    traverse(sim, hero);
    controller.teleport({ x: 60, y: 1, z: 0 });
    frames(sim, 60);
    expect([controller.mover, share()]).toEqual(['swim', 0]);
    controller.teleport({ x: 80, y: 0, z: 0 });
    walksOn();
  });

  it('arrives where moveTo sends it', async () => {
    const { sim, hero } = await spawnMatched();
    const point = new Vector3(-4, 0, -3);
    const trip = moveTo(sim, hero, point, { speed: 3 });
    frames(sim, 300);
    expect(trip.outcome).toBe('arrived');
    expect(hero.transform.position.distanceTo(point)).toBeLessThan(0.1);
  });

  it('holds still while its animator is paused, and keeps its feet at half speed', async () => {
    const { sim, hero, ask } = await spawnMatched();
    ask(1.4);
    frames(sim, 60);
    hero.animator.pause();
    frames(sim, 5);
    const hand = drawn(hero, 'leftHand');
    frames(sim, 30);
    expect(drawn(hero, 'leftHand').distanceTo(hand)).toBeLessThan(0.01);
    hero.animator.resume();
    hero.animator.timeScale = 0.5;
    const { skate, travelled } = measure(sim, hero, {
      stick: MANOEUVRES['straight on'],
      speed: 1.4,
      seconds: 5,
    });
    expect([skate < 2.5, travelled]).toEqual([true, expect.closeTo(3.5, 0)]);
  });
});
