import { act, Activity, createRef, Profiler, useEffect, useState } from 'react';
import {
  Bone,
  Character,
  Level,
  Player,
  Simulation,
  useCharacterEvent,
  usePlayer,
  useSimulation,
  useSimulationEvent,
  useSystem,
} from 'surefoot/react';
import { Vector3, type Mesh } from 'three';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Floor, mount } from '../support/react.js';
import { sharedMannequin } from '../support/stage.js';

const mannequin = await sharedMannequin();

/** A game whose `show` renders it again with other props for the hero, and other children beside it. */
async function game(heroProps = {}, beside = <Floor />) {
  const [sim, hero] = [createRef<Simulation>(), createRef<Character>()];
  const tree = (props, others = beside, simProps = {}) => (
    <Simulation ref={sim} {...simProps}>
      {others}
      <Character ref={hero} src={mannequin} {...props} />
    </Simulation>
  );
  const app = await mount(tree(heroProps));
  await app.until(() => hero.current);
  const show = (...given: Parameters<typeof tree>) => app.render(tree(...given));
  return { ...app, show, sim: sim.current!, hero: hero.current!, refs: { sim, hero } };
}

describe('in StrictMode', () => {
  it('walks by the keys with no render, and leaves nothing behind', async () => {
    const rendered = vi.fn();
    const children = (
      <Profiler id="player" onRender={rendered}>
        <Player />
      </Profiler>
    );
    const { sim, hero, page, scene, camera, play, render } = await game({ children });
    expect([sim.world.size, sim.physics.bodies.len(), sim.physics.colliders.len()]).toEqual([1, 1, 2]);
    expect(page.keyListeners()).toBe(1);

    rendered.mockClear();
    page.down('KeyW');
    await act(async () => play(1));
    expect(sim.tick).toBe(60);
    expect(hero.object3d.position.z).toBeGreaterThan(1);
    expect(camera.position.z).toBeLessThan(hero.object3d.position.z - 1);
    expect(rendered).not.toHaveBeenCalled();

    await render(null);
    expect([sim.disposed, page.keyListeners(), scene.children, mannequin.disposed]).toEqual([
      true,
      0,
      [],
      false,
    ]);
  });

  it("gives the user's own effects a live simulation, and a new one for a new tick rate", async () => {
    const seen: boolean[] = [];
    function Spy() {
      const sim = useSimulation();
      useEffect(() => void seen.push(sim.disposed), [sim]);
      return null;
    }
    const { sim, refs, show, play } = await game({}, <Spy />);
    await show({}, <Spy />, { tickRate: 30, timeScale: 0.5 });
    play(1);
    expect([sim.disposed, refs.sim.current!.tick, refs.sim.current!.world.size]).toEqual([true, 15, 1]);
    expect(new Set(seen)).toEqual(new Set([false]));
  });
});

it('frees a hidden <Activity>, and starts it again when it is shown', async () => {
  const sim = createRef<Simulation>();
  const tree = (mode) => (
    <Activity mode={mode}>
      <Simulation ref={sim}>
        <Character src={mannequin}>
          <Player />
        </Character>
      </Simulation>
    </Activity>
  );
  const { render, until, page, errors } = await mount(tree('visible'));
  await until(() => page.keyListeners());
  const first = sim.current!;
  await render(tree('hidden'));
  expect([first.disposed, page.keyListeners()]).toEqual([true, 0]);
  await render(tree('visible'));
  expect([errors, sim.current!.world.size, page.keyListeners()]).toEqual([[], 1, 1]);
});

describe('a changed prop', () => {
  it('is applied to the same entity, and one that goes gives back the default', async () => {
    const { sim, hero, refs, show, play } = await game({
      controller: { height: 0.8, radius: 0.2, mass: 20 },
    });
    const plain = sim.spawn({ character: mannequin, position: { x: 9, y: 0, z: 0 } });
    await show({
      controller: { height: 4, radius: 1 },
      rootMotion: false,
      tint: 'red',
      instanced: true,
      naturalMotion: { feel: 'heavy' },
      graph: { parameters: { tired: 'float' }, root: 'Wave' },
      parameters: { tired: 0.5 },
      modelOffset: { position: { x: 0, y: 0.25, z: 0 } },
    });
    play(0.3);
    expect(refs.hero.current).toBe(hero);
    expect(hero.controller.settings).toMatchObject({ height: 4, radius: 1, mass: 70, rootMotion: false });
    expect(hero).toMatchObject({ instanced: true, tint: { r: 1, g: 0, b: 0 } });
    expect([hero.naturalMotion.settings.acceleration, hero.characterView.model.position.y]).toEqual([
      5.5, 0.25,
    ]);
    expect([hero.animator.isPlaying('Wave'), hero.animator.get('tired')]).toEqual([true, 0.5]);

    await show({});
    expect({ ...hero.controller.settings }).toEqual({ ...plain.controller.settings });
    expect([hero.tint, hero.instanced, hero.naturalMotion]).toEqual([undefined, undefined, undefined]);
    expect(hero.animator.graph).toBe(plain.animator.graph);
  });

  it('teleports for new numbers, and not for a new array, which also leaves what the game has set', async () => {
    const { hero, show, play } = await game({ position: [1, 0, 2], controller: { mass: 20 } });
    hero.control.move.set(0, 0, 1);
    hero.controller.settings.mass = 33;
    play(0.5);
    await show({ position: [1, 0, 2], controller: { mass: 20 } });
    expect(hero.transform.position.z).toBeGreaterThan(3);
    expect(hero.controller.settings.mass).toBe(33);
    await show({ position: [-4, 0, 0], rotation: [0, Math.PI / 2, 0] });
    expect(hero.transform.position.toArray()).toEqual([-4, expect.closeTo(0), 0]);
    expect(new Vector3(0, 0, 1).applyQuaternion(hero.transform.rotation).x).toBeCloseTo(1);
  });

  it("reaches the player's settings and view, and a player can move to another character", async () => {
    const player = createRef<Player>();
    const other = createRef<Character>();
    const { hero, show, page, play } = await game({
      children: <Player ref={player} run="hold" view={{ distance: 3 }} />,
    });
    const first = player.current!;
    await show({ children: <Player ref={player} run="always" view={{ distance: 6 }} mode="topDown" /> });
    expect(player.current).toBe(first);
    expect([first.settings.run, first.view.mode, first.view.settings.distance]).toEqual([
      'always',
      'topDown',
      6,
    ]);

    await show(
      {},
      <>
        <Floor />
        <Character ref={other} src={mannequin} position={[5, 0, 0]}>
          <Player />
        </Character>
      </>,
    );
    page.down('KeyW');
    play(0.5);
    expect([page.keyListeners(), hero.transform.position.z]).toEqual([1, 0]);
    expect(other.current!.transform.position.z).toBeGreaterThan(0.3);
  });
});

