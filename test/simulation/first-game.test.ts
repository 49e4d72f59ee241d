import { createSimulation, loadCharacter, mantle, vault } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { AnimationClip, BoxGeometry, Mesh, Scene, Vector3, VectorKeyframeTrack } from 'three';
import { expect, it, onTestFinished } from 'vitest';
import { snippetsOf } from '../support/manual.js';

const mannequin = await loadMannequin();

async function start() {
  const scene = new Scene().add(new Mesh(new BoxGeometry(20, 1, 20)).translateY(-0.5));
  const sim = await createSimulation({ scene });
  onTestFinished(() => sim.dispose());
  return { sim, scene };
}

it.each([false, true])(
  'makes a level of a scene without its characters (instanced: %s)',
  async (instanced) => {
    const { sim, scene } = await start();
    const hero = sim.spawn({ character: mannequin, instanced });
    hero.object3d.getObjectByName('RightHand').add(new Mesh(new BoxGeometry()));
    sim.update(0);
    const { colliders } = sim.addLevel(scene);
    // The floor's six sides, of two triangles each.
    expect(colliders.map((collider) => collider.indices().length / 3)).toEqual([12]);
  },
);

it('says where to get a clip to mantle or vault with', async () => {
  const { sim } = await start();
  const animations = [
    new AnimationClip('Stand', 1, [new VectorKeyframeTrack('Hips.position', [0], [0, 1, 0])]),
  ];
  const character = await loadCharacter({ scene: mannequin.scene, animations });
  const hero = sim.spawn({ character, graph: { root: 'Stand' } });
  expect(() => mantle(sim, hero)).toThrow(/no clip "Mantle".*borrow: await loadMannequin/);
  expect(() => vault(sim, hero)).toThrow(/no clip "Vault".*borrow: await loadMannequin/);
});

it('suggests a name only if it is like the one given', async () => {
  const { sim } = await start();
  const { animator } = sim.spawn({ character: mannequin });
  expect(() => sim.spawn({ health: 100 } as never)).toThrow('has no option "health". It has: character');
  expect(() => animator.play('Somersault')).toThrow('has no clip "Somersault". It has: Idle');
  expect(() => animator.play('Rolling_Forward')).toThrow('Did you mean "Roll"?');
});

it("keeps a sword its own size in the hand of a scaled model, by the manual's snippet", async () => {
  const { sim } = await start();
  const hero = sim.spawn({ character: await loadMannequin({ height: 0.45 }) });
  const sword = new Mesh(new BoxGeometry(0.1, 1, 0.1));
  const snippet = snippetsOf('docs/concepts.md', 'ts').find((code) => code.includes('sword'));
  new Function('hero', 'sword', 'THREE', snippet.replace(/!(?=[.;])/g, ''))(hero, sword, { Vector3 });
  sim.update(0.1);
  expect(sword.parent.name).toBe('RightHand');
  expect(sword.getWorldScale(new Vector3()).y).toBeCloseTo(1, 4);
});
