import { loadCharacter, warmUp } from 'surefoot';
import { Scene } from 'three';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { onFloor, sharedMannequin, steps } from '../support/stage.js';

const character = await sharedMannequin();

describe('warmUp', () => {
  it('changes no state, id or scene, and nothing of the play that follows', async () => {
    async function play(isWarmed: boolean) {
      const scene = new Scene();
      const sim = await onFloor({ scene });
      const hero = sim.spawn({ character });
      if (isWarmed) await warmUp(sim);
      const before = [sim.tick, sim.physics.bodies.len(), scene.children.length, sim.save()];
      const other = sim.spawn({ character, position: { x: 0.2, y: 0, z: 1 } });
      hero.control.move.z = 1;
      steps(sim, 20);
      const { limbs } = sim.ragdoll(hero);
      steps(sim, 10);
      const places = limbs.map(({ body }) => [body!.handle, { ...body!.translation() }]);
      return [before, sim.idOf(other), other.transform.position, places];
    }
    expect(await play(false)).toEqual(await play(true));
  });

  it.skipIf(!hasCorpus)('takes an animal, a rigid toy and an avatar with no clips, in silence', async () => {
    const files = ['khronos-fox.glb', 'kenney-character-rigid.glb', 'pixiv-minimal-vrm1.vrm'];
    const all = await Promise.all(files.map((file) => loadCharacter(corpusPath(file), { onWarning() {} })));
    const spies = [vi.spyOn(console, 'warn'), vi.spyOn(console, 'error')];
    onTestFinished(() => spies.forEach((spy) => spy.mockRestore()));
    const sim = await onFloor();
    await warmUp(sim, all);
    expect(spies.flatMap(({ mock }) => mock.calls)).toEqual([]);
    const spawned = all.map((each, at) =>
      sim.spawn({ character: each, position: { x: 9 * at, y: 0, z: 0 } }),
    );
    sim.update(0.1);
    expect(spawned.map(({ controller }) => controller.grounded)).toEqual([true, true, true]);
  });

  it('ends quietly if the simulation is disposed of meanwhile', async () => {
    const sim = await onFloor();
    sim.spawn({ character });
    const warming = warmUp(sim);
    sim.dispose();
    await expect(warming).resolves.toBeUndefined();
  });

  it('refuses what is no list of characters', async () => {
    await expect(warmUp(await onFloor(), character as never)).rejects.toThrow(/Give a list/);
  });
});
