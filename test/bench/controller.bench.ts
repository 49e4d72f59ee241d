// The capsule alone: how much of its speed it keeps, and what a tick of 1,000 costs.
import { Quaternion, type Vector3 } from 'three';
import type { Host } from './hosts/host.js';
import { checkSameWork, compare, micros, table } from './measure.js';
import { jolt } from './peers/jolt.js';
import { walkerAt, type Peer } from './peers/peer.js';
import { rapier, rapierUnpressed } from './peers/rapier.js';
import { surefoot } from './peers/surefoot.js';
import { floor, headingOf, layOut, odometer, terrain, vector, yard, type Scenery } from './scenery.js';

const PEERS: Record<string, Peer> = { surefoot, "Rapier's built-in": rapier, Jolt: jolt };
const COUNT = 1000;
const SPEED = 3;

const percent = (share: number) => `${(100 * share).toFixed(0)}%`;

/** A slab whose top rises along +Z from the origin. */
function slope(degrees: number) {
  const turn = new Quaternion().setFromAxisAngle(vector(1, 0, 0), (-degrees * Math.PI) / 180);
  return { half: vector(20, 0.5, 40), at: vector(0, -0.5, 0).applyQuaternion(turn), turn };
}

const stairs = (rise: number, tread: number) =>
  Array.from({ length: 60 }, (_, step) => ({
    half: vector(5, rise / 2, 1),
    at: vector(0, (step + 0.5) * rise, 1 + step * tread),
  }));

/** Lets one character settle, walks it along +Z, and returns where it was on each tick. */
async function walk(
  peer: Peer,
  boxes: Scenery['boxes'],
  start: Vector3,
  speed: number,
  ticks: number,
  jump = false,
) {
  const walker = walkerAt(start);
  const world = await peer({ boxes }, [walker]);
  for (let tick = 0; tick < 30; tick++) world.tick();
  Object.assign(walker, { velocity: vector(0, 0, speed), jump });
  const path = [walker.feet.clone()];
  while (path.length <= ticks) {
    world.tick();
    path.push(walker.feet.clone());
  }
  world.free();
  return path;
}

/** On a box that reaches `half` each way. */
async function countStalls(peer: Peer, half: number) {
  const path = await walk(peer, [floor(half)], vector(3, 0.1, -70), 3, 3000);
  return String(path.filter((feet, tick) => tick > 0 && feet.z - path[tick - 1].z < 3 / 60 / 2).length);
}

const COURSE: Record<string, (peer: Peer) => Promise<string>> = {
  'Stalls in 3,000 ticks on a 1 km box': (peer) => countStalls(peer, 500),
  'The same on a 200 m box': (peer) => countStalls(peer, 100),
  'The same on 1 km, with no gravity in a grounded move of Rapier': (peer) =>
    countStalls(peer === rapier ? rapierUnpressed : peer, 500),
  ...Object.fromEntries(
    [40, -40].map((degrees) => [
      `Speed along a 40° slope, ${degrees > 0 ? 'up' : 'down'}`,
      async (peer: Peer) => {
        const path = await walk(peer, [slope(degrees)], vector(0, 0.15, 0), 3, 120);
        return percent(path[120].distanceTo(path[0]) / 6);
      },
    ]),
  ),
  ...Object.fromEntries(
    [0.5, 2, 8].map((speed) => [
      `Level speed up 0.30 m stairs at ${speed} m/s`,
      async (peer: Peer) => {
        const path = await walk(peer, [floor(20), ...stairs(0.3, 0.35)], vector(0, 0.1, -0.4), speed, 120);
        return percent((path[120].z - path[0].z) / (2 * speed));
      },
    ]),
  ),
  'Height reached by 0.8 m jumps at a 60° face': async (peer) => {
    const path = await walk(peer, [floor(20), slope(60)], vector(0, 0.1, -2), 5, 600, true);
    return `${Math.max(...path.map(({ y }) => y)).toFixed(1)} m`;
  },
};

async function crowd(peer: Peer, build: typeof yard) {
  const { scenery, starts } = layOut(COUNT, build);
  const walkers = starts.map(walkerAt);
  const world = await peer(scenery, walkers);
  const travel = odometer(starts);
  return {
    ...world,
    meanSpeed: travel.meanSpeed,
    tick() {
      const tick = travel.tick();
      walkers.forEach(({ velocity }, at) =>
        velocity.set(SPEED * Math.sin(headingOf(at, tick)), 0, SPEED * Math.cos(headingOf(at, tick))),
      );
      world.tick();
    },
  };
}

export default async function controller(host: Host) {
  const names = Object.keys(PEERS);
  if (host.name === 'Node') {
    const row = table('The course', ...names);
    for (const [name, measure] of Object.entries(COURSE)) {
      const results = [];
      for (const peer of Object.values(PEERS)) results.push(await measure(peer));
      row(name, ...results);
    }
  }

  const row = table('Ground', ...names, 'Of the built-in', 'Of Jolt');
  for (const [ground, build] of Object.entries({ Boxes: yard, 'Mesh terrain': terrain })) {
    const crowds = [];
    for (const peer of Object.values(PEERS)) crowds.push(await crowd(peer, build));
    const ticks = Object.fromEntries(names.map((name, at) => [name, crowds[at].tick]));
    const time = Object.values(compare(host, ticks, { turnMilliseconds: 500 }));
    const speeds = crowds.map(({ meanSpeed }) => meanSpeed());
    checkSameWork(Math.min(...speeds) > 0.85 * SPEED, `their mean speeds are ${speeds.join(', ')} m/s`);
    row(
      ground,
      ...time.map((each, at) => `${micros(each / COUNT)} at ${speeds[at].toFixed(1)} m/s`),
      ...time.slice(1).map((each) => `**${(time[0] / each).toFixed(2)}**`),
    );
    for (const { free } of crowds) free();
  }
}
