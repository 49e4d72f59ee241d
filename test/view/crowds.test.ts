import { Box3, Color, Euler, Group, Mesh, Quaternion, Raycaster, Scene, Vector3 } from 'three';
import { describe, expect, it, vi } from 'vitest';
import { onFloor, sharedMannequin } from '../support/stage.js';

const character = await sharedMannequin();
const meshesOf = (object) => object.getObjectsByProperty('isMesh', true);
const handOf = ({ object3d }) => object3d.getObjectByName('RightHand').getWorldPosition(new Vector3());
const skinOf = ({ object3d }) => [...meshesOf(object3d)[0].skeleton.boneMatrices];

/** One instanced character and one plain, which stand alike in two simulations. */
async function twins(options = {}) {
  const sides = [];
  for (const instanced of [true, false]) {
    const scene = new Scene();
    const sim = await onFloor({ scene });
    const hero = sim.spawn({ character, instanced, position: { x: 3, y: 0, z: -2 }, ...options });
    hero.animator.play('Attack2', { fade: 0 });
    sides.push({ scene, sim, hero });
  }
  const run = (frames: number) => {
    for (const { sim, scene } of sides) {
      for (let frame = 0; frame < frames; frame++) sim.update(1 / 50);
      scene.updateMatrixWorld();
    }
  };
  return { ours: sides[0], plain: sides[1], sides, run };
}

describe('an instanced character', () => {
  it("has a plain one's bones, attachments and bounds, with a model offset", async () => {
    const { ours, plain, sides, run } = await twins({ modelOffset: { position: { x: 0, y: 0.5, z: 1 } } });
    run(10);
    expect(handOf(ours.hero)).toEqual(handOf(plain.hero));
    const swords = sides.map(({ hero }) =>
      hero.object3d.getObjectByName('RightHand').add(new Mesh()).children.at(-1),
    );
    run(5);
    expect(swords[0].matrixWorld).toEqual(swords[1].matrixWorld);
    const [box, expected] = sides.map(({ hero }) => new Box3().setFromObject(hero.object3d, true));
    expect(box).toEqual(expected);
  });

  it('is hit by a ray where a plain one is, through the whole scene', async () => {
    const { ours, sides, run } = await twins();
    run(15);
    const ray = new Raycaster(ours.hero.transform.position.clone().setY(5), new Vector3(0, -1, 0));
    const [hits, expected] = sides.map(({ scene }) => ray.intersectObject(scene));
    expect(hits.length).toBeGreaterThan(0);
    expect(hits.map(({ point }) => point)).toEqual(expected.map(({ point }) => point));
    const owners = [];
    hits[0].object.traverseAncestors((node) => owners.push(node));
    expect(owners).toContain(ours.hero.object3d);
  });

  it('falls as a ragdoll as a plain one does', async () => {
    const { ours, plain, sides, run } = await twins();
    for (const { sim, hero } of sides) sim.ragdoll(hero);
    run(50);
    expect(handOf(ours.hero).y).toBeLessThan(0.5);
    expect(skinOf(ours.hero)).toEqual(skinOf(plain.hero));
  });

  it('keeps its pose when it turns plain and back, and when it leaves the world and returns', async () => {
    const { ours, plain, sides, run } = await twins();
    const changes = [
      () => ours.sim.world.removeComponent(ours.hero, 'instanced'),
      () => ours.sim.world.addComponent(ours.hero, 'instanced', true),
      () => sides.forEach(({ sim, hero }) => sim.world.add(sim.world.remove(hero))),
    ];
    for (const change of changes) {
      change();
      run(3);
      expect(skinOf(ours.hero)).toEqual(skinOf(plain.hero));
      expect(ours.scene.children).toHaveLength(ours.hero.instanced ? 2 : 1);
    }
  });

  it('gives a renderer nothing of its own to draw, and leaves nothing in the scene', async () => {
    const scene = new Scene();
    const sim = await onFloor({ scene });
    const people = [sim.world.add({ character, instanced: true })];
    for (let x = 1; x < 40; x++)
      people.push(sim.spawn({ character, instanced: true, position: { x, y: 0, z: 0 } }));
    sim.update(1 / 60);
    let drawn = 0;
    scene.traverseVisible((node) => 'isMesh' in node && drawn++);
    expect(drawn).toBe(meshesOf(character.scene).length);
    for (const entity of people) sim.world.remove(entity);
    expect(scene.children).toEqual([]);
  });

  it('joins the scene that the user puts it in, when the simulation has none', async () => {
    const sim = await onFloor();
    const scene = new Scene().add(new Group().add(sim.spawn({ character, instanced: true }).object3d));
    sim.update(1 / 60);
    const drawn = [];
    scene.traverseVisible((node) => 'isMesh' in node && drawn.push('isInstancedMesh' in node));
    expect(drawn).toEqual([true, true, true]);
    sim.dispose();
    expect(scene.children).toHaveLength(1);
  });

  it('may be despawned, with all the others, by a pose step', async () => {
    const sim = await onFloor({ scene: new Scene() });
    const people = [0, 2, 4, 6, 8].map((x) =>
      sim.spawn({ character, instanced: true, position: { x, y: 0, z: 0 } }),
    );
    const later = vi.fn();
    sim.addPoseStep(people[1], () => people.forEach((entity) => sim.world.remove(entity)));
    sim.addPoseStep(people[4], later);
    sim.update(1 / 60);
    expect(sim.world.size).toBe(0);
    expect(later).not.toHaveBeenCalled();
  });
});

