import {
  AnimationClip,
  BooleanKeyframeTrack,
  BoxGeometry,
  ColorKeyframeTrack,
  Group,
  Mesh,
  MeshStandardMaterial,
  NumberKeyframeTrack,
  PerspectiveCamera,
  PointLight,
  Scene,
  StringKeyframeTrack,
  VectorKeyframeTrack,
} from 'three';
import { loadCharacter } from 'surefoot';
import { describe, expect, it } from 'vitest';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { loadStock, withMixer } from '../support/oracle.js';
import { gait, puppet } from '../support/puppet.js';
import { onFloor, steps } from '../support/stage.js';

function showAfter(sim, seconds: number) {
  steps(sim, Math.round(seconds * 60));
  sim.present(1);
}

describe('sim.animate', () => {
  it('swings a door, with no capsule, holds it open, and leaves its position to the user', async () => {
    const scene = new Scene();
    const sim = await onFloor({ scene });
    const door = new Group();
    const bodies = sim.physics.bodies.len();
    const open = new AnimationClip('Open', 1, [new NumberKeyframeTrack('.rotation[y]', [0, 1], [0, 1.5])]);
    const { animator } = sim.animate(door, [open]);
    const action = animator.play('Open', { fade: 0 });
    door.position.x = 4;
    showAfter(sim, 0.5);
    expect([door.rotation.y, door.position.x, door.parent, sim.physics.bodies.len()]).toEqual([
      expect.closeTo(0.75, 4),
      4,
      scene,
      bodies,
    ]);
    showAfter(sim, 2);
    expect(door.rotation.y).toBeCloseTo(1.5, 4);
    animator.play(0, { speed: -2, fade: 0 });
    showAfter(sim, 0.25);
    expect([door.rotation.y, action.outcome]).toEqual([expect.closeTo(0.75, 4), 'finished']);
  });

  it('flies and zooms a camera, and hands it back when it stops', async () => {
    const sim = await onFloor();
    const camera = new PerspectiveCamera(50);
    const fly = new AnimationClip('Fly', 2, [
      new VectorKeyframeTrack('.position', [0, 2], [0, 1, 0, 20, 1, 0]),
      new NumberKeyframeTrack('.fov', [0, 2], [50, 130]),
    ]);
    const { animator } = sim.animate(camera, [fly]);
    animator.play('Fly', { fade: 0 });
    showAfter(sim, 1);
    expect([camera.position.x, camera.projectionMatrix.elements[5]]).toEqual([
      expect.closeTo(10, 4),
      expect.closeTo(1, 4),
    ]);
    animator.stop(0);
    showAfter(sim, 0.1);
    camera.position.x = -7;
    showAfter(sim, 0.1);
    expect([camera.position.x, camera.fov]).toEqual([-7, 50]);
  });

  const glow = (node: string) =>
    new AnimationClip('Glow', 1, [
      new ColorKeyframeTrack(`${node}.material.color`, [0, 1], [1, 1, 1, 1, 0, 0]),
      new NumberKeyframeTrack(`${node}.material.opacity`, [0, 1], [1, 0]),
    ]);

  it('animates a material on one instance only, and gives the shared one back', async () => {
    const sim = await onFloor();
    const shared = new MeshStandardMaterial();
    const mesh = new Mesh(new BoxGeometry(), shared);
    const entity = sim.animate(mesh, [glow('')]);
    entity.animator.play('Glow', { fade: 0 });
    showAfter(sim, 0.75);
    expect([mesh.material.color.g, mesh.material.opacity]).toEqual([0.25, 0.25]);
    expect([shared.color.g, shared.opacity]).toEqual([1, 1]);
    sim.world.remove(entity);
    expect(mesh.material).toBe(shared);
  });

  it("animates one character's material, while it goes on walking", async () => {
    const sim = await onFloor();
    const scene = puppet();
    scene
      .getObjectByName('Hand')!
      .add(
        Object.assign(new Mesh(new BoxGeometry(0.1, 0.1, 0.1), new MeshStandardMaterial()), { name: 'Gem' }),
      );
    const character = await loadCharacter({ scene, animations: [gait('Walk', 1, 2), glow('Gem')] });
    const heroes = [0, 5].map((x) =>
      sim.spawn({ character, graph: { root: 'Walk' }, position: { x, y: 0, z: 0 } }),
    );
    heroes[0].animator.play('Glow', { fade: 0 });
    showAfter(sim, 0.5);
    expect(
      heroes.map(({ object3d }) => (object3d.getObjectByName('Gem') as Mesh).material['opacity']),
    ).toEqual([0.5, 1]);
    expect(heroes[0].transform.position.z).toBeCloseTo(1, 5);
  });

  it('plays functions, booleans and strings, several at once, with events', async () => {
    const sim = await onFloor();
    const lamp = Object.assign(new PointLight(), { name: 'Lamp', mood: 'calm' });
    const flicker = {
      name: 'Flicker',
      duration: 1,
      tracks: [{ name: 'Lamp.intensity', value: (t) => 2 + Math.sin(20 * t) }],
    };
    const fail = new AnimationClip('Fail', 1, [
      new BooleanKeyframeTrack('Lamp.visible', [0, 0.5], [true, false]),
      new StringKeyframeTrack('Lamp.mood', [0, 0.3, 0.6], ['calm', 'odd', 'dead']),
    ]);
    const { animator } = sim.animate(new Group().add(lamp), [flicker, fail], {
      graph: { root: 'Flicker' },
      clipOptions: { Fail: { events: [{ name: 'pop', time: 0.5 }] } },
    });
    const heard: number[] = [];
    sim.on('clipEvent', () => heard.push(sim.tick + 1));
    animator.play('Fail');
    showAfter(sim, 0.4);
    expect([lamp.intensity, lamp.visible, lamp.mood]).toEqual([
      expect.closeTo(2 + Math.sin(8), 3),
      true,
      'odd',
    ]);
    showAfter(sim, 0.3);
    expect([lamp.intensity, lamp.visible, lamp.mood]).toEqual([
      expect.closeTo(2 + Math.sin(14), 3),
      false,
      'dead',
    ]);
    expect(heard).toEqual([30]);
  });

  it('refuses clips for another object', async () => {
    const sim = await onFloor();
    expect(() => sim.animate(new Group(), [glow('Gem')])).toThrow(
      /nothing for these tracks of clip "Glow": Gem.material.color/,
    );
    expect(() => sim.animate(new Group(), glow('') as never)).toThrow('Give a list of THREE.AnimationClip');
    expect(sim.world.size).toBe(0);
  });
});

