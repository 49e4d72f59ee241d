import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { createFollowCamera } from 'surefoot/player';
import { Box3, Group, MathUtils, Object3D, Vector3, type Camera } from 'three';
import { describe, expect, it } from 'vitest';
import { stage } from './stage.js';

async function setUp(options = {}, floorSize?: number) {
  const made = await stage(floorSize);
  const hero = made.sim.spawn({ controller: { groundMaxSpeed: 5 } });
  const view = createFollowCamera(made.sim, hero, { camera: made.camera, distance: 4, pitch: 0, ...options });
  return { ...made, hero, view };
}

const upOf = (camera: Camera) => new Vector3(0, 1, 0).applyQuaternion(camera.quaternion);
const differences = (values: number[]) => values.slice(1).map((value, index) => value - values[index]);
const largest = (values: number[]) => Math.max(...values.map(Math.abs));

describe('the follow camera', () => {
  it('starts behind the character, and stands where its settings say', async () => {
    const { sim, camera, play } = await stage();
    const hero = sim.spawn({ rotation: { x: 0, y: 1, z: 0, w: 1 } });
    new Group().translateX(7).rotateY(1).add(camera);
    createFollowCamera(sim, hero, {
      camera,
      distance: 4,
      pitch: Math.PI / 6,
      lookHeight: 0.5,
      shoulder: 0.5,
    });
    play(1 / 60);
    // It faces +X, so its right is +Z.
    expect(
      camera.getWorldPosition(new Vector3()).distanceTo({ x: -Math.sqrt(12), y: 2.9, z: 0.5 }),
    ).toBeLessThan(0.02);
    expect(
      camera.getWorldDirection(new Vector3()).distanceTo({ x: Math.sqrt(0.75), y: -0.5, z: 0 }),
    ).toBeLessThan(1e-6);
  });

  it('orbits and zooms within its limits', async () => {
    const { view, camera, play } = await setUp({
      minPitch: -0.1,
      maxPitch: 1,
      minDistance: 2,
      maxDistance: 6,
    });
    view.orbit(Math.PI / 2, -5);
    view.zoom(100);
    play(1);
    expect(
      camera.getWorldDirection(new Vector3()).distanceTo({ x: -Math.cos(1), y: -Math.sin(1), z: 0 }),
    ).toBeLessThan(1e-6);
    expect(view.currentDistance).toBeCloseTo(6, 3);
    view.orbit(0, 5);
    view.zoom(0.01);
    play(1);
    expect(view.settings.pitch).toBe(-0.1);
    expect(view.currentDistance).toBeCloseTo(2, 3);
  });

  it('takes the same path at any frame rate, behind a bare capsule too', async () => {
    const paths: Vector3[][] = [];
    for (const rate of [240, 20, 30, 60, 144]) {
      const { hero, view, camera, play } = await setUp();
      play(0.5, undefined, rate);
      hero.control.move.set(0.6, 0, 0.8);
      view.zoom(1.5);
      paths.push([1, 2].map(() => (play(0.5, undefined, rate), camera.position.clone())));
    }
    for (const path of paths)
      path.forEach((point, index) => expect(point.distanceTo(paths[0][index])).toBeLessThan(0.001));
  });

  it('keeps its near plane out of walls, ceilings and pillars, whatever the player does', async () => {
    const { hero, view, camera, box, play } = await setUp({ shoulder: 0.6 });
    camera.aspect = 2;
    camera.updateProjectionMatrix();
    const solids = [
      ...[-4, 4].flatMap((side) => [
        [0.1, 6, 8, side, 3, 0],
        [8, 6, 0.1, 0, 3, side],
      ]),
      [8, 0.1, 8, 0, 2.8, 0],
      [3, 0.2, 3, 2.5, 1.35, 2.5],
      [0.2, 3, 0.2, -1, 1.5, 1],
      [1, 3, 2, 1.5, 1.5, -2],
      [8, 1, 8, 0, -0.5, 0],
    ].map((numbers) => {
      box(numbers.slice(0, 3), numbers.slice(3));
      return new Box3().setFromCenterAndSize(
        new Vector3().fromArray(numbers, 3),
        new Vector3().fromArray(numbers),
      );
    });
    const nearPlaneReach = new Vector3(1, 1, -1).applyMatrix4(camera.projectionMatrixInverse).length();
    MathUtils.seededRandom(1);
    const random = (spread: number) => (MathUtils.seededRandom() - 0.5) * spread;
    let [nearest, farthest] = [Infinity, 0];
    for (let turn = 0; turn < 100; turn++) {
      hero.control.move.set(random(2), 0, random(2));
      Object.assign(hero.control, { jump: random(1) > 0.3, crouch: random(1) > 0.1 });
      const [right, up] = [random(0.6), random(0.3)];
      play(0.25, () => {
        view.orbit(right, up);
        nearest = Math.min(nearest, ...solids.map((solid) => solid.distanceToPoint(camera.position)));
        farthest = Math.max(farthest, view.currentDistance);
        expect(
          Math.max(Math.abs(camera.position.x), Math.abs(camera.position.z), camera.position.y),
        ).toBeLessThan(4);
      });
    }
    expect(nearest).toBeGreaterThan(nearPlaneReach);
    expect(farthest).toBeGreaterThan(2);
  });

  it('comes in at once for a wall, and eases back out', async () => {
    const { view, camera, box, play } = await setUp({ returnSharpness: 2 });
    play(0.1);
    const wall = box([10, 10, 1], [0, 0, -2.5]);
    play(1 / 60);
    expect(camera.position.z).toBeCloseTo(-1.8, 2);
    wall.remove();
    play(0.5, undefined, 30);
    expect(view.currentDistance).toBeCloseTo(4 - 2.2 / Math.E, 2);
    play(6);
    expect(view.currentDistance).toBeCloseTo(4, 9);
  });

  it('is blocked by platforms, and not by sensors, props or characters unless a filter says so', async () => {
    const { sim, view, play } = await setUp();
    const add = (body: RigidBodyDesc, z: number, isSensor = false) =>
      sim.physics.createCollider(
        ColliderDesc.cuboid(1, 1, 0.1).setSensor(isSensor),
        sim.physics.createRigidBody(body.setTranslation(0, 1, z)),
      );
    sim.spawn({ position: { x: 0, y: 0, z: -1 } });
    add(RigidBodyDesc.fixed(), -1.5, true);
    const prop = add(RigidBodyDesc.dynamic().lockRotations(), -2);
    add(RigidBodyDesc.kinematicPositionBased(), -3);
    play(0.1);
    expect(view.currentDistance).toBeCloseTo(2.7, 2);
    view.settings.filter = (collider) => collider === prop;
    play(0.1);
    expect(view.currentDistance).toBeCloseTo(1.7, 1);
  });

  it('slides evenly along a floor a kilometre wide', async () => {
    const { hero, camera, play } = await setUp({ pitch: -0.6 }, 1000);
    hero.control.move.set(0.3, 0, 0.5);
    play(2);
    const heights: number[] = [];
    play(4, () => heights.push(camera.position.y));
    expect(largest(heights.map((height) => height - 0.2))).toBeLessThan(0.002);
  });

  it('climbs stairs with none of their steps in its path', async () => {
    const { sim, hero, camera, box, play } = await setUp({ pitch: 0.3 });
    sim.world.addComponent(hero, 'object3d', new Object3D());
    for (let step = 0; step < 30; step++) box([4, 0.2, 20], [0, 0.1 + 0.2 * step, 11 + 0.3 * step]);
    hero.control.move.set(0, 0, 0.3);
    play(2);
    const heights: number[] = [];
    play(3, () => heights.push(camera.position.y), 144);
    // 1.5 m/s up a slope of two in three.
    const speeds = differences(heights).map((rise) => rise * 144);
    expect(largest(speeds.map((speed) => speed - 1))).toBeLessThan(0.15);
  });

  it('rides a platform at its very speed, between ticks too', async () => {
    const { sim, hero, camera, play } = await setUp();
    const lift = sim.physics.createRigidBody(
      RigidBodyDesc.kinematicVelocityBased().setTranslation(0, 1, 0).setLinvel(2, 1, 0),
    );
    sim.physics.createCollider(ColliderDesc.cuboid(2, 0.1, 2), lift);
    hero.controller.teleport({ x: 0, y: 1.1, z: 0 });
    play(2);
    const path: Vector3[] = [];
    play(1, () => path.push(camera.position.clone()), 144);
    expect(largest(differences(path.map(({ x }) => x * 144)).map((speed) => speed - 2))).toBeLessThan(0.01);
    expect(largest(differences(path.map(({ y }) => y * 144)).map((speed) => speed - 1))).toBeLessThan(0.01);
  });

  it.each([
    [30, 0, 0],
    [0, 30, 0],
  ])('turns smoothly to a new up under gravity (%i, %i, %i)', async (x, y, z) => {
    const { hero, camera, box, play } = await setUp();
    box([1, 50, 50], [6, 0, 0]);
    box([50, 1, 50], [0, 6, 0]);
    play(0.1);
    hero.controller.settings.gravity = { x, y, z };
    let last = camera.quaternion.clone();
    play(3, () => {
      expect(camera.quaternion.angleTo(last)).toBeLessThan(0.4);
      last = camera.quaternion.clone();
    });
    expect(upOf(camera).distanceTo({ x: -x / 30, y: -y / 30, z })).toBeLessThan(1e-4);
    expect(camera.getWorldDirection(new Vector3()).z).toBeCloseTo(1, 6);
  });

  it('keeps a lock-on target ahead, turning by the short way', async () => {
    const { view, camera, play } = await setUp({ yaw: 3 });
    view.lockOn = new Object3D().translateX(-3).translateZ(-4);
    play(2, () => {
      view.orbit(0.1, 0);
      expect(camera.getWorldDirection(new Vector3()).z).toBeLessThan(0);
    });
    expect(view.getHeading(new Vector3()).distanceTo({ x: -0.6, y: 0, z: -0.8 })).toBeLessThan(1e-4);
    expect(() => (view.lockOn = {} as never)).toThrow(/lockOn.*object3d/);
  });

  it('cuts on a teleport, and leaves the camera alone while disabled or once disposed', async () => {
    const { sim, hero, view, camera, play } = await setUp();
    play(0.1);
    hero.controller.teleport({ x: 50, y: 0, z: 0 });
    play(2 / 60);
    expect(camera.position.x).toBeCloseTo(50, 6);
    for (const stop of [() => (view.enabled = false), () => ((view.enabled = true), view.dispose())]) {
      stop();
      camera.position.x = 1;
      play(0.1);
      expect(camera.position.x).toBe(1);
    }
    expect(sim.world.entities).toEqual([hero]);
  });

  it('refuses bad values and goes on', async () => {
    const { view, camera, play } = await setUp();
    expect(() => (view.settings.distance = NaN)).toThrow(/"distance" is NaN/);
    expect(() => view.orbit(NaN, 0)).toThrow(/NaN/);
    expect(() => view.zoom(NaN)).toThrow(/NaN/);
    play(0.1);
    expect(camera.position.z).toBeCloseTo(-4, 6);
  });
});
