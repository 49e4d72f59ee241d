import { MathUtils, Vector3, type Vector3Like } from 'three';
import {
  checkCharacter,
  checkOptionNames,
  checkVector,
  saveVector,
  type AnySimulation,
  type App,
  type Character,
  type Plugin,
  type SavedFields,
  type Subject,
} from '../../core/index.js';
import { findArm, reach, type ArmLike } from '../ik/index.js';

/** The options of `lead`. */
export interface LeadOptions {
  /** The arm that is held. Default `'right'`. */
  arm?: ArmLike;
}

/** A hold on a character's hand. It is also `entity.lead`. */
export interface Lead {
  /** Where the hand is held, in world space. Move it to lead the character. */
  readonly point: Vector3;
  /** The arm that is held. */
  readonly arm: ArmLike;
  /** Lets go, and stops the character. */
  release(): void;
}

declare module '../../core/index.js' {
  interface Entity {
    /** Made by `lead`. Removing it lets go. */
    lead?: Lead;
  }
}

/** As shares of the arm's length: with the hand this far out it starts to follow, and at this it goes flat out. */
const SLACK = 0.6;
const TAUT = 4;

const OPTION = "{ arm: ['Shoulder', 'Elbow', 'Wrist'] }";
const armLengths = /* @__PURE__ */ new WeakMap<Lead, number>();

function createLead({ world }: App, entity: Character, point: Vector3Like, arm: ArmLike): Lead {
  const held: Lead = {
    point: new Vector3().copy(point),
    arm,
    release: () => void (entity.lead === held && world.removeComponent(entity, 'lead')),
  };
  return held;
}

function follow({ controller, control }: Character, held: Lead): void {
  const pull = control.move.subVectors(held.point, controller.position).projectOnPlane(controller.up);
  const stretch = pull.length() / armLengths.get(held)!;
  pull.setLength(MathUtils.clamp(MathUtils.inverseLerp(SLACK, TAUT, stretch), 0, 1));
}

function install(app: App): App {
  app.component<Lead>('lead', {
    with: ['character', 'animator', 'controller', 'characterView'],
    persistent: false,
    smooth: true,
    attach(subject, held) {
      const entity = subject as Character;
      const { upper, middle, end } = findArm(entity, held.arm, OPTION);
      const [shoulder, elbow, wrist] = [upper, middle, end].map((joint) =>
        entity.character.rig.restPosition(joint),
      );
      armLengths.set(held, shoulder.distanceTo(elbow) + elbow.distanceTo(wrist));
      const hand = reach(app.sim, entity, held.point, { arm: held.arm });
      return () => {
        hand.remove();
        if (!app.sim.restoring) entity.control.move.set(0, 0, 0);
      };
    },
    save: ({ point, arm }) => ({ point: saveVector(point), arm }),
    load(saved, { owner, previous }) {
      const [point, arm] = [
        new Vector3().fromArray((saved as SavedFields).point as number[]),
        (saved as SavedFields).arm as ArmLike,
      ];
      if (!previous || String(previous.arm) !== String(arm))
        return createLead(app, owner as Character, point, arm);
      previous.point.copy(point);
      return previous;
    },
  });
  app.system({
    name: 'followLeads',
    // After the game's `control` systems, so that it has the last word on `control.move`.
    stage: 'animation',
    before: 'feedParameters',
    with: ['lead', 'character', 'controller'],
    predicted: true,
    run: (entities) => entities.forEach((entity) => follow(entity as Character, entity.lead)),
  });
  return app;
}

/** Lets snapshots hold a `lead`. The first call of `lead` installs it. */
export const leading: Plugin<App> = { name: 'leading', install };

/**
 * Takes a standing character by the hand. The arm reaches for `point`, and the character walks after it, the faster
 * the farther it is. It writes `control.move` until it is released.
 *
 * @example
 * const hand = lead(sim, guard, { x: 0, y: 1, z: 1 }, { arm: 'left' });
 * sim.addSystem('control', () => hand.point.copy(hero.transform.position).setY(1));
 */
export function lead(
  sim: AnySimulation,
  entity: Subject,
  point: Vector3Like,
  options: LeadOptions = {},
): Lead {
  const character = checkCharacter('lead', sim, entity);
  checkOptionNames('lead()', options, ['arm']);
  const { arm = 'right' } = options;
  findArm(character, arm, OPTION);
  const app = sim.use(leading);
  const held = createLead(app, character, checkVector('The point to lead by', point), arm);
  app.world.removeComponent(character, 'lead');
  app.world.addComponent(character, 'lead', held);
  return held;
}
