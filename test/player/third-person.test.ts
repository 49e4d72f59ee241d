import { loadMannequin } from 'surefoot/mannequin';
import { thirdPerson } from 'surefoot/player';
import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { fakeGamepad, fakePage } from '../support/fake-page.js';
import { stage } from './stage.js';

const mannequin = await loadMannequin();

async function setUp(options = {}, spawn: object = { character: mannequin }) {
  const made = await stage();
  const page = fakePage();
  const hero = made.sim.spawn(spawn);
  const player = thirdPerson(made.sim, hero, { camera: made.camera, element: page.element, ...options });
  /** The mean velocity over two seconds, once it has settled. */
  const velocity = () => {
    made.play(1);
    const start = hero.transform.position.clone();
    made.play(2);
    return hero.transform.position.clone().sub(start).divideScalar(2);
  };
  const facing = () => new Vector3(0, 0, 1).applyQuaternion(hero.transform.rotation);
  return { ...made, ...page, hero, player, velocity, facing };
}

describe('thirdPerson', () => {
  it('walks at the pace of the walk clip, runs with Shift, and crouches', async () => {
    const { down, up, velocity, hero } = await setUp();
    down('KeyW');
    expect(velocity().z).toBeCloseTo(1.4, 1);
    down('ShiftLeft');
    expect(velocity().z).toBeCloseTo(5, 1);
    up('ShiftLeft');
    down('KeyC');
    expect(velocity().z).toBeCloseTo(0.9, 1);
    up('KeyC');
    up('KeyW');
    expect([velocity().length(), hero.controller.crouching]).toEqual([0, false]);
  });

  it('moves a bare capsule relative to the camera, and turns it that way', async () => {
    const { down, mouse, velocity, facing, camera } = await setUp({}, {});
    mouse('down', 1);
    mouse('move', 1, 200, 50);
    down('KeyD');
    const travel = velocity();
    const cameraRight = new Vector3(1, 0, 0).applyQuaternion(camera.quaternion);
    expect(cameraRight.z).toBeCloseTo(-Math.sin(1), 6);
    expect(travel.distanceTo(cameraRight.clone().multiplyScalar(4))).toBeLessThan(0.01);
    expect(facing().distanceTo(cameraRight)).toBeLessThan(0.001);
  });

  it('takes its speed from the tilt of a stick', async () => {
    const { pads, velocity } = await setUp({ input: { deadZone: 0 } });
    (pads[0] = fakeGamepad(0)).axes[1] = -0.6;
    expect(velocity().z).toBeCloseTo(3, 1);
  });

  it('can toggle running and crouching, or always run', async () => {
    const { down, tap, velocity, player } = await setUp(
      { run: 'toggle', crouch: 'toggle', walkSpeed: 2 },
      {},
    );
    down('KeyW');
    const speeds = ['ShiftLeft', 'KeyC', 'KeyC', 'ShiftLeft'].map(
      (key) => (tap(key), velocity().z.toFixed(2)),
    );
    expect(speeds).toEqual(['10.00', '5.00', '10.00', '2.00']);
    player.settings.run = 'always';
    expect(velocity().z).toBeCloseTo(10, 2);
  });

  it('jumps once for a tap at any frame rate, and higher for a hold', async () => {
    const { sim, hero, tap, down, play } = await setUp({}, {});
    let [jumps, apex] = [0, 0];
    sim.on('jumped', () => jumps++);
    const watch = () => (apex = Math.max(apex, hero.transform.position.y));
    for (const rate of [10, 60, 500]) {
      tap('Space');
      play(1, watch, rate);
    }
    expect(jumps).toBe(3);
    expect(apex).toBeLessThan(0.7);
    down('Space');
    play(2, watch);
    expect(jumps).toBe(4);
    expect(apex).toBeCloseTo(10 ** 2 / (2 * 30), 1);
  });

  it('strafes at the pace of its sideways run, while it faces the way of the camera', async () => {
    const { down, velocity, facing } = await setUp({ facing: 'camera' });
    down('KeyA');
    down('ShiftLeft');
    expect(velocity().distanceTo({ x: 3, y: 0, z: 0 })).toBeLessThan(0.1);
    expect(facing().z).toBeCloseTo(1, 3);
  });

  it('circles a lock-on target, facing it and keeping its distance', async () => {
    const { hero, player, down, play, facing } = await setUp();
    const target = (player.view.lockOn = new Vector3(0, 0, 2.5));
    down('KeyA');
    down('ShiftLeft');
    play(2.5);
    const toTarget = target.clone().sub(hero.transform.position);
    expect(hero.transform.position.z).toBeGreaterThan(4);
    expect(facing().angleTo(toTarget)).toBeLessThan(0.1);
    expect(Math.abs(toTarget.length() - 2.5)).toBeLessThan(0.3);
  });

  it("keeps the camera's aspect at the element's, until the user sets one", async () => {
    const { sim, hero, player, element, camera, canvas, play } = await setUp();
    play(0.1);
    expect(camera.aspect).toBe(2);
    player.dispose();
    thirdPerson(sim, hero, { camera, element });
    canvas.clientWidth = 200;
    play(0.1);
    expect(camera.aspect).toBe(0.5);
    camera.aspect = 3;
    play(0.1);
    expect(camera.aspect).toBe(3);
  });

  it('hands over to another character, and leaves the last standing', async () => {
    const { sim, hero, player, down, play, camera } = await setUp();
    const next = sim.spawn({ position: { x: 20, y: 0, z: 0 } });
    down('KeyW');
    play(0.1);
    player.possess(next);
    expect(hero.control.move.length()).toBe(0);
    sim.world.remove(hero);
    play(1);
    expect(next.transform.position.z).toBeGreaterThan(3);
    expect(camera.position.x).toBeCloseTo(20, 6);
  });

  it.each(['dispose', 'remove', 'end'])('lets go of the page and the character on %s', async (how) => {
    const { sim, hero, player, down, play, keyListeners } = await setUp({}, {});
    down('KeyW');
    play(0.1);
    if (how === 'dispose') player.dispose();
    else if (how === 'remove') sim.world.remove(hero);
    else sim.dispose();
    if (how !== 'end') play(0.1);
    expect([keyListeners(), hero.control.move.length()]).toEqual([0, 0]);
    expect(sim.world.size).toBe(how === 'dispose' ? 1 : 0);
    player.dispose();
  });

  it('names a bad argument, and leaves nothing behind', async () => {
    const { sim, camera, play } = await stage();
    const { element, keyListeners } = fakePage();
    const hero = sim.spawn();
    expect(() => thirdPerson(sim, mannequin as never, { camera, element })).toThrow(/sim\.spawn\(\)/);
    expect(() => thirdPerson(sim, hero, { element } as never)).toThrow(/"camera"/);
    expect(() => thirdPerson(sim, hero, { camera, element, run: 'yes' as never })).toThrow(
      /"hold" or "toggle"/,
    );
    expect(() => thirdPerson(sim, hero, { camera, element, view: { distance: -1 } })).toThrow(
      /"distance" is -1/,
    );
    play(0.1);
    expect(keyListeners()).toBe(0);
  });
});
