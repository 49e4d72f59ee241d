import { loadCharacter } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { describe, expect, it } from 'vitest';
import { run, vector } from '../support/arena.js';
import { corpusPath, hasCorpus, QUATERNIUS } from '../support/corpus.js';
import { COURSES, drawn, FLOOR, mannequin, onCourse } from '../support/course.js';

const MOMENTS = Object.entries(COURSES);
const ticksOf = ({ shown }) => Math.round(shown[1] * 60);
const stateOf = ({ transform, controller, traversal, animator }) => [
  ...transform.position,
  ...transform.rotation,
  ...controller.velocity,
  traversal.mode,
  ...animator.playing.flatMap(({ clip, time, influence }) => [clip.name, time, influence]),
];

describe.each(MOMENTS)('%s', (_, moment) => {
  it.each([false, true])(
    'replays exactly from any tick, whole or alone, with natural motion %s',
    async (natural) => {
      const [game, fresh] = [
        await onCourse(moment.course, { natural }),
        await onCourse(moment.course, { natural }),
      ];
      const { sim, hero } = game;
      const [states, saves] = [[], []];
      for (let tick = 0; tick < ticksOf(moment); tick++) {
        game.press(moment);
        if (tick % 13 === 0)
          saves.push({ tick, at: sim.tick, whole: sim.snapshot(), alone: sim.snapshotCharacter(hero) });
        sim.step();
        sim.present(0.3);
        states.push(stateOf(hero));
      }
      for (const { tick, at, whole, alone } of saves) {
        const replay = (player, step: () => void) => {
          for (let next = tick; next < Math.min(tick + 40, states.length); next++) {
            if (next > tick) player.press(moment, at + next - tick);
            step();
            expect(stateOf(player.hero), `tick ${next}, from ${tick}`).toEqual(states[next]);
          }
        };
        for (const player of [game, fresh]) {
          player.sim.restoreCharacter(player.hero, alone);
          replay(player, () => player.sim.stepCharacter(player.hero));
          player.sim.restore(whole);
          replay(player, () => player.sim.step());
        }
      }
    },
  );

  it.each([
    ['slides and lifts', { velocity: vector(2, 0.7, -1.5) }, 0.06],
    ['turns', { spin: 0.3 }, 0.3],
  ])('goes the same on a deck that %s', async (_, deck, tolerance) => {
    const [still, moving] = [await onCourse(moment.course), await onCourse(moment.course, { deck })];
    // One that starts in the water has yet to take up the deck's speed.
    if (still.moves.mode === 'swim') {
      for (const { hero, fromCourse, rotation } of [still, moving])
        hero.controller.teleport(fromCourse(vector(...moment.course.start)), rotation());
      moving.hero.controller.velocity.copy(deck.velocity ?? vector(0, deck.spin, 0).cross(moving.at));
    }
    for (let tick = 0; tick < ticksOf(moment); tick++)
      for (const game of [still, moving]) {
        game.press(moment);
        game.sim.step();
      }
    expect(moving.modes).toEqual(still.modes);
    expect(moving.toCourse(moving.at).distanceTo(still.at)).toBeLessThan(tolerance);
  });

  it('goes on from a saved game, in a game that has only been set up', async () => {
    const [game, loaded] = [await onCourse(moment.course), await onCourse(moment.course)];
    const half = Math.round(((moment.shown[0] + moment.shown[1]) / 2) * 60);
    for (let tick = 0; tick < ticksOf(moment); tick++) {
      if (tick === half) loaded.sim.load(JSON.stringify(game.sim.save()));
      for (const player of tick < half ? [game] : [game, loaded]) {
        player.press(moment);
        player.sim.step();
      }
      // A saved game holds no mantle.
      if (tick === half && game.moves.mode === 'mantle') return;
    }
    expect(loaded.moves.mode).toBe(game.moves.mode);
    expect(loaded.at.distanceTo(game.at)).toBeLessThan(0.3);
  });
});

const BODIES = [
  ['the mannequin', () => mannequin],
  ['a mannequin of 1.2 m', () => loadMannequin({ height: 1.2 })],
  ...(hasCorpus ? [QUATERNIUS, 'gdquest-mannequiny.glb', 'cryptovoxels-vrm0.vrm'] : []).map((file) => [
    file,
    () => loadCharacter(corpusPath(file), { borrow: mannequin, height: 1.8, onWarning() {} }),
  ]),
];