describe
  .skipIf(!hasCorpus)
  .each(['khronos-interpolation/interpolation_test.gltf', 'khronos-morph-stress.gltf'])('%s', (file) => {
  /** The far corner of every node's own unit cube, and every morph weight. */
  function read(scene: Group) {
    const [corners, weights] = [[], []] as number[][];
    scene.updateMatrixWorld(true);
    scene.traverse((node) => {
      corners.push(...node.localToWorld(node.up.clone().set(1, 1, 1)).toArray());
      weights.push(...((node as Mesh).morphTargetInfluences ?? []));
    });
    return { corners, weights };
  }
  const worst = (a: number[], b: number[]) => Math.max(0, ...a.map((value, at) => Math.abs(value - b[at])));

  it('matches AnimationMixer on every track', async () => {
    const [ours, stock] = await Promise.all([0, 1].map(() => loadStock(corpusPath(file))));
    const sim = await onFloor({ tickRate: 47 });
    const { animator } = sim.animate(ours.scene, ours.animations);
    stock.animations.forEach((clip, index) => {
      const action = animator.play(index, { fade: 0 });
      while (!action.done) {
        sim.step();
        sim.present(1);
        const [actual, expected] = [
          read(ours.scene),
          withMixer(stock.scene, [[clip, action.time]], () => read(stock.scene)),
        ];
        expect(worst(actual.corners, expected.corners), clip.name).toBeLessThan(5e-4 / Math.sqrt(3));
        expect(worst(actual.weights, expected.weights), clip.name).toBeLessThan(1e-3);
      }
    });
  });
});
