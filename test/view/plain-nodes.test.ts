import { loadCharacter } from 'surefoot';
import { Mesh, Object3D, QuaternionKeyframeTrack, Scene, Vector3, VectorKeyframeTrack } from 'three';
import { describe, expect, it, vi } from 'vitest';
import { loadStock, withMixer } from '../support/oracle.js';
import { MANNEQUIN_PATH, onFloor, steps } from '../support/stage.js';

const stock = await loadStock(MANNEQUIN_PATH);
const wave = stock.animations.find(({ name }) => name === 'Wave')!;
stock.scene.getObjectByName('RightHand')!.add(Object.assign(new Object3D(), { name: 'Tip' }));
wave.tracks.push(
  new VectorKeyframeTrack('Tip.position', [0, 1], [0, 0.05, 0, 0.2, 0.3, 0]),
  new QuaternionKeyframeTrack('Tip.quaternion', [0, 1], [0, 0, 0, 1, 0.6, 0, 0, 0.8]),
);
const character = await loadCharacter({ scene: stock.scene, animations: [wave] }, { onWarning() {} });

async function waving(instanced = false) {
  const scene = new Scene();
  const sim = await onFloor({ scene });
  const hero = sim.spawn({ character, instanced });
  hero.animator.play('Wave', { fade: 0 });
  return { scene, hero, show: (ticks: number) => steps(sim, ticks, () => sim.present(1)) };
}

const inStock = (ticks: number, read) =>
  withMixer(stock.scene, [[wave, ticks / 60]], () => read(stock.scene.getObjectByName('Tip')));

describe('an animated node that no skin uses', () => {
  it.for([false, true])("has stock three's transform in every frame (instanced: %s)", async (instanced) => {
    const { hero, show } = await waving(instanced);
    for (const ticks of [10, 20, 30]) {
      show(10);
      const tip = hero.object3d.getObjectByName('Tip')!;
      const [angle, place] = inStock(ticks, (node) => [
        node.rotation.x,
        node.getWorldPosition(new Vector3()),
      ]);
      expect(tip.rotation.x).toBeCloseTo(angle, 3);
      expect(tip.getWorldPosition(new Vector3()).distanceTo(place)).toBeLessThan(5e-4);
    }
  });

  it('carries what is attached, and keeps a scale that no clip sets', async () => {
    const { scene, hero, show } = await waving();
    const sword = new Mesh().translateY(0.5);
    hero.object3d.getObjectByName('Tip')!.add(sword).scale.setScalar(2);
    show(20);
    scene.updateMatrixWorld();
    const expected = inStock(20, (node) => node.localToWorld(new Vector3(0, 1, 0)));
    expect(new Vector3().setFromMatrixPosition(sword.matrixWorld).distanceTo(expected)).toBeLessThan(1e-3);
    const drawn = [];
    scene.traverseVisible((node) => drawn.push(node));
    expect(drawn.includes(sword)).toBe(true);
  });

  it('is neither written nor shown to a renderer while nothing reads it', async () => {
    const { scene, hero, show } = await waving();
    const written = vi.spyOn(hero.object3d.getObjectByName('Tip')!.position, 'set');
    show(10);
    scene.updateMatrixWorld();
    expect(written).not.toHaveBeenCalled();
    const drawn = [];
    scene.traverseVisible(({ name }) => drawn.push(name));
    expect(drawn).not.toContain('RightHand');
    void hero.object3d.getObjectByName('Tip')!.position;
    expect(written).toHaveBeenCalledOnce();
  });
});
