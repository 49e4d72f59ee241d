import { ColliderDesc } from '@dimforge/rapier3d-compat';
import { placeFeet } from 'surefoot';
import { Frustum, Matrix4, Object3D, PerspectiveCamera, Scene, Vector3, type Mesh } from 'three';
import { describe, expect, it } from 'vitest';
import {
  drawnAt,
  drawnBones,
  expectSoundFall,
  FALLERS,
  farthest,
  nodeOf,
  stairsDown,
} from '../support/falls.js';
import { block, onFloor, sharedMannequin, steps } from '../support/stage.js';

describe.each(FALLERS)('a ragdoll of %s', (_, load) => {
  it.each([4, 7])('holds together, bends the right way and comes to rest, in fall %i', async (seed) => {
    await expectSoundFall(await load(), seed);
  });

  it("starts with no pop, its character's mass, and each limb's velocity", async () => {
    const sim = await onFloor();
    const hero = sim.spawn({ character: await load(), controller: { mass: 55 } });
    hero.control.move.set(0.6, 0, 0);
    steps(sim, 50);
    sim.present(0);
    const bones = ['hips', 'leftFoot', 'rightFoot', 'leftHand'];
    const before = bones.map((bone) => drawnAt(hero, bone));
    sim.present(1);
    const drawn = drawnBones(hero);
    const velocities = bones.map((bone, at) => drawnAt(hero, bone).sub(before[at]).divideScalar(sim.dt));

    const ragdoll = sim.ragdoll(hero);
    sim.present(1);
    expect(farthest(drawn, drawnBones(hero))).toBeLessThan(0.001);
    expect(ragdoll.limbs.reduce((sum, { body }) => sum + body!.mass(), 0)).toBeCloseTo(55, 2);
    bones.forEach((bone, at) => {
      const body = ragdoll.limb(bone).body!;
      const error = velocities[at].distanceTo(body.velocityAtPoint(body.translation()));
      expect(error, bone).toBeLessThan(0.1 + 0.1 * velocities[at].length());
    });
  });

  it.each([-110, 110])(
    'gets up from where it lies after a push of %i N·s, with no pop, and walks on',
    async (z) => {
      const sim = await onFloor();
      const hero = sim.spawn({ character: await load() });
      const events: string[] = [];
      for (const type of ['fell', 'cameToRest', 'gotUp'] as const) sim.on(type, () => events.push(type));
      steps(sim, 5);
      const standing = drawnAt(hero, 'head').y;
      const ragdoll = sim.ragdoll(hero);
      ragdoll.hit('chest', { x: 0, y: 0, z });
      hero.control.move.set(1, 0, 0);
      for (let tick = 0; tick < 300 && !ragdoll.resting; tick++) sim.step();
      sim.present();
      expect(ragdoll.faceUp).toBe(z < 0);
      const hips = drawnAt(hero, 'hips');
      let last = drawnBones(hero);

      expect(ragdoll.getUp()).toBe(true);
      if (hero.character.clips.has('GetUpFaceUp'))
        expect(hero.animator.isPlaying(z < 0 ? 'GetUpFaceUp' : 'GetUpFaceDown')).toBe(true);
      if (hero.character.clips.has('Lie_StandUp')) expect(hero.animator.isPlaying('Lie_StandUp')).toBe(true);
      for (let tick = 0; tick < 300 && ragdoll.state !== 'standing'; tick++) {
        sim.step();
        sim.present();
        expect(farthest(last, (last = drawnBones(hero)))).toBeLessThan(tick === 0 ? 0.02 : 0.15);
      }
      expect(events).toEqual(['fell', 'cameToRest', 'gotUp']);
      expect(hero.controller.grounded).toBe(true);
      expect(hero.transform.position.distanceTo(hips.setY(0))).toBeLessThan(0.8);
      expect(drawnAt(hero, 'head').y).toBeGreaterThan(0.9 * standing);
      expect(sim.physics.bodies.len()).toBe(1);
      steps(sim, 60);
      expect(hero.transform.position.x).toBeGreaterThan(hips.x + 0.5);
    },
  );
});

