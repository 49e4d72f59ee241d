import { showDebug } from 'surefoot/debug';
import { loadMannequin } from 'surefoot/mannequin';
import { Box3, Color, Raycaster, Scene, Vector3, type LineSegments } from 'three';
import { describe, expect, it } from 'vitest';
import { stage } from '../player/stage.js';

const character = await loadMannequin();

async function setUp(overlay: string) {
  const made = await stage(20);
  const scene = new Scene();
  const hero = made.sim.spawn({ character });
  const debug = showDebug(made.sim, { scene });
  for (const name in debug.overlays) Reflect.set(debug.overlays, name, name === overlay);
  /** The ends of every line that is drawn, or of those of one colour. */
  const points = (hex?: number) =>
    (scene.children[0].children as LineSegments[]).flatMap(({ geometry: { attributes, drawRange } }) =>
      Array.from({ length: drawRange.count }, (_, index) => index)
        .filter((index) => !hex || new Color().fromBufferAttribute(attributes.color, index).getHex() === hex)
        .map((index) => new Vector3().fromBufferAttribute(attributes.position, index)),
    );
  const bounds = () => {
    const { min, max } = new Box3().setFromPoints(points());
    return [...min, ...max].map((value) => Math.round(value * 10) / 10 + 0);
  };
  return { ...made, scene, hero, debug, points, bounds };
}

describe('the overlay', () => {
  it('draws the capsule at its present size', async () => {
    const { hero, play, bounds } = await setUp('capsule');
    play(0.1);
    expect(bounds()).toEqual([-0.3, 0, -0.3, 0.3, 1.8, 0.6]);
    hero.control.crouch = true;
    play(0.1);
    expect(bounds()[4]).toBe(1.2);
  });

  it('draws a contact on the wall that was met, and the normal of the ground', async () => {
    const { hero, box, play, debug, points } = await setUp('contacts');
    box([10, 4, 1], [0, 0, 1.5]);
    hero.control.move.z = 1;
    play(1);
    expect(points()[0].z).toBeCloseTo(1, 2);
    expect(points()[1].z).toBeCloseTo(0.4, 2);
    Object.assign(debug.overlays, { contacts: false, groundNormal: true });
    play(1 / 60);
    expect(points()[1].sub(points()[0]).normalize().y).toBeCloseTo(1, 6);
  });

  it('draws the skeleton as it is posed', async () => {
    const { hero, play, points } = await setUp('skeleton');
    hero.control.move.x = 1;
    play(0.7);
    const hand = hero.object3d.getObjectByName('LeftHand')!.getWorldPosition(new Vector3());
    expect(Math.min(...points().map((point) => point.distanceTo(hand)))).toBeLessThan(1e-5);
  });

  it("draws a roll's three metres as asked for, and its path as stopping at the wall", async () => {
    const { hero, box, play, points } = await setUp('rootPath');
    box([10, 4, 1], [0, 0, 2]);
    hero.animator.play('Roll', { fade: 0 });
    play(1.5);
    expect(points(0xff2ad4).at(-1)!.z).toBeCloseTo(3, 2);
    expect(points(0x00d0ff).at(-1)!.z).toBeCloseTo(1.2, 1);
    hero.controller.teleport({ x: 5, y: 0, z: -5 });
    play(0.1);
    expect(points().every(({ x }) => x === 5)).toBe(true);
  });

  it("draws Rapier's colliders, which no ray of the game's hits", async () => {
    const { scene, play, bounds } = await setUp('colliders');
    play(0.1);
    expect(bounds()).toEqual([-10, -2, -10, 10, 1.8, 10]);
    expect(new Raycaster(new Vector3(0, 5, 0), new Vector3(0, -1, 0)).intersectObject(scene)).toEqual([]);
  });

  it("draws a ragdoll's limbs round its body, and a limp one in another colour", async () => {
    const { sim, hero, play, points, bounds } = await setUp('limbs');
    const ragdoll = sim.ragdoll(hero, { powered: true });
    play(0.2);
    expect([bounds()[1], bounds()[4]]).toEqual([0, 1.8]);
    expect(points(0xff5a00)).toEqual([]);
    ragdoll.limb('head').strength = 0;
    play(1 / 60);
    expect(new Box3().setFromPoints(points(0xff5a00)).getCenter(new Vector3()).y).toBeCloseTo(1.65, 1);
  });

  it("draws a ragdoll's joints where the skeleton has them", async () => {
    const { sim, hero, play, points } = await setUp('joints');
    const { joint } = sim.ragdoll(hero, { powered: true }).limb('leftLowerLeg');
    play(0.2);
    const knee = hero.object3d.getObjectByName(joint)!.getWorldPosition(new Vector3());
    expect(Math.min(...points().map((point) => point.distanceTo(knee)))).toBeLessThan(0.01);
  });

  it('draws the body at the tick that a single step reached, on every frame after it', async () => {
    const { sim, hero, debug, play } = await setUp('capsule');
    hero.control.move.z = 1;
    play(1);
    sim.update(0.3 / 60);
    sim.timeScale = 0.25;
    for (const tick of [61, 62, 63]) {
      debug.step();
      play(0.1);
      expect([sim.tick, sim.timeScale]).toEqual([tick, 0.25]);
      // A tick of this run is 8 cm.
      expect(hero.object3d.position.z).toBeCloseTo(hero.transform.position.z, 3);
    }
  });

  it('steps one tick at a time, follows removals, and leaves nothing behind', async () => {
    const { sim, scene, hero, debug, play } = await setUp('capsule');
    const other = sim.spawn({ position: { x: 3, y: 0, z: 0 } });
    debug.step();
    play(1);
    expect([sim.tick, debug.entity]).toEqual([1, hero]);
    debug.selectNext();
    expect(debug.entity).toBe(other);
    sim.world.remove(other);
    expect(debug.entity).toBe(hero);
    debug.dispose();
    expect(scene.children).toEqual([]);
    expect(() => showDebug(sim, {} as never)).toThrow(/no scene/);
    expect(() => showDebug(sim, { scene, overlays: { bones: true } as never })).toThrow(/"bones".*skeleton/);
  });
});
