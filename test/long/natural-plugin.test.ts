import { createSimulation, defaultMachine, loadCharacter, naturalMotion } from 'surefoot';
import { PerspectiveCamera } from 'three';
import { describe, expect, it, onTestFinished } from 'vitest';
import { drawn, frames } from '../support/bodies.js';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { randomStick } from '../support/manoeuvres.js';
import { RUNNERS, spawnNatural } from '../support/natural.js';
import { stairs } from '../support/planted-feet.js';
import { onFloor, sharedMannequin, steps } from '../support/stage.js';

const stick = randomStick(5);

/** Sets the controls of a tick: a random stick, with jumps and rolls. */
function steer(hero, tick: number) {
  hero.control.move.copy(stick(tick / 60));
  hero.control.jump = tick % 97 === 60;
  if (tick % 211 === 130) hero.animator.play('Roll');
}

const stateOf = ({ transform, animator }) => [
  ...transform.position.toArray(),
  ...transform.rotation.toArray(),
  ...animator.playing.flatMap(({ clip, time, influence }) => [clip.name, time, influence]),
];

function playOn(sim, hero, from: number, ticks: number, step = () => sim.step()) {
  return Array.from({ length: ticks }, (_, tick) => (steer(hero, from + tick), step(), stateOf(hero)));
}

const flight = () => ({ solids: [stairs(0.17, 0.29).level] });