describe('a ragdoll', () => {
  it('blends away foot placement, and the lift out of a stair, as it starts', async () => {
    const sim = await onFloor();
    sim.addLevel(stairsDown());
    const hero = sim.spawn({ character: await sharedMannequin(), position: { x: 0, y: 0, z: 3.6 } });
    placeFeet(sim, hero);
    hero.control.move.set(0, 0, -0.28);
    for (let tick = 0; tick < 100; tick++) sim.update(sim.dt);
    sim.present();
    const drawn = drawnBones(hero);
    sim.ragdoll(hero);
    sim.present(1, 0);
    expect(farthest(drawn, drawnBones(hero))).toBeLessThan(0.01);
  });

  it('takes its linked object, its bounds and its attachments 10 m with it', async () => {
    const scene = new Scene();
    const sim = await onFloor({ scene });
    const hero = sim.spawn({ character: await sharedMannequin() });
    const sword = new Object3D();
    nodeOf(hero, 'rightHand').add(sword);
    const ragdoll = sim.ragdoll(hero);
    ragdoll.hit('hips', { x: 700, y: 400, z: 0 });
    for (let tick = 0; tick < 200; tick++) sim.update(sim.dt);
    sim.present();
    scene.updateMatrixWorld();

    const hips = new Vector3().copy(ragdoll.limb('hips').body!.translation());
    expect(hips.x).toBeGreaterThan(10);
    expect(hero.object3d.position.distanceTo(hips)).toBeLessThan(0.4);
    expect(
      sword.getWorldPosition(new Vector3()).distanceTo(ragdoll.limb('rightHand').body!.translation()),
    ).toBeLessThan(0.02);
    const camera = new PerspectiveCamera(20);
    camera.position.copy(hips).z += 3;
    camera.updateMatrixWorld();
    const view = new Frustum().setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    );
    expect(view.intersectsObject(hero.object3d.getObjectByProperty('isSkinnedMesh', true) as Mesh)).toBe(
      true,
    );
  });

  it('gets up beside a slab that it lies under, and stays down under one too wide', async () => {
    for (const width of [2, 20]) {
      const sim = await onFloor();
      const hero = sim.spawn({ character: await sharedMannequin() });
      const ragdoll = sim.ragdoll(hero);
      steps(sim, 120);
      const { x, z } = hero.transform.position;
      sim.addLevel(block([width, 0.2, width], [x, 1, z]));
      sim.step();
      expect(ragdoll.getUp()).toBe(width === 2);
      sim.step();
      expect(ragdoll.state).toBe(width === 2 ? 'gettingUp' : 'fallen');
      if (width > 2) continue;
      const { position } = hero.transform;
      expect(position.y).toBeCloseTo(0, 1);
      expect(Math.max(Math.abs(position.x - x), Math.abs(position.z - z))).toBeGreaterThan(1.15);
    }
  });

  it('goes with its character when that is teleported', async () => {
    const sim = await onFloor();
    const hero = sim.spawn({ character: await sharedMannequin() });
    const ragdoll = sim.ragdoll(hero);
    steps(sim, 10);
    hero.controller.teleport({ x: 50, y: 0, z: 0 });
    sim.step();
    expect(ragdoll.limb('hips').body!.translation().x).toBeCloseTo(50, 0);
  });

  it('is put down clear of a wall when it is teleported next to one', async () => {
    const sim = await onFloor();
    sim.physics.createCollider(ColliderDesc.cuboid(5, 2, 0.05).setTranslation(50, 2, 0.55));
    const hero = sim.spawn({ character: await sharedMannequin() });
    const ragdoll = sim.ragdoll(hero);
    ragdoll.hit('chest', { x: 0, y: 0, z: 150 });
    steps(sim, 90);
    hero.controller.teleport({ x: 50, y: 0, z: 0 });
    sim.step();
    expect(Math.max(...ragdoll.limbs.map(({ body }) => body!.worldCom().z))).toBeLessThan(0.5);
  });

  it('leaks nothing when its character is despawned in mid-fall', async () => {
    const sim = await onFloor();
    const counts = () => [
      sim.physics.bodies.len(),
      sim.physics.colliders.len(),
      sim.physics.impulseJoints.len(),
    ];
    const before = counts();
    const hero = sim.spawn({ character: await sharedMannequin() });
    const ragdoll = sim.ragdoll(hero);
    steps(sim, 20);
    sim.world.remove(hero);
    sim.update(0.1);
    expect(counts()).toEqual(before);
    expect(() => ragdoll.getUp()).toThrow(/removed/);
  });

  it('falls and gets up to the same bit, whether or not it is drawn', async () => {
    const run = async (isDrawn: boolean) => {
      const sim = await onFloor();
      const hero = sim.spawn({ character: await sharedMannequin() });
      placeFeet(sim, hero);
      hero.control.move.set(0, 0, 0.5);
      const ragdoll = sim.ragdoll(hero, { powered: true });
      steps(sim, 110, (tick) => {
        if (tick === 10) ragdoll.hit('head', { x: 20, y: 0, z: 0 });
        if (tick === 20 || tick === 90) ragdoll.fall();
        if (tick === 80) ragdoll.getUp();
        if (isDrawn) sim.present(0.3);
      });
      return ragdoll.limbs.map(({ body }) => ({ ...body!.translation() }));
    };
    expect(await run(true)).toEqual(await run(false));
  });
});
