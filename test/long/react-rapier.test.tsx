import {
  Physics,
  RigidBody,
  useBeforePhysicsStep,
  useRapier,
  type RapierRigidBody,
} from '@react-three/rapier';
import { World } from 'miniplex';
import { act, createRef, use, useEffect, useState } from 'react';
import { Character, Player, useSimulation, type Simulation } from 'surefoot/react';
import { RapierSimulation } from 'surefoot/react-rapier';
import { Vector3, type Mesh } from 'three';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Floor, mount } from '../support/react.js';
import { sharedMannequin } from '../support/stage.js';

const mannequin = await sharedMannequin();

const Box = ({ size, mesh = undefined, ...body }) => (
  <RigidBody {...body}>
    <mesh ref={mesh}>
      <boxGeometry args={size} />
    </mesh>
  </RigidBody>
);

async function game(scenery, { physics = {}, simulation = {} } = {}) {
  const [sim, hero] = [createRef<Simulation>(), createRef<Character>()];
  let context: ReturnType<typeof useRapier>;
  const Spy = () => void (context = useRapier());
  const tree = (props = {}, more = null, hasGame = true) => (
    <Physics {...physics} {...props}>
      <Spy />
      {scenery}
      {hasGame && (
        <RapierSimulation ref={sim} {...simulation}>
          <Character ref={hero} src={mannequin}>
            <Player />
          </Character>
          {more}
        </RapierSimulation>
      )}
    </Physics>
  );
  const app = await mount(tree());
  await app.until(() => hero.current);
  const show = (...given: Parameters<typeof tree>) => app.render(tree(...given));
  return { ...app, show, sim, hero, world: () => context.world };
}

const ground = <Box type="fixed" size={[60, 1, 60]} position={[0, -0.5, 0]} />;

it('ticks on each step of <Physics>, in its world, and pushes a <RigidBody>', async () => {
  const [crate, stepped] = [createRef<RapierRigidBody>(), vi.fn()];
  const Counter = () => useBeforePhysicsStep(stepped);
  const { sim, hero, page, play, show, world } = await game(
    <>
      {ground}
      <Box ref={crate} size={[0.8, 0.8, 0.8]} position={[0, 0.4, 1.2]} density={10} />
      <Counter />
    </>,
  );
  expect(sim.current!.physics.bodies).toBe(world().bodies);
  page.down('KeyW');
  play(3, 144);
  expect(stepped.mock.calls.length).toBeCloseTo(180, -0.5);
  expect(sim.current!.tick).toBe(stepped.mock.calls.length);
  expect(crate.current!.translation().z).toBeGreaterThan(3);
  expect(crate.current!.translation().z - hero.current!.transform.position.z).toBeCloseTo(0.7, 0);

  await show({ paused: true });
  const { tick } = sim.current!;
  play(0.5);
  expect(sim.current!.tick).toBe(tick);
});

it.each([
  [24, {}],
  [60, {}],
  [144, {}],
  [75, { timeStep: 1 / 30 }],
  [144, { interpolate: false }],
])('rides a kinematic body, drawn in step with it at %i frames a second, with %o', async (rate, physics) => {
  const deck = createRef<Mesh>();
  const scenery = (
    <Box
      type="kinematicVelocity"
      mesh={deck}
      size={[4, 1, 4]}
      position={[0, -0.5, 0]}
      linearVelocity={[2, 0, 0]}
    />
  );
  const simulation = { tickRate: 1 / (physics.timeStep ?? 1 / 60) };
  const { hero, play, show, until } = await game(scenery, { physics, simulation });
  // It starts part of the way through a step, which it is not told.
  await show({}, null, false);
  play(0.01, 100);
  await show();
  await until(() => hero.current);
  play(0.5, rate);

  const drawn: number[] = [];
  const gaps: number[] = [];
  play(1, rate, () => {
    drawn.push(hero.current!.object3d.position.x);
    gaps.push(drawn.at(-1)! - deck.current!.getWorldPosition(new Vector3()).x);
  });
  expect(Math.max(...gaps) - Math.min(...gaps)).toBeLessThan(1e-4);
  expect(drawn.at(-1)! - drawn[0]).toBeGreaterThan(1.85);
  if (physics.interpolate === false) return;
  for (let frame = 1; frame < drawn.length; frame++)
    expect((drawn[frame] - drawn[frame - 1]) * rate).toBeCloseTo(2, 1);
});

it('has levels, ragdolls and snapshots in that world, and leaves it as it found it', async () => {
  const { sim, hero, play, show, world } = await game(null);
  await show({}, <Floor />);
  play(0.2);
  const bytes = sim.current!.snapshot();
  const ragdoll = sim.current!.ragdoll(hero.current!);
  ragdoll.hit('chest', { x: 0, y: 0, z: 90 });
  play(2);
  expect(ragdoll.limb('head').body!.translation().y).toBeCloseTo(0.15, 0.5);
  sim.current!.restore(bytes);
  play(0.2);
  expect([hero.current!.controller.grounded, hero.current!.ragdoll]).toEqual([true, undefined]);

  await show({}, null, false);
  expect([world().bodies.len(), world().colliders.len()]).toEqual([0, 0]);
});

it('follows <Physics> to a new world when StrictMode frees one, and frees each in the end', async () => {
  const seen = new Set<Simulation>();
  function Spy() {
    const sim = useSimulation();
    useEffect(() => (seen.add(sim), sim.addSystem('control', () => {})), [sim]);
    return null;
  }
  let wait: (promise: Promise<void>) => void;
  function Late() {
    const [promise, setPromise] = useState<Promise<void>>();
    wait = setPromise;
    if (promise) use(promise);
    return null;
  }
  const entities = new World();
  const app = await game(ground, { simulation: { world: entities } });
  await app.show({}, [<Spy key="spy" />, <Late key="late" />]);
  const loading = new Promise<void>((resolve) => setTimeout(resolve, 20));
  await act(async () => wait(loading));
  await app.until(() => seen.size > 1 && app.hero.current);
  app.play(0.5);
  expect([app.errors, entities.size, app.page.keyListeners()]).toEqual([[], 1, 1]);
  expect(app.sim.current!.physics.bodies).toBe(app.world().bodies);
  expect(app.hero.current!.controller.grounded).toBe(true);

  await app.render(null);
  expect([...seen].map(({ disposed, physics }) => [disposed, physics.bodies])).toEqual([
    [true, undefined],
    [true, undefined],
  ]);
});

it.each([1 / 30, 'vary'])('refuses a time step of %s that is not its tick', async (timeStep) => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  const { play, errors } = await game(ground, { physics: { timeStep } });
  await act(async () => play(0.1, 30));
  expect(errors[0]).toMatch(/steps 30 times a second, .* ticks 60 times\. Give a tickRate of 1 \/ timeStep/);
});
