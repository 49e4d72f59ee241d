import { readFileSync } from 'node:fs';
import { loadCharacter } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { describe, expect, it } from 'vitest';
import { loadStock } from '../support/oracle.js';
import { slidingGltf } from '../support/small-files.js';
import { MANNEQUIN_PATH, onFloor, sharedMannequin, steps } from '../support/stage.js';

/** The geometries and materials of a model that have told renderers to let go. */
function watchDisposal(scene) {
  const meshes = scene.getObjectsByProperty('isMesh', true);
  const all = new Set(meshes.flatMap(({ geometry, material }) => [geometry, material].flat()));
  const disposed = new Set();
  for (const resource of all) resource.addEventListener('dispose', () => disposed.add(resource));
  return { all, disposed };
}

describe('a fingerprint', () => {
  it('stays what version 1 snapshots hold', async () => {
    const character = await loadCharacter(new Blob([slidingGltf().text]), { onWarning() {} });
    expect(character.fingerprint).toBe('8bfba94b5e530f98');
  });

  it('does not depend on where the file came from, and changes with the size or a clip', async () => {
    const { fingerprint } = await sharedMannequin();
    const again = await loadCharacter(readFileSync(MANNEQUIN_PATH), { name: 'Other' });
    expect(again.fingerprint).toBe(fingerprint);
    again.clips.edit('Roll', { events: [{ name: 'thud', time: 0.5 }] });
    expect(again.fingerprint).not.toBe(fingerprint);
    expect((await loadMannequin({ height: 1.5 })).fingerprint).not.toBe(fingerprint);
  });
});

describe('disposing of an asset', () => {
  it('frees what it read from the file, refuses new spawns, and leaves live characters moving', async () => {
    const character = await loadMannequin();
    const { all, disposed } = watchDisposal(character.scene);
    const sim = await onFloor();
    const hero = sim.spawn({ character });
    character.dispose();
    expect(all.size).toBeGreaterThan(3);
    expect(disposed).toEqual(all);
    expect(() => sim.spawn({ character })).toThrow(
      'The mannequin was spawned after dispose(). Load it again.',
    );
    expect(sim.physics.bodies.len()).toBe(1);
    hero.animator.play('Roll', { fade: 0 });
    steps(sim, 90);
    expect(hero.transform.position.z).toBeCloseTo(3, 2);
  });

  it("leaves a loaded scene's geometry and materials to their owner", async () => {
    const gltf = await loadStock(MANNEQUIN_PATH);
    const { disposed } = watchDisposal(gltf.scene);
    (await loadCharacter(gltf)).dispose();
    expect(disposed.size).toBe(0);
  });
});
