import { loadMannequin } from 'surefoot/mannequin';
import { createFollowCamera } from 'surefoot/player';
import type { Mesh, MeshStandardMaterial } from 'three';
import { describe, expect, it } from 'vitest';
import { stage } from './stage.js';

const character = await loadMannequin();
const materialsOf = ({ object3d }) =>
  (object3d.getObjectsByProperty('isMesh', true) as Mesh[]).map(
    ({ material }) => material as MeshStandardMaterial,
  );
const opacitiesOf = (entity) => [...new Set(materialsOf(entity).map(({ opacity }) => opacity))];

/** A hero with a wall some way behind it. */
async function setUp(gap: number, options = {}, spawn = {}) {
  const made = await stage();
  const wall = made.box([10, 5, 1], [0, 2.5, -gap - 0.5]);
  const hero = made.sim.spawn({ character, ...spawn });
  made.play(0.1);
  const own = materialsOf(hero);
  const view = createFollowCamera(made.sim, hero, { camera: made.camera, pitch: 0, ...options });
  made.play(0.1);
  return { ...made, wall, hero, own, view };
}

describe('a character with a wall behind it', () => {
  it('is fainter the nearer the wall is, down to fadeOpacity', async () => {
    const opacities: number[] = [];
    for (const gap of [3, 1.7, 1.3, 0.4]) opacities.push(...opacitiesOf((await setUp(gap)).hero));
    expect([opacities[0], opacities[3]]).toEqual([1, 0.3]);
    expect([...new Set(opacities)].sort().reverse()).toEqual(opacities);
  });

  it('fades alone, though others share its materials, and keeps its tint', async () => {
    const { sim, hero, own, play } = await setUp(0.4, {}, { tint: 'red' });
    const other = sim.spawn({ character, position: { x: 2, y: 0, z: 0 } });
    play(0.1);
    expect([opacitiesOf(hero), opacitiesOf(other)]).toEqual([[0.3], [1]]);
    expect(materialsOf(hero).map(({ color }) => color.getHex())).toEqual(
      own.map(({ color }) => color.getHex()),
    );
    expect(materialsOf(hero).every(({ color }) => color.g === 0)).toBe(true);
  });

  it.each<[string, (made: Awaited<ReturnType<typeof setUp>>) => unknown]>([
    ['the wall goes', ({ wall }) => wall.remove()],
    ['the camera is disabled', ({ view }) => (view.enabled = false)],
    ['the camera is disposed', ({ view }) => view.dispose()],
    [
      'the camera follows another',
      ({ sim, view }) => view.follow(sim.spawn({ position: { x: 2, y: 0, z: 0 } })),
    ],
    ['fadeDistance is 0', ({ view }) => (view.settings.fadeDistance = 0)],
  ])('has its own materials back once %s', async (_, change) => {
    const made = await setUp(0.4);
    expect(opacitiesOf(made.hero)).toEqual([0.3]);
    change(made);
    made.play(2);
    materialsOf(made.hero).forEach((material, index) => expect(material).toBe(made.own[index]));
  });

  it('stays solid in a view that the game set close', async () => {
    const { hero } = await setUp(3, { distance: 0.8, minDistance: 0.5 });
    expect(opacitiesOf(hero)).toEqual([1]);
  });
});
