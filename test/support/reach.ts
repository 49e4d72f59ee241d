// The measures of motion matching that natural motion has not. They read the capsule and the drawn bones.
import { createSimulation, type CharacterAsset } from 'surefoot';
import { matchMotion, type MotionDatabase } from 'surefoot/matching';
import { BoxGeometry, Mesh, Vector3 } from 'three';
import { measure, type Trial } from './manoeuvres.js';

/** A capsule or a foot that is slower than this is still, in m/s. */
const STILL = 0.05;

export async function withMatched<Result>(
  character: CharacterAsset,
  database: MotionDatabase,
  work: (sim, hero) => Result,
) {
  const sim = await createSimulation();
  const errors: unknown[] = [];
  sim.on('error', ({ error }) => errors.push(error));
  sim.addLevel(new Mesh(new BoxGeometry(400, 1, 400)).translateY(-0.5));
  const hero = sim.spawn({ character });
  matchMotion(sim, hero, database);
  const result = work(sim, hero);
  sim.dispose();
  if (errors.length > 0) throw errors[0];
  return result;
}

/** The measures of a manoeuvre, with the cuts a second, and the fewest seconds that a take had left to play. */
export const playMatched = (character: CharacterAsset, database: MotionDatabase, trial: Trial) =>
  withMatched(character, database, (sim, hero) => {
    let [cuts, ticks, left, last] = [0, 0, Infinity, hero.motionMatching.current];
    sim.addSystem('afterPhysics', () => {
      const now = hero.motionMatching.current;
      const { take, time } = now;
      const goesOn = take === last.take && now.isMirrored === last.isMirrored;
      if (!goesOn || (Math.abs(time - last.time) > 0.05 && !(take.loops && time < 0.05))) cuts++;
      if (!take.loops) left = Math.min(left, take.start + take.duration - time);
      [last, ticks] = [now, ticks + 1];
    });
    return { ...measure(sim, hero, trial), cuts: cuts / (ticks * sim.dt), left };
  });

/**
 * Sets off at `degrees` to the left, goes straight on, turns back and lets go. Times are in seconds. `speed` and `heading` are
 * the worst of any tick of going straight on, as a share of the speed and in degrees, of both the path and the facing.
 */
export const timeAnswers = (
  character: CharacterAsset,
  database: MotionDatabase,
  speed: number,
  degrees = 0,
  hold = 3,
) =>
  withMatched(character, database, (sim, hero) => {
    const { controller, control, object3d } = hero;
    const way = new Vector3().setFromCylindricalCoords(1, (degrees * Math.PI) / 180, 0);
    const feet = ['leftFoot', 'rightFoot'].map((bone) => object3d.getObjectByName(character.humanoid![bone]));
    const play = (sign: number, seconds: number) => {
      control.move.copy(way).multiplyScalar((sign * speed) / controller.settings.groundMaxSpeed);
      return Array.from({ length: Math.round(60 * seconds) }, () => {
        const before = feet.map((foot) => foot.getWorldPosition(new Vector3()));
        sim.update(1 / 60);
        return {
          velocity: controller.position.clone().sub(controller.previousPosition).setY(0).multiplyScalar(60),
          facing: new Vector3(0, 0, 1).applyQuaternion(controller.rotation),
          feet:
            60 *
            Math.max(
              ...feet.map((foot, side) => foot.getWorldPosition(new Vector3()).distanceTo(before[side])),
            ),
        };
      });
    };
    const reached = (ticks, sign: number) =>
      (1 + ticks.findLastIndex(({ velocity }) => sign * velocity.dot(way) < 0.8 * speed)) / 60;
    play(0, 1);
    const out = play(1, 2 + hold);
    const back = play(-1, hold);
    const rest = play(0, 4);
    const steady = out.slice(120);
    const worst = (of) => Math.max(...steady.map(of));
    return {
      start: reached(out, 1),
      reversal: reached(back, -1),
      speed: worst(({ velocity }) => Math.abs(velocity.length() / speed - 1)),
      heading:
        (worst(({ velocity, facing }) => Math.max(velocity.angleTo(way), facing.angleTo(way))) * 180) /
        Math.PI,
      stop: (1 + rest.findLastIndex(({ velocity }) => velocity.length() > STILL)) / 60,
      feetStop: (1 + rest.findLastIndex(({ feet }) => feet > 2 * STILL)) / 60,
    };
  });
