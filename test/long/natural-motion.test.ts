import { loadCharacter } from 'surefoot';
import { describe, expect, it } from 'vitest';
import { frames } from '../support/bodies.js';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { MANOEUVRES, randomStick, speedsOf } from '../support/manoeuvres.js';
import {
  climb,
  expectNoSkateOrPop,
  expectWithinBounds,
  play,
  RUNNERS,
  spawnNatural,
} from '../support/natural.js';

const STICKS = {
  ...MANOEUVRES,
  'a second random stick': randomStick(22),
  'a third random stick': randomStick(333),
};

describe.each(RUNNERS)('natural motion on $name', (runner) => {
  async function eachManoeuvre(check, trial = {}, ground?) {
    const speeds = speedsOf(await runner.load(), runner.walk);
    for (const speed of speeds) {
      let straight;
      for (const [name, stick] of Object.entries(STICKS)) {
        const result = await play(runner, { stick, speed, ...trial }, ground);
        check(result, (straight ??= result), speed === speeds[0], `${name} at ${speed.toFixed(2)} m/s:`);
      }
    }
  }
  const noSkateOrPop = (result, straight, _, what) => expectNoSkateOrPop(result, straight, what);

  it('keeps every manoeuvre within the bounds', () => eachManoeuvre(expectWithinBounds));

  it.each([30, 144])('neither skates nor pops at %d frames a second', (fps) =>
    eachManoeuvre(noSkateOrPop, { fps }),
  );

  it.each(['a 25° slope', 'a turning platform'])('neither skates nor pops on %s', (ground) =>
    eachManoeuvre(noSkateOrPop, {}, ground),
  );

  it('neither skates nor pops as it strafes and backs up', () =>
    eachManoeuvre(noSkateOrPop, { face: { x: 0, y: 0, z: 1 } }));

  it('gets to each speed in time, and holds it', async () => {
    for (const speed of speedsOf(await runner.load(), runner.walk)) {
      const { sim, hero, ask, velocity, timeUntil } = await spawnNatural({ runner });
      ask(speed);
      expect(timeUntil(() => velocity().z > 0.9 * speed)).toBeLessThan(0.6);
      frames(sim, 60);
      const { z } = hero.transform.position;
      frames(sim, 120);
      expect(Math.abs((hero.transform.position.z - z) / 2 / speed - 1)).toBeLessThan(0.03);
      ask(speed, 180);
      expect(timeUntil(() => velocity().z < -0.9 * speed)).toBeLessThan(0.9);
    }
  });

  it.each([0.8, 1.4, 3, 5])(
    'takes stairs at %d m/s by one or two treads, clear of their edges',
    async (speed) => {
      for (const isDown of [false, true]) {
        for (const [index, size] of [
          [0.17, 0.29],
          [0.18, 0.3],
          [0.15, 0.35],
        ].entries()) {
          const { sunk, steps } = await climb(runner, speed, isDown, size, 0.13 * index);
          expect.soft(sunk, `${size}`).toBeLessThan(0.015);
          expect.soft(Math.max(...steps), `${size}`).toBe(speed < 2 ? 1 : 2);
        }
      }
    },
  );
});

describe.skipIf(!hasCorpus)('natural motion neither skates nor pops', () => {
  it.each([
    ['on bones that stretch, with an idle that stands off centre', 'gdquest-mannequiny.glb', 'run'],
    ['on feet with no toes, that whip forward', 'godot-platformer-robot.glb', 'walk'],
    ['on legs that are too short for their walk', 'quaternius-platformer.glb', 'CharacterArmature|Walk'],
    ['with no walk', 'sketchbook-boxman.glb', 'run'],
    ['with no idle', 'khronos-cesium-man.gltf', 'khronos-cesium-man'],
  ])('%s', async (_, file, walk) => {
    const character = await loadCharacter(corpusPath(file), { height: 1.8, onWarning() {} });
    const runner = { name: file, walk, load: async () => character };
    for (const speed of speedsOf(character, walk)) {
      let straight;
      for (const [name, stick] of Object.entries(STICKS)) {
        const result = await play(runner, { stick, speed });
        expectNoSkateOrPop(result, (straight ??= result), `${name} at ${speed.toFixed(2)} m/s:`);
      }
    }
  });
});
