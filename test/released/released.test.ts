import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { loadMannequin } from 'surefoot/mannequin';
import { Vector3 } from 'three';
import { describe, expect, it, onTestFinished } from 'vitest';
import { emptySimulation } from '../snapshot/game.js';
import { sharedMannequin, steps } from '../support/stage.js';
import { playGame } from './program.js';
import { setUp } from './scene.js';
import { hasRapier } from '../support/peers.js';

const read = (name) => readFileSync(new URL(name, import.meta.url));
const bytesOf = (name) => gunzipSync(read(`snapshots/${name}.bin.gz`));
const [SOON, LATER] = JSON.parse(read('snapshots/places.json').toString());
const NAMES = Object.keys(SOON);

const gap = ({ transform }, place) => transform.position.distanceTo(new Vector3().fromArray(place));

it('plays a game that was written against 4e19fc5, as that commit did', async () => {
  expect(await playGame()).toEqual(JSON.parse(read('program.json').toString()));
});

/** The newest asset of a name is the one that an empty simulation takes. */
async function loadOwn(options, change = () => {}) {
  const character = await loadMannequin(options);
  onTestFinished(() => character.dispose());
  change(character);
  return character;
}

const ASSETS = {
  // Of assets with one name, a restore takes the newest, and other files of tests leave odd mannequins loaded.
  'the mannequin': () => loadOwn(),
  'a mannequin that has gained a clip and events': () =>
    loadOwn({}, ({ clips }) => {
      clips.add(clips.get('Wave').with({ name: 'Cheer' }));
      for (const name of ['Roll', 'Run', 'Mantle']) {
        const { events, windows } = clips.get(name);
        clips.edit(name, {
          events: [{ name: 'grunt', time: 0.01 }, ...events],
          windows: [{ name: 'loud', start: 0, end: 0.6 }, ...windows],
        });
      }
    }),
  'a mannequin whose height was guessed a little otherwise': async () =>
    loadOwn({ height: (await sharedMannequin()).height + 0.001 }),
};

describe.each(Object.keys(ASSETS))('snapshots from 4e19fc5, opened with %s', (asset) => {
  it.runIf(hasRapier(21)).each(['the same set-up', 'an empty simulation'])(
    'go on as they did, in %s',
    async (where) => {
      const [sim, character] = [await emptySimulation(), await ASSETS[asset]()];
      if (where === 'the same set-up') setUp(sim, character);
      const struck: string[] = [];
      sim.on('limbHit', ({ limb }) => struck.push(limb.name));
      sim.restore(bytesOf('whole'));
      const cast = Object.fromEntries(NAMES.map((name, index) => [name, sim.entityOf(index + 1)]));
      const states = () => [cast.faller, cast.riser, cast.boxer].map(({ ragdoll }) => ragdoll.state);
      expect(states()).toEqual(['fallen', 'gettingUp', 'standing']);
      expect(cast.runner.animator.isPlaying('Wave')).toBe(true);

      for (let frame = 0; frame < 10; frame++) sim.update(1 / 60);
      expect(struck).toEqual(['leftUpperArm']);
      for (const name of NAMES) expect(gap(cast[name], SOON[name]), name).toBeLessThan(0.01);
      steps(sim, 170);
      // A fall is chaotic, so it may end a little elsewhere in another build.
      for (const name of NAMES)
        expect(gap(cast[name], LATER[name]), name).toBeLessThan(name === 'faller' ? 0.3 : 0.01);
      expect(states()).toEqual(['fallen', 'standing', 'standing']);
    },
  );

  it.each(['roller', 'climber', 'runner'])('go on as they did, for the %s alone', async (name) => {
    const sim = await emptySimulation();
    const hero = setUp(sim, await ASSETS[asset]()).boxer;
    steps(sim, 1);
    sim.world.entities.filter((other) => other !== hero).forEach((other) => sim.world.remove(other));
    sim.restoreCharacter(hero, bytesOf(name));
    for (let tick = 0; tick < 10; tick++) sim.stepCharacter(hero);
    expect(gap(hero, SOON[name])).toBeLessThan(0.01);
    steps(sim, 170);
    expect(gap(hero, LATER[name])).toBeLessThan(0.01);
  });
});
