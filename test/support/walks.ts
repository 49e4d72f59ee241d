import { moveTo, type MoveToOptions } from 'surefoot/traversal';
import { Vector3 } from 'three';

export const forwardOf = ({ transform }) => new Vector3(0, 0, 1).applyQuaternion(transform.rotation);
export const levelDistance = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);

/** Steps until every move has ended, and returns the seconds that took. */
export function finish(sim, moves, limit = 30, eachTick = () => {}) {
  let seconds = 0;
  for (; seconds < limit && [moves].flat().some(({ outcome }) => !outcome); seconds += sim.dt) {
    sim.step();
    eachTick();
  }
  return seconds;
}

/** Walks to a point on still ground, stands for a second, and measures it all from the transform. */
export function measureWalk(sim, hero, point: Vector3, options: MoveToOptions = {}) {
  const { position } = hero.transform;
  const last = position.clone();
  const straight = levelDistance(position, point);
  let [travelled, nearest, overshoot, creeping] = [0, Infinity, 0, 0];
  const move = moveTo(sim, hero, point, options);
  const watch = () => {
    const distance = levelDistance(position, point);
    travelled += levelDistance(position, last);
    last.copy(position);
    nearest = Math.min(nearest, distance);
    if (nearest < 0.15) overshoot = Math.max(overshoot, distance - nearest);
    if (distance > 0.05 && distance < 0.15) creeping += sim.dt;
  };
  const seconds = finish(sim, move, 60, watch);
  for (let time = 0; time < 1; time += sim.dt) {
    sim.step();
    watch();
  }
  const degrees = options.facing ? (forwardOf(hero).angleTo(options.facing as Vector3) * 180) / Math.PI : 0;
  const miss = levelDistance(position, point);
  return { outcome: move.outcome, seconds, miss, degrees, overshoot, creeping, detour: travelled - straight };
}
