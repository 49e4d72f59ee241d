import { lookAt, mantle, placeFeet } from 'surefoot';
import { Mesh, OrthographicCamera, PerspectiveCamera, Scene, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { block, onFloor, sharedMannequin } from '../support/stage.js';

const character = await sharedMannequin();
const at = (x: number, z: number) => ({ x, y: 0, z });
const placeOf = ({ object3d }, bone: string) =>
  object3d.getObjectByName(bone).getWorldPosition(new Vector3());

/** The camera looks along -Z with a right angle of view, so that a character `d` metres away has the size 0.9 / d. */
async function watched(isOn = true) {
  const scene = new Scene();
  const sim = await onFloor({ scene });
  const camera = new PerspectiveCamera(90);
  if (isOn) sim.levelOfDetail = { camera };
  /** Its `posedOn` lists the ticks after which it was posed. */
  const spawn = (position, options = {}) => {
    const entity = Object.assign(sim.spawn({ character, position, ...options }), { posedOn: [], seconds: 0 });
    sim.addPoseStep(entity, (_, seconds) => {
      entity.posedOn.push(sim.tick);
      entity.seconds += seconds;
    });
    return entity;
  };
  const run = (frames: number, eachFrame?: () => void) => {
    for (let frame = 0; frame < frames; frame++) {
      sim.update(sim.dt);
      scene.updateMatrixWorld();
      eachFrame?.();
    }
  };
  return { sim, scene, camera, spawn, run };
}

const posesSince = (tick: number) => (entity) => entity.posedOn.filter((posed) => posed > tick).length;

describe.each([false, true])('level of detail (instanced: %s)', (instanced) => {
  it('poses by size on screen, not at all off screen, and always with fullDetail', async () => {
    const { spawn, run } = await watched();
    const people = [-5, -15, -25, -300, 20].map((z) => spawn(at(0, z), { instanced }));
    people.push(spawn(at(5, 20), { instanced, fullDetail: true }));
    run(36);
    expect(people.map(posesSince(12))).toEqual([24, 12, 8, 6, 0, 24]);
  });

  it('poses a character in the very frame in which a camera system turns to it', async () => {
    const { sim, camera, spawn, run } = await watched();
    const hero = spawn(at(0, 100), { instanced });
    sim.addSystem('frame', () => (camera.rotation.y = sim.tick % 3 === 0 ? Math.PI : 0));
    run(10);
    expect(hero.posedOn).toEqual([3, 6, 9]);
  });

  it('has a bone, and what hangs from it, right whenever it is asked', async () => {
    const found = [];
    for (const isOn of [true, false]) {
      const { sim, spawn, run } = await watched(isOn);
      const [read, armed] = [spawn(at(0, 50), { instanced }), spawn(at(0, -90), { instanced })];
      const sword = new Mesh();
      armed.object3d.getObjectByName('RightHand').add(sword);
      for (const { animator } of [read, armed]) animator.play('Attack2');
      const places = [];
      sim.addSystem('frame', () => sim.tick % 7 === 0 && places.push(placeOf(read, 'RightHand')));
      run(30, () => places.push(sword.matrixWorld.clone()));
      found.push(places);
    }
    expect(found[0]).toEqual(found[1]);
  });
});

it('changes no travel and no event, to the last bit', async () => {
  const logs = [];
  for (const isOn of [true, false]) {
    const { sim, camera, spawn } = await watched(isOn);
    sim.addLevel(block([40, 0.2, 3], [0, 0.1, -6]));
    const people = [-3, -9, -30, 8].map((z, x) => spawn(at(x, z), { instanced: x % 2 === 0 }));
    const log = [];
    for (const type of ['footstep', 'landed', 'actionEnd'] as const)
      sim.on(type, ({ entity }) => log.push([sim.tick, type, people.indexOf(entity as never)]));
    for (const entity of people) {
      placeFeet(sim, entity);
      lookAt(sim, entity, camera);
      entity.control.move.set(0.1, 0, -0.4);
    }
    for (let frame = 0; frame < 150; frame++) {
      if (frame === 30) people.forEach(({ animator }) => animator.play('Roll'));
      if (frame === 100) people.slice(2).forEach((entity) => sim.ragdoll(entity));
      camera.rotation.y = frame / 15;
      sim.update(1 / 47);
      log.push(
        people.map(({ transform, object3d }) => [
          ...transform.position,
          ...transform.rotation,
          ...object3d.position,
        ]),
      );
    }
    expect(log.filter(([, type]) => type === 'footstep').length).toBeGreaterThan(8);
    logs.push(log);
  }
  expect(logs[0]).toEqual(logs[1]);
});

it('spreads skipped poses evenly over frames, and tells pose steps of the time skipped', async () => {
  const { sim, spawn, run } = await watched();
  const people = Array.from({ length: 40 }, (_, x) => spawn(at(x - 20, -100), { instanced: true }));
  run(12);
  const posedOn = (tick: number) => people.filter((entity) => entity.posedOn.includes(tick)).length;
  expect([9, 10, 11, 12].map(posedOn)).toEqual([10, 10, 10, 10]);
  for (const entity of people) expect(entity.seconds).toBeCloseTo(entity.posedOn.at(-1) * sim.dt, 9);
});

it('goes by zoom under an orthographic camera, by scale, and by the nearest of several cameras', async () => {
  const { sim, camera, spawn, run } = await watched();
  const [small, giant, behind] = [spawn(at(0, -5)), spawn(at(3, -500)), spawn(at(0, 5))];
  giant.object3d.scale.setScalar(3);
  const flat = new OrthographicCamera(-15, 15, 15, -15);
  sim.levelOfDetail = { camera: flat };
  run(12);
  expect([small, giant, behind].map(posesSince(4))).toEqual([4, 8, 0]);
  camera.rotation.y = Math.PI;
  sim.levelOfDetail = { camera: [flat, camera], maxInterval: 1 };
  run(4);
  expect([small, giant, behind].map(posesSince(12))).toEqual([4, 4, 4]);
  sim.levelOfDetail = undefined;
  camera.rotation.y = 0;
  run(4);
  expect(posesSince(16)(behind)).toBe(4);
});

it('fades foot placement out with distance and back in, with no jump', async () => {
  const { sim, camera, spawn, run } = await watched();
  sim.levelOfDetail = { camera, maxInterval: 1 };
  sim.addLevel(block([1, 0.15, 2], [0.55, 0.075, -4]));
  const hero = spawn(at(0, -4));
  const feet = placeFeet(sim, hero);
  const gap = () => placeOf(hero, 'LeftFoot').y - placeOf(hero, 'RightFoot').y;
  run(60);
  const gaps = [gap()];
  for (const [z, expected] of [
    [40, 0],
    [0, 0.15],
  ]) {
    camera.position.z = z;
    run(60, () => gaps.push(gap()));
    expect(feet.influence).toBe(expected > 0 ? 1 : 0);
    expect(gap()).toBeCloseTo(expected, 2);
  }
  expect(gaps[0]).toBeCloseTo(0.15, 2);
  expect(Math.max(...gaps.slice(1).map((next, frame) => Math.abs(next - gaps[frame])))).toBeLessThan(0.015);

  // After a time off screen, it is back with its feet placed in the first frame.
  camera.rotation.y = Math.PI;
  run(60);
  camera.rotation.y = 0;
  run(1);
  expect(gap()).toBeCloseTo(0.15, 2);
});

it('still draws a far character on the ledge that it climbs, and lying where it falls', async () => {
  const found = [];
  for (const isOn of [true, false]) {
    const { sim, spawn, run } = await watched(isOn);
    sim.addLevel(block([4, 1.3, 3], [0, 0.65, -98]));
    const [climber, faller] = [spawn(at(0, -100)), spawn(at(9, -100))];
    run(5);
    expect(mantle(sim, climber)).toBeTruthy();
    sim.ragdoll(faller);
    run(35);
    found.push([placeOf(climber, 'LeftHand'), placeOf(faller, 'Head')]);
  }
  found[0].forEach((place, index) => expect(place.distanceTo(found[1][index])).toBeLessThan(1e-3));
});

it('refuses bad settings by name, and keeps those it had', async () => {
  const { sim, camera } = await watched();
  const set = (settings) => () => (sim.levelOfDetail = settings);
  expect(set(camera)).toThrow('Give { camera }');
  expect(set({})).toThrow('levelOfDetail.camera is undefined');
  expect(set({ camera, maxInterval: 0 })).toThrow('levelOfDetail.maxInterval is 0');
  expect(set({ camera, iksize: 1 })).toThrow('Did you mean "ikSize"');
  expect(sim.levelOfDetail).toEqual({ camera, fullRateSize: 0.1, ikSize: 0.1, maxInterval: 4 });
});
