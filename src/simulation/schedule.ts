import type { ControllerWorld } from '../character/index.js';
import type { World } from 'miniplex';
import type { Entity } from './components.js';
import type { EventQueue } from './events.js';
import type { Queries } from './queries.js';
import { bindComponents } from './systems/bind-components.js';
import { presentCharacters } from './systems/present-characters.js';
import { presentFollowers } from './systems/present-followers.js';
import { trackBodies } from './systems/track-bodies.js';
import type { Stage, UserSystems } from './user-systems.js';

/** What systems work on. */
export interface Context {
  readonly world: World<Entity>;
  readonly queries: Queries;
  readonly controllers: ControllerWorld;
  readonly events: EventQueue;
  readonly userSystems: UserSystems;
  /** Of the frame being presented: how far it is from the tick before last (0) to the last (1). */
  alpha: number;
}

/** `dt` is the length of the tick, or of the frame, in seconds. */
export type System = (context: Context, dt: number) => void;

function stage(name: Stage): System {
  return ({ userSystems }, dt) => userSystems.run(name, dt);
}

/** A tick is this list, Rapier's step, and the next list. */
export const BEFORE_PHYSICS: readonly System[] = [
  ({ controllers }) => controllers.beginTick(),
  stage('control'),
  bindComponents,
  stage('animation'),
  stage('rootMotion'),
  ({ controllers }, dt) => controllers.move(dt),
  stage('beforePhysics'),
];

export const AFTER_PHYSICS: readonly System[] = [
  ({ controllers }, dt) => controllers.solve(dt),
  stage('afterPhysics'),
  trackBodies,
  ({ events }) => events.deliver(),
];

/** A frame only presents. No tick reads what it makes. */
export const FRAME: readonly System[] = [presentCharacters, presentFollowers, stage('frame')];
