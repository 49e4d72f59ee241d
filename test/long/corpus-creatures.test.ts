import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { load } from '../support/played.js';
import { onFloor, sharedMannequin, steps } from '../support/stage.js';

describe.skipIf(!hasCorpus)('real creatures', () => {
  it.each([
    ['m2m-fox.glb', 1.69, 4, ['Run', 'Walk']],
    ['m2m-spider.glb', 0.74, 8, ['Walk']],
    ['quaternius-wolf.glb', 2.7, 4, ['Gallop', 'Walk']],
  ])('%s is an animal of %f m on %i legs', async (file, height, legs, gaits) => {
    const character = await load(corpusPath(file));
    expect(character).toMatchObject({
      humanoid: undefined,
      warnings: [],
      guesses: { up: '+y', facing: '+z' },
    });
    expect(Math.abs(character.height / height - 1)).toBeLessThan(0.02);
    expect(character.rig.feet).toHaveLength(legs);
    expect(character.roles.gaits.map((name) => name.replace(/^.*\|/, ''))).toEqual(gaits);

    const sim = await onFloor();
    const hero = sim.spawn({ character });
    hero.control.move.set(0, 0, 1);
    steps(sim, 120);
    expect(hero.transform.position.z).toBeGreaterThan(2 * height);
    expect(Math.abs(hero.transform.position.x)).toBeLessThan(0.01);
  });

  it('takes gaits whose seams are open', async () => {
    const { clips, roles } = await load(corpusPath('quaternius-cyberpunk.glb'));
    const [ahead, left] = ['Run', 'Run_Left'].map((name) => clips.get(`CharacterArmature|${name}`));
    expect(roles.gaits).toContain(left.name);
    expect(left.motion.velocity.distanceTo(new Vector3(ahead.motion.speed, 0, 0))).toBeLessThan(0.2);
  });

  it.each(['godot-platformer-robot.glb', 'sketchbook-boxman.glb'])('%s borrows and falls', async (file) => {
    const character = await load(corpusPath(file), { borrow: await sharedMannequin() });
    expect(character.guesses).toMatchObject({ facing: '+z', clips: { WalkBack: { retargeted: true } } });
    const sim = await onFloor();
    const { limbs } = sim.ragdoll(sim.spawn({ character }));
    steps(sim, 180);
    for (const { body, name } of limbs)
      expect(body.translation().y, name).toBeLessThan(0.4 * character.height);
  });

  it('cuts a cycle from a capture that roams', async () => {
    const { clips, roles } = await load(corpusPath('o3de/Run1.glb'));
    expect(roles.gaits).toEqual(['Run1 Cycle']);
    expect(clips.get('Run1 Cycle').motion.velocity.z).toBeGreaterThan(2.5);
  });
});