describe('naturalMotion', () => {
  it('replays exactly from any tick, here and in another simulation', async () => {
    const { sim, hero } = await spawnNatural({ ...flight(), options: { feel: 'responsive' } });
    const snapshots = [];
    const played = Array.from(
      { length: 12 },
      (_, part) => (snapshots.push(sim.snapshot()), playOn(sim, hero, 31 * part, 31)),
    ).flat();
    const other = await createSimulation();
    onTestFinished(() => other.dispose());
    snapshots.forEach((snapshot, part) => {
      const expected = played.slice(31 * part, 31 * part + 31);
      sim.restore(snapshot);
      expect(playOn(sim, hero, 31 * part, 31)).toEqual(expected);
      other.restore(snapshot);
      expect(playOn(other, other.world.with('naturalMotion').first, 31 * part, 31)).toEqual(expected);
    });
  });

  it('is predicted exactly', async () => {
    const { sim, hero } = await spawnNatural(flight());
    for (let from = 0; from < 300; from += 50) {
      const saved = sim.snapshotCharacter(hero);
      const played = playOn(sim, hero, from, 50);
      sim.restoreCharacter(hero, saved);
      expect(playOn(sim, hero, from, 50, () => sim.stepCharacter(hero))).toEqual(played);
    }
  });

  it('keeps its settings in a saved game', async () => {
    const { sim } = await spawnNatural({ options: { feel: 'arcade', lean: 0.5 } });
    const later = await spawnNatural();
    later.sim.load(JSON.parse(JSON.stringify(sim.save())));
    expect({ ...later.hero.naturalMotion.settings }).toMatchObject({
      acceleration: 30,
      stairCadence: Infinity,
      lean: 0.5,
    });
  });

  it('takes the same path whatever is drawn', async () => {
    const paths = [];
    for (const fps of [0, 60, 144]) {
      const { sim, hero } = await spawnNatural(flight());
      if (fps === 60) sim.levelOfDetail = { camera: new PerspectiveCamera().translateZ(80) };
      const [start, path] = [sim.tick, []];
      sim.addSystem('control', () => (path.push(stateOf(hero)), steer(hero, sim.tick - start)));
      while (path.length < 150) sim[fps ? 'update' : 'step'](1 / fps);
      if (fps === 60) expect([...hero.poseCorrections].map(({ influence }) => influence)).toEqual([0]);
      paths.push(path.slice(0, 150));
    }
    expect(paths[1]).toEqual(paths[0]);
    expect(paths[2]).toEqual(paths[0]);
  });

  it('orders its feels from the quickest to the heaviest', async () => {
    const times = [];
    for (const feel of ['arcade', 'responsive', 'natural', 'heavy'] as const) {
      const { ask, velocity, timeUntil } = await spawnNatural({ options: { feel } });
      ask(5);
      times.push(timeUntil(() => velocity().z > 4.5));
    }
    times.slice(1).forEach((time, rank) => expect(time).toBeGreaterThan(1.25 * times[rank]));
  });

  it('gives the character back to its root motion', async () => {
    const { sim, hero, motion, ask, velocity } = await spawnNatural();
    ask(5);
    frames(sim, 10);
    motion.remove();
    motion.remove();
    frames(sim, 70);
    expect(hero.animator.rootMotion.weight).toBe(1);
    expect(hero.animator.playing.map(({ clip }) => clip.name)).toEqual(['Run']);
    expect(hero.poseCorrections).toBeUndefined();
    ask(5, 180);
    steps(sim, 12);
    expect(velocity().z).toBeLessThan(-4.5);
  });

  it("keeps a game's own graph, and what that lays over the gaits", async () => {
    const character = await sharedMannequin();
    const children = [defaultMachine(character), { type: 'clip', clip: 'Wave', mask: 'upperBody' }];
    const { sim, hero, ask, velocity } = await spawnNatural({
      graph: { root: { type: 'layers', children } },
    });
    ask(5);
    frames(sim, 15, () =>
      expect(hero.animator.playing.find(({ clip }) => clip.name === 'Wave').influence).toBe(1),
    );
    expect(velocity().z).toBeCloseTo(11 / 4, 1);
  });

  it('stands where it is teleported to, and lets a shove die away', async () => {
    const { sim, hero, ask, velocity } = await spawnNatural();
    ask(5);
    frames(sim, 40);
    ask(0);
    hero.controller.teleport({ x: 20, y: 0, z: 0 });
    frames(sim, 3);
    expect(hero.transform.position.z).toBe(0);
    expect(drawn(hero, 'leftFoot').distanceTo(hero.transform.position)).toBeLessThan(0.5);
    hero.controller.addImpulse({ x: 210, y: 0, z: 0 });
    frames(sim, 90);
    expect(hero.transform.position.x).toBeCloseTo(20 + 3 / 15, 1);
    expect(velocity().length()).toBeLessThan(1e-4);
    expect(drawn(hero, 'leftFoot').distanceTo(hero.transform.position)).toBeLessThan(0.27);
  });

  it.skipIf(!hasCorpus)(
    'follows a change of character, and gives weight to one that is no humanoid',
    async () => {
      const { sim, hero, ask, velocity, errors } = await spawnNatural();
      for (const character of [
        await RUNNERS[2].load(),
        await RUNNERS[0].load(),
        await loadCharacter(corpusPath('khronos-fox.glb'), { height: 0.8 }),
      ]) {
        sim.setCharacter(hero, character);
        ask(0);
        frames(sim, 40);
        ask(1);
        frames(sim, 4);
        expect(velocity().z).toBeLessThan(0.3);
        frames(sim, 40);
        expect(velocity().z).toBeCloseTo(1, 2);
      }
      expect(errors).toEqual([]);
    },
  );

  it('names what is wrong with a setting, and keeps the old one', async () => {
    const sim = await onFloor();
    const hero = sim.spawn({ character: await sharedMannequin() });
    expect(() => naturalMotion(sim, sim.spawn())).toThrow('Spawn it with a character');
    expect(() => naturalMotion(sim, hero, { feel: 'heavvy' })).toThrow('Did you mean "heavy"?');
    expect(() => naturalMotion(sim, hero, { breaking: 3 })).toThrow('Did you mean "braking"?');
    expect(() => naturalMotion(sim, hero, { lean: -1 })).toThrow(
      '"lean" is -1. Give a finite number from 0 to 2',
    );
    expect(hero.naturalMotion).toBeUndefined();
    const { settings } = naturalMotion(sim, hero, { braking: 9 });
    expect(() => (settings.braking = NaN)).toThrow('"braking" is NaN');
    expect(settings.braking).toBe(9);
    expect(naturalMotion(sim, hero).settings).toBe(settings);
  });
});
