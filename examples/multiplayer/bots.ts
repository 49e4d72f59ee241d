import { MathUtils, Vector3 } from 'three';
import type { Character, Simulation } from 'surefoot';
import { actions, aim, fightersOf, isStanding, nearestTo, PUNCH, type Fighter } from './rules.js';

/** In metres: where a bot throws its punch, where it slows down, and how far from the middle it roams. */
const [REACH, NEAR, ROAM] = [1.5, 3, 10];
/** In seconds: how long a bot runs off after a punch, at the least and at the most. */
const [SHORTEST_BREAK, LONGEST_BREAK] = [3, 8];
/** The chance on each tick that a bot rolls away from a punch that is coming, which makes about one in three. */
const DODGE = 0.02;

/** Bots write `control` and ask for the same actions as players, so they move by the same rules. */
export function addBots(sim: Simulation, canBeHit: (entity: Character) => boolean): void {
  const fighters = fightersOf(sim);
  const breaks = new WeakMap<Fighter, { goal: Vector3; until: number }>();
  const way = new Vector3();

  function takeBreak(bot: Fighter): void {
    const goal = new Vector3(MathUtils.randFloatSpread(2 * ROAM), 0, MathUtils.randFloatSpread(2 * ROAM));
    breaks.set(bot, { goal, until: sim.tick + MathUtils.randFloat(SHORTEST_BREAK, LONGEST_BREAK) / sim.dt });
  }

  function think(bot: Fighter): void {
    const { control, controller, transform } = bot;
    const wayTo = (point: Vector3): Vector3 => way.subVectors(point, transform.position).setY(0);
    if (!breaks.has(bot) || !isStanding(bot)) takeBreak(bot);
    const { goal, until } = breaks.get(bot)!;
    const prey = sim.tick > until ? nearestTo(bot, fighters, canBeHit) : undefined;
    const distance = wayTo(prey?.transform.position ?? goal).length();
    control.move.copy(way).setLength(distance > NEAR ? 0.85 : distance > 1 ? 0.45 : 0);
    // It has no navmesh, so it jumps at whatever holds it up.
    control.jump = distance > NEAR && controller.velocity.length() < 0.3 && Math.random() < 0.02;

    const threat = nearestTo(bot, fighters, ({ animator }) => animator.isPlaying(PUNCH));
    if (threat && wayTo(threat.transform.position).length() < NEAR && Math.random() < DODGE) {
      control.move.set(way.z, 0, -way.x).normalize();
      actions.roll(bot);
    } else if (prey && distance < REACH) {
      actions.punch(bot);
      takeBreak(bot);
    }
    aim(bot, fighters);
  }

  sim.addSystem('control', () => {
    for (const fighter of fighters) if (fighter.contestant.isBot) think(fighter);
  });
}