describe('a tint', () => {
  it("multiplies a plain character's colours at any time, and leaves the asset's alone", async () => {
    const sim = await onFloor();
    const [{ material }] = meshesOf(character.scene);
    const { r, g, b } = material.color;
    const hero = sim.spawn({ character, tint: 'red' });
    const [mesh] = meshesOf(hero.object3d);
    expect(mesh.material.color.toArray()).toEqual([r, 0, 0]);
    hero.tint.setRGB(0, 0.5, 1);
    expect(mesh.material.color.toArray()).toEqual([0, g / 2, b]);
    expect(material.color.toArray()).toEqual([r, g, b]);
    sim.world.removeComponent(hero, 'tint');
    sim.present();
    expect(mesh.material).toBe(material);
  });

  it("is the character's own colour, and white for an instanced one that was given none", async () => {
    const sim = await onFloor();
    const red = new Color('red');
    expect(sim.spawn({ character, tint: red }).tint).not.toBe(red);
    expect(sim.spawn({ character, instanced: true }).tint.getHex()).toBe(0xffffff);
  });

  it('is refused, with nothing spawned, if it is no colour or there is no model', async () => {
    const sim = await onFloor();
    const bodies = sim.physics.bodies.len();
    expect(() => sim.spawn({ character, tint: NaN })).toThrow('tint is NaN. Give a Color');
    expect(() => sim.spawn({ character, instanced: 'yes' as never })).toThrow('instanced is "yes"');
    expect(() => sim.spawn({ instanced: true })).toThrow('Give a character too');
    expect([sim.world.size, sim.physics.bodies.len()]).toEqual([0, bodies]);
  });
});

it("keeps a linked object's angles and quaternion in step, as three does", async () => {
  const sim = await onFloor();
  const objects = [sim.spawn({ character }).object3d, new Group()];
  const held = objects.map(({ rotation }) => rotation);
  const changes = [
    ({ quaternion }) => quaternion.copy(new Quaternion(1, 2, 3, 4).normalize()),
    ({ rotation }) => (rotation.y += 4),
    ({ rotation }) => (rotation.order = 'YXZ'),
    (object) => object.rotateX(0.3),
    ({ rotation }) => rotation.set(1, 2, 3),
  ];
  for (const change of changes) {
    objects.forEach(change);
    expect(new Euler().copy(held[0]).toArray()).toEqual(held[1].toArray());
    expect(objects[0].quaternion.toArray()).toEqual(objects[1].quaternion.toArray());
  }
});
