import { PlaneGeometry, Quaternion, Vector3 } from 'three';
import { compare } from './compare.js';
import { jolt, rapier, surefoot, type Peer, type Scenery, type Walker } from './controller-peers.js';

const PEERS: Record<string, Peer> = {
  surefoot,
  "Rapier's built-in": rapier,
  Jolt: jolt(true),
};

const vector = (x = 0, y = 0, z = 0) => new Vector3(x, y, z);
const walkerAt = (feet: Vector3): Walker => ({ feet, velocity: vector(), jump: false, grounded: false });
const floor = (half: number) => ({ half: vector(half, 0.5, half), at: vector(0, -0.5, 0) });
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

const COURSE: Record<string, (peer: Peer) => Promise<string>> = {
  'Stalls in 3,000 ticks on a 1 km box': async (peer) => {
    const path = await walk(peer, [floor(500)], vector(3, 0.1, -70), 3, 3000);
    return String(path.filter((feet, tick) => tick > 0 && feet.z - path[tick - 1].z < 3 / 60 / 2).length);
  },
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

const SPACING = 3;
const hills = (x: number, z: number) =>
  Math.sin(x * 0.3) * Math.cos(z * 0.23) + 0.1 * Math.sin(x * 1.7 + z * 1.3);

/** A floor with a kerb or a crate between every four starting places. */
function yard(side: number): Scenery {
  const boxes = [floor(side * SPACING)];
  for (let at = 0; at < side * side; at += 2) {
    const height = at % 6 === 0 ? 1 : 0.2;
    const [x, z] = [(at % side) + 0.5, Math.floor(at / side) + 0.5].map(
      (cell) => (cell - side / 2) * SPACING,
    );
    boxes.push({ half: vector(0.5, height / 2, 0.5), at: vector(x, height / 2, z) });
  }
  return { boxes };
}

/** Rolling ground with a vertex every metre. */
function terrain(side: number): Scenery {
  const size = side * SPACING + 40;
  const geometry = new PlaneGeometry(size, size, size, size).rotateX(-Math.PI / 2);
  const vertices = geometry.attributes.position.array as Float32Array;
  for (let at = 0; at < vertices.length; at += 3) vertices[at + 1] = hills(vertices[at], vertices[at + 2]);
  return { boxes: [], mesh: { vertices, indices: Uint32Array.from(geometry.index!.array) } };
}

/** Characters who each walk a circle of their own at 3 m/s, through each other's. */
async function crowd(peer: Peer, count: number, build: typeof yard) {
  const side = Math.ceil(Math.sqrt(count));
  const scenery = build(side);
  const walkers = Array.from({ length: count }, (_, at) => {
    const [x, z] = [at % side, Math.floor(at / side)].map((cell) => (cell - side / 2) * SPACING);
    return walkerAt(vector(x, (scenery.mesh ? hills(x, z) : 0) + 0.2, z));
  });
  const world = await peer(scenery, walkers);
  const sample = walkers
    .filter((_, at) => at % 10 === 0)
    .map((walker) => ({ walker, last: walker.feet.clone() }));
  let ticks = 0;
  let travelled = 0;
  return {
    tick() {
      ticks++;
      walkers.forEach(({ velocity }, at) =>
        velocity.set(3 * Math.sin(at + ticks / 60), 0, 3 * Math.cos(at + ticks / 60)),
      );
      world.tick();
      for (const { walker, last } of sample) {
        travelled += Math.hypot(walker.feet.x - last.x, walker.feet.z - last.z);
        last.copy(walker.feet);
      }
    },
    finish() {
      world.free();
      const speed = (travelled / sample.length / ticks) * 60;
      if (speed < 1.5 || walkers.some(({ feet }) => !(feet.y > -2)))
        throw new Error('A crowd stuck or fell.');
      return speed;
    },
  };
}

const names = Object.keys(PEERS);
const row = (...cells: string[]) => console.log(`| ${cells.join(' | ')} |`);

row('The course', ...names);
row('---', ...names.map(() => '---'));
for (const [name, measure] of Object.entries(COURSE)) {
  const results = [];
  for (const peer of Object.values(PEERS)) results.push(await measure(peer));
  row(name, ...results);
}

console.log();
row('µs per character and tick (mean speed)', ...names, 'Of the built-in', 'Of Jolt');
row('---', ...names.map(() => '---'), '---', '---');
for (const [ground, build] of Object.entries({ boxes: yard, 'mesh terrain': terrain })) {
  for (const count of [200, 1000]) {
    const crowds = [];
    for (const peer of Object.values(PEERS)) crowds.push(await crowd(peer, count, build));
    const ticks = Object.fromEntries(names.map((name, at) => [name, crowds[at].tick]));
    const times = Object.values(compare(ticks, { rounds: 11, calls: 20_000 / count }));
    const cells = times.map(
      (time, at) => `${(time / count).toFixed(1)} (${crowds[at].finish().toFixed(1)} m/s)`,
    );
    row(`${count} on ${ground}`, ...cells, ...times.slice(1).map((time) => (times[0] / time).toFixed(2)));
  }
}