it('keeps a level like its meshes, and builds it only when they change', async () => {
  let addStep: (has: boolean) => void;
  function Step() {
    const [has, setHas] = useState(false);
    addStep = setHas;
    return has ? (
      <mesh position={[5, 0, 0]}>
        <boxGeometry args={[1, 2, 1]} />
      </mesh>
    ) : null;
  }
  const level = (y) => (
    <Level position-y={y} filter={({ name }) => name !== 'grass'}>
      <mesh position-y={-0.5}>
        <boxGeometry args={[20, 1, 20]} />
      </mesh>
      <mesh name="grass" position-x={5} position-y={4}>
        <boxGeometry />
      </mesh>
      <Step />
    </Level>
  );
  const { sim, show } = await game({}, level(0));
  const ground = () => (sim.step(), sim.raycast(new Vector3(5, 9, 0), new Vector3(0, -1, 0))!);
  const { collider, point } = ground();
  expect(point.y).toBeCloseTo(0);
  await show({}, level(0));
  expect(ground().collider).toBe(collider);
  await show({}, level(-2));
  expect([ground().point.y, collider.isValid()]).toEqual([expect.closeTo(-2), false]);
  await act(async () => addStep(true));
  expect(ground().point.y).toBeCloseTo(-1);
  await show({}, null);
  expect(ground()).toBeUndefined();
});

it('carries things on a bone, and takes them off', async () => {
  const sword = createRef<Mesh>();
  const on = (name) => ({
    children: (
      <Bone name={name}>
        <mesh ref={sword} />
      </Bone>
    ),
  });
  const { hero, show, play } = await game(on('rightHand'));
  const gapTo = (joint) =>
    sword.current!.getWorldPosition(new Vector3()).distanceTo(hero.animator.getJointPosition(joint));
  hero.animator.play('Wave');
  play(0.5);
  hero.animator.paused = true;
  await show(on('rightHand'));
  play(0.1);
  expect(gapTo('RightHand')).toBeLessThan(0.01);
  await show(on('Head'));
  expect(gapTo('Head')).toBeLessThan(0.01);
  await show({});
  expect(hero.object3d.getObjectsByProperty('type', 'Mesh')).toEqual([]);
});

it("runs systems and handlers once each, with the last render's props, until they are unmounted", async () => {
  const heard: string[] = [];
  function Listener({ name }) {
    const { input } = usePlayer<'shout'>();
    useSystem('control', () => input.pressed('shout') && heard.push(`${name} shouts`));
    useCharacterEvent('jumped', () => heard.push(`${name} jumps`));
    useSimulationEvent('jumped', () => heard.push('someone jumps'));
    return null;
  }
  const named = (name) => ({
    children: <Player bindings={{ shout: ['KeyF'] }}>{name && <Listener name={name} />}</Player>,
  });
  const { sim, page, play, show } = await game(named('Ada'));
  const other = sim.spawn({ position: { x: 3, y: 0, z: 0 } });
  play(0.1);
  await show(named('Bo'));
  page.tap('KeyF');
  page.tap('Space');
  other.control.jump = true;
  play(0.1);
  await show(named(null));
  page.tap('KeyF');
  play(0.1);
  expect(heard).toEqual(['Bo shouts', 'Bo jumps', 'someone jumps', 'someone jumps']);
});

it.each([
  [<Character src={mannequin} />, /<Character> has no <Simulation> above it/],
  [
    <Simulation>
      <Player />
    </Simulation>,
    /<Player> has no <Character> above it/,
  ],
  [<Simulation tickRate={0} />, /"tickRate"/],
  [
    <Simulation>
      <Character src={mannequin} position={[0, NaN, 0]} />
    </Simulation>,
    /"position"/,
  ],
  [
    <Simulation>
      <Character src={mannequin} postion={[0, 0, 0]} />
    </Simulation>,
    /Did you mean "position"/,
  ],
  [
    <Simulation>
      <Character src={mannequin} load={{ height: 1 }} />
    </Simulation>,
    /where it is loaded/,
  ],
  [
    <Simulation>
      <Character src={mannequin}>
        <Bone name="RightHnd" />
      </Character>
    </Simulation>,
    /Did you mean "RightHand"/,
  ],
  [
    <Simulation>
      <Character src={mannequin}>
        <Player mode="topdown" />
      </Character>
    </Simulation>,
    /Did you mean "topDown"/,
  ],
])('gives mistake %# to the error boundary', async (tree, message) => {
  // React also logs what a boundary catches.
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  const { errors, until, scene } = await mount(tree);
  await until(() => false);
  expect(errors[0]).toMatch(message);
  expect(scene.children).toEqual([]);
});