describe.each(BODIES)('the limbs of %s', (_, load) => {
  let loading;
  const SIDES = ['left', 'right'];
  const knuckle = (hero, side) =>
    drawn(hero, hero.character.humanoid[`${side}MiddleProximal`] ? `${side}MiddleProximal` : `${side}Hand`);

  /** The ball of the foot, less its height when the character stands. */
  function soleOf(hero, side) {
    const { humanoid, rig } = hero.character;
    const toes = humanoid[`${side}Toes`];
    return drawn(hero, `${side}Toes`).sub(vector(0, rig.restPosition(rig.joint(toes)).y, 0));
  }

  it.each([
    [0.3, undefined],
    [0.25, { velocity: vector(2, 0.7, -1.5), spin: 0.3 }],
    [0.36, undefined],
  ])('are within 3 cm of rungs %d m apart, at any frame', async (spacing, deck) => {
    const character = await (loading ??= load());
    const course = { blocks: [FLOOR, [-3, 3, 0, 9, 1.2, 4]], ladder: { height: 9.05, z: 1.05, spacing } };
    const { sim, hero, toCourse, press } = await onCourse(course, { character, deck, natural: true });
    const fromRung = (point) => {
      const { x, y, z } = toCourse(point);
      return (
        Math.hypot(Math.max(Math.abs(x) - 0.28, 0), y - spacing * Math.round(y / spacing), z - 1.05) - 0.016
      );
    };
    const gaps = () => [knuckle, soleOf].map((tip) => SIDES.map((side) => fromRung(tip(hero, side))));
    sim.addSystem('control', () =>
      press({
        stick: [
          [0, 99],
          [3, 99, 180],
          [4, 0],
        ],
      }),
    );
    run(sim, 1.5, () => sim.present());
    // While it climbs, a hand and a foot always hold. At rest, all four do.
    run(sim, 3, () => {
      sim.present();
      for (const pair of gaps())
        expect(Math.min(...pair), `${gaps().join(' and ')} at ${sim.tick}`).toBeLessThan(0.03);
    });
    expect(Math.max(...gaps().flat()), gaps().join(' and ')).toBeLessThan(0.03);
  });

  it('are within 3 cm of a ledge, along it and round its corner', async () => {
    const character = await (loading ??= load());
    const course = { blocks: [FLOOR, [-1, 1, 0, 2.9, 0.45, 3]], presses: [[0, 'jump']] };
    const { sim, hero, press, moves, at } = await onCourse(course, { character });
    const fromEdge = ({ x, y, z }) => Math.hypot(y - 2.9, Math.max(x - 1, 0.45 - z));
    const gaps = () => SIDES.map((side) => fromEdge(knuckle(hero, side)));
    sim.addSystem('control', () =>
      press({
        course,
        stick: [
          [1.2, 99, 90],
          [4.2, 0],
        ],
      }),
    );
    run(sim, 1.1, () => sim.present());
    run(sim, 3.8, () => {
      for (const alpha of [0.4, 1]) {
        sim.present(alpha);
        expect(Math.min(...gaps())).toBeLessThan(0.03);
      }
    });
    expect([moves.mode, at.z > 0.7, Math.max(...gaps()) < 0.03]).toEqual(['hang', true, true]);
  });

  it('come within 3 cm of the wall that is run along, and of the slope that is slid down', async () => {
    const character = await (loading ??= load());
    const distances = {
      wallRun: ({ x }) => 0.45 - x,
      slide: ({ y, z }) => (y - 2.7) * Math.cos(0.93) + (z - 2.2) * Math.sin(0.93) - 0.5,
    };
    for (const [mode, distanceTo] of Object.entries(distances)) {
      const course = { start: [0.35 - character.radius, 0, 0], ...COURSES[mode].course };
      const { sim, hero, press, moves } = await onCourse(course, { character });
      const { humanoid, rig } = character;
      const rest = rig.restPosition(rig.joint(humanoid.leftToes)).y;
      const [nearest, since] = [[Infinity, Infinity], { seconds: 0 }];
      sim.addSystem('control', () => press(COURSES[mode]));
      run(sim, 2.2, () => {
        sim.present();
        since.seconds = moves.mode === mode ? since.seconds + sim.dt : 0;
        if (since.seconds > 0.25)
          SIDES.forEach(
            (side, at) =>
              (nearest[at] = Math.min(nearest[at], distanceTo(drawn(hero, `${side}Toes`)) - rest)),
          );
      });
      expect(Math.max(...nearest.map(Math.abs)), mode).toBeLessThan(0.03);
    }
  });
});

describe.each([BODIES[0], ...BODIES.slice(2, 3)])('the head, hands and feet of %s', (_, load) => {
  let loading;

  it.each(MOMENTS)('do not pop in %s', async (_, moment) => {
    const character = await (loading ??= load());
    const { sim, hero, press } = await onCourse(moment.course, { character, natural: true });
    const read = () =>
      ['head', 'hips', 'leftHand', 'rightHand', 'leftFoot', 'rightFoot'].map((bone) =>
        drawn(hero, bone).sub(hero.object3d.position),
      );
    sim.addSystem('control', () => press(moment));
    sim.present();
    let [last, fastest] = [read(), 0];
    for (let frame = 0; frame < moment.shown[1] * 240; frame++) {
      sim.update(1 / 240);
      const now = read();
      fastest = Math.max(fastest, ...now.map((point, index) => 240 * point.distanceTo(last[index])));
      last = now;
    }
    // A pop of 10 cm in one of these frames is 24 m/s. A sprinter's foot goes at 12 m/s about the body.
    expect(fastest).toBeLessThan(24);
  });
});
