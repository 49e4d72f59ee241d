import { naturalMotion } from 'surefoot';
import { buildNavmesh } from 'surefoot/navigation';
import { Group, MathUtils } from 'three';
import { simulate, vector } from './arena.js';
import { block } from './stage.js';

/** A floor 20 m square, cut in two along z = 0 by a wall with one door. */
export function twoRooms(door: number, thickness = 0.3) {
  const wing = 10 - door / 2;
  return new Group().add(
    block([20, 1, 20 + thickness], [0, -0.5, 0]),
    ...[-1, 1].map((side) => block([wing, 3, thickness], [side * (10 - wing / 2), 1.5, 0])),
  );
}

export async function inTwoRooms(door: number, thickness?: number) {
  const sim = await simulate();
  const level = twoRooms(door, thickness);
  sim.addLevel(level);
  return { sim, navmesh: await buildNavmesh(sim, level) };
}

/** Sends half of a crowd each way through the door, each to a place where one of the others began. */
export async function crossDoor({
  door,
  seed,
  character = undefined,
  feel = undefined,
  count = 20,
  thickness = 0.3,
  spacing = 1.5,
  speed = undefined,
}) {
  const { sim, navmesh } = await inTwoRooms(door, thickness);
  MathUtils.seededRandom(7919 * seed + 1);
  const jitter = () => 0.2 * spacing * (MathUtils.seededRandom() - 0.5);
  const placesOn = (side: number) =>
    Array.from({ length: count / 2 }, (_, index) => ({
      place: vector(
        spacing * ((index % 5) - 2) + jitter(),
        0,
        side * (4 + thickness / 2 + spacing * Math.floor(index / 5)) + jitter(),
      ),
      rank: MathUtils.seededRandom(),
    }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ place }) => place);
  const starts = [...placesOn(-1), ...placesOn(1)];
  const goals = starts.map((_, index) => starts[(index + count / 2) % count]);
  const walkers = starts.map((position) =>
    sim.spawn({ character, position, controller: character ? {} : { groundMaxSpeed: 3.5 } }),
  );
  if (feel) for (const walker of walkers) naturalMotion(sim, walker, { feel });
  const moves = walkers.map((walker, index) => navmesh.moveTo(walker, goals[index], { speed }));
  return { sim, navmesh, walkers, goals, moves };
}
