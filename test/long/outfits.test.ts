import { loadCharacter, wear } from 'surefoot';
import { Box3, Scene, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { emptySimulation } from '../snapshot/game.js';
import { at } from '../snapshot/scene.js';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { block, MANNEQUIN_PATH, sharedMannequin } from '../support/stage.js';

async function start() {
  const scene = new Scene();
  const sim = await emptySimulation({ scene });
  sim.addLevel(block([200, 1, 200], [0, -0.5, 0]));
  const show = (frames) => {
    for (let frame = 0; frame < frames; frame++) sim.update(1 / 60);
    scene.updateMatrixWorld();
  };
  return { sim, scene, show };
}

const named = ({ object3d }, name) => object3d.getObjectsByProperty('name', name);

/** The largest distance between like vertices of two meshes, each in its own model's space. */
function gapBetween(a, b) {
  const [one, other] = [new Vector3(), new Vector3()];
  let gap = 0;
  for (let vertex = 0; vertex < a.geometry.attributes.position.count; vertex += 7)
    gap = Math.max(gap, a.getVertexPosition(vertex, one).distanceTo(b.getVertexPosition(vertex, other)));
  return gap;
}

describe.each([false, true])('an outfit, with instanced %s', (instanced) => {
  it("moves as the body's own mesh does, whatever size its file is", async () => {
    const { sim, show } = await start();
    const hero = sim.spawn({ character: await sharedMannequin(), instanced });
    const tiny = await loadCharacter(MANNEQUIN_PATH, { name: 'tiny', height: 0.4 });
    const outfit = wear(sim, hero, tiny, { meshes: ['Mannequin_1'], hide: ['Mannequin_1'] });
    hero.animator.play('Roll');
    show(25);
    const [own, worn] = named(hero, 'Mannequin_1');
    expect([own.visible, worn.visible, worn.geometry === own.geometry]).toEqual([false, true, false]);
    expect(gapBetween(own, worn)).toBeLessThan(1e-4);
    outfit.remove();
    outfit.remove();
    expect([named(hero, 'Mannequin_1').length, own.visible]).toEqual([1, true]);
    tiny.dispose();
  });

  it('stays on through setCharacter, a despawn and a restore', async () => {
    const { sim, show } = await start();
    const character = await sharedMannequin();
    const giant = await loadCharacter(MANNEQUIN_PATH, { name: 'giant', height: 3 });
    const hero = sim.spawn({ character, instanced });
    wear(sim, hero, character, { meshes: ['Mannequin_2'] });
    sim.setCharacter(hero, giant);
    const bytes = sim.snapshot();
    sim.world.remove(hero);
    sim.restore(bytes);
    show(5);
    const meshes = named(hero, 'Mannequin_2');
    expect([meshes.length, gapBetween(...meshes)]).toEqual([2, expect.closeTo(0, 4)]);
    giant.dispose();
  });
});

it('draws all who wear the same meshes together, and frees that with the last', async () => {
  const { sim, scene, show } = await start();
  const character = await sharedMannequin();
  const crowd = [0, 2, 4].map((x) => sim.spawn({ character, instanced: true, position: at(x, 0, 0) }));
  const worn = crowd.map((one) => wear(sim, one, character, { meshes: ['Mannequin_3'] }));
  show(1);
  const batches = () =>
    scene.children.filter(({ name }) => name === 'surefoot crowd').map(({ children }) => children.length);
  expect(batches()).toEqual([3, 1]);
  for (const outfit of worn) outfit.remove();
  expect(batches()).toEqual([3]);
});

it('refuses a name that the outfit or the character lacks, and changes nothing', async () => {
  const { sim } = await start();
  const character = await sharedMannequin();
  const hero = sim.spawn({ character });
  expect(() => wear(sim, hero, character, { meshes: ['Manequin_1'] })).toThrow(/Did you mean "Mannequin_1"/);
  expect(() => wear(sim, hero, character, { hide: ['Hat'] })).toThrow(/no mesh "Hat"/);
  expect(() => wear(sim, hero, 'hat.glb')).toThrow(/loadCharacter/);
  expect(hero.object3d.getObjectsByProperty('isSkinnedMesh', true)).toHaveLength(3);
});

describe.skipIf(!hasCorpus)("Quaternius's modular outfits", () => {
  const load = async (name, options = {}) =>
    loadCharacter(corpusPath(`quaternius-modular-${name}.glb`), { onWarning() {}, ...options });

  it("puts the king's head on the adventurer where the king has it, in mid-stride", async () => {
    const { sim, show } = await start();
    const borrow = await sharedMannequin();
    const [adventurer, king] = [await load('adventurer', { borrow }), await load('king', { borrow })];
    const [hero, model] = [adventurer, king].map((character, index) =>
      sim.spawn({ character, position: at(3 * index, 0, 0) }),
    );
    wear(sim, hero, king, {
      meshes: ['King_Head', 'King_Legs'],
      hide: ['Adventurer_Head', 'Adventurer_Legs'],
    });
    for (const { animator } of [hero, model]) animator.play('Run', { loop: true });
    show(40);
    for (const name of ['King_Head_1', 'King_Legs_1'])
      expect(gapBetween(named(hero, name)[0], named(model, name)[0])).toBeLessThan(0.03);
    expect([named(hero, 'King_Body_1').length, named(hero, 'Adventurer_Head')[0].visible]).toEqual([
      0,
      false,
    ]);
    expect(new Box3().setFromObject(named(hero, 'King_Head_1')[0], true).min.y).toBeGreaterThan(1.2);
  });

  it('is refused on a skeleton of another kind', async () => {
    const { sim } = await start();
    const [hero, king] = [sim.spawn({ character: await sharedMannequin() }), await load('king')];
    expect(() => wear(sim, hero, king)).toThrow(/cannot wear .*king.* Skin the outfit/);
  });
});
