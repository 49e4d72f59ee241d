import { createSimulation } from 'surefoot';
import { createStage, type StageOptions } from 'surefoot/stage';
import { Color, OrthographicCamera, Scene, Vector3, type WebGLRenderer } from 'three';
import { describe, expect, it, onTestFinished, vi } from 'vitest';

/** A stage on a renderer that only counts. The browser tests cover the real one. */
async function setUp(options: StageOptions = {}) {
  let resized = () => {};
  vi.stubGlobal(
    'ResizeObserver',
    class {
      constructor(callback: () => void) {
        resized = callback;
      }
      observe() {}
      disconnect() {}
    },
  );
  onTestFinished(() => void vi.unstubAllGlobals());
  let loop: ((time: number) => void) | null = null;
  const canvas = { isConnected: true, clientWidth: 800, clientHeight: 400 };
  const renderer = {
    domElement: canvas,
    render: vi.fn(),
    setSize: vi.fn(),
    dispose: vi.fn(),
    setAnimationLoop: (callback: typeof loop) => (loop = callback),
  };
  const stage = await createStage({ renderer: renderer as unknown as WebGLRenderer, ...options });
  onTestFinished(() => stage.dispose());
  let time = 5000;
  const play = (frames: number) => {
    for (let frame = 0; frame < frames; frame++) loop?.((time += 1000 / 60));
  };
  const resize = (clientWidth: number, clientHeight: number) => {
    Object.assign(canvas, { clientWidth, clientHeight });
    resized();
  };
  return { stage, sim: stage.sim, renderer, play, resize };
}

describe('the stage', () => {
  it('runs and draws the simulation by the clock, and does not count the time that it was stopped', async () => {
    const { stage, sim, renderer, play } = await setUp();
    play(61);
    expect([sim.tick, renderer.render.mock.calls.length]).toEqual([60, 61]);
    stage.stop();
    play(60);
    stage.start();
    play(2);
    expect(sim.tick).toBe(61);
  });

  it('lets the game replace each half of a frame', async () => {
    const { stage, sim, renderer, play } = await setUp();
    const calls: string[] = [];
    stage.update = () => calls.push('update');
    stage.render = () => calls.push('render');
    play(2);
    expect(calls).toEqual(['update', 'render', 'update', 'render']);
    expect([sim.tick, renderer.render.mock.calls]).toEqual([0, []]);
  });

  it('stands a hero that fell off the world where it was spawned, and lets others fall', async () => {
    const { sim, play } = await setUp({ floor: true, killHeight: -10 });
    const [hero, other] = [3, 6].map((x) => sim.spawn({ position: { x, y: 0, z: 0 } }));
    hero.controller.teleport({ x: 1100, y: 0, z: 0 });
    other.controller.teleport({ x: 1200, y: 0, z: 0 });
    play(120);
    expect(hero.transform.position.distanceTo({ x: 3, y: 0, z: 0 })).toBeLessThan(0.02);
    expect(other.transform.position.y).toBeLessThan(-10);
  });

  it("keeps the hero in the sun's shadows, and the sun's direction", async () => {
    const { stage, sim, play } = await setUp({ floor: true });
    const sun = stage.sun!;
    const direction = () => new Vector3().subVectors(sun.position, sun.target.position).normalize();
    const before = direction();
    sim.spawn();
    stage.hero = sim.spawn({ position: { x: 300, y: 0, z: -200 } });
    play(3);
    expect(sun.target.position.distanceTo({ x: 300, y: 0, z: -200 })).toBeLessThan(0.05);
    expect(direction().distanceTo(before)).toBeLessThan(1e-9);
  });

  it('fits any camera to the canvas', async () => {
    const { stage, play, resize } = await setUp();
    expect(stage.camera.aspect).toBe(2);
    resize(300, 600);
    expect(stage.camera.aspect).toBe(0.5);
    const flat = new OrthographicCamera(-1, 1, 4, -4);
    Object.assign(stage, { camera: flat });
    play(1);
    expect([flat.left, flat.right]).toEqual([-2, 2]);
  });

  it('leaves what the game brought as it was, once disposed', async () => {
    const background = new Color('red');
    const scene = Object.assign(new Scene(), { background });
    const sim = await createSimulation({ scene });
    onTestFinished(() => sim.dispose());
    const { stage, renderer, play } = await setUp({ scene, sim, floor: true });
    stage.dispose();
    play(5);
    expect([scene.children, scene.background, scene.fog]).toEqual([[], background, null]);
    expect([sim.disposed, sim.tick, sim.physics.colliders.len()]).toEqual([false, 0, 0]);
    expect(renderer.dispose).not.toHaveBeenCalled();
    expect(() => stage.start()).toThrow('start() was called after dispose()');
  });

  it('names a bad option, and the way out', async () => {
    await expect(createStage({ flor: true } as never)).rejects.toThrow(/no option "flor". It has: .*floor/);
    await expect(createStage({ shadowRange: 0 })).rejects.toThrow(
      '"shadowRange" is 0. Give a number of metres',
    );
    await expect(createStage()).rejects.toThrow('needs a page to draw on. With none, use createSimulation()');
    const { stage } = await setUp();
    expect(() => (stage.hero = {} as never)).toThrow('Give the result of sim.spawn()');
  });
});
