import type { World } from 'miniplex';
import type { Animator } from '../animation/playback/animator.js';
import type { ControllerWorld } from '../character/index.js';
import type { CharacterView } from '../view/character-view.js';
import type { Presenter } from '../view/presenter.js';
import type { Entity } from './components.js';
import type { EventQueue } from './events.js';
import type { Ids } from './ids.js';
import type { Moves } from './moves/moves.js';
import type { Queries } from './queries.js';
import type { JointEdits } from './snapshot/joint-edits.js';
import { advanceAnimators } from './systems/advance-animators.js';
import { bindComponents } from './systems/bind-components.js';
import { driveRagdolls, joinRagdolls } from './systems/drive-ragdolls.js';
import { feedParameters } from './systems/feed-parameters.js';
import { feedRootMotion } from './systems/feed-root-motion.js';
import { holdFallenStill } from './systems/hold-fallen-still.js';
import { poseInDetail, poseViews } from './systems/pose-views.js';
import { presentCharacters } from './systems/present-characters.js';
import { presentFollowers } from './systems/present-followers.js';
import { queueAnimatorEvents } from './systems/queue-animator-events.js';
import { trackBodies } from './systems/track-bodies.js';
import { trackRagdolls } from './systems/track-ragdolls.js';
import type { Stage, UserSystems } from './user-systems.js';

/** What systems work on. */
export interface Context {
  readonly world: World<Entity>;
  readonly queries: Queries;
  readonly controllers: ControllerWorld;
  readonly events: EventQueue;
  readonly userSystems: UserSystems;
  readonly ids: Ids;
  readonly moves: Moves;
  readonly jointEdits: JointEdits;
  /** The model made for each character's animator. */
  readonly views: WeakMap<Animator, CharacterView>;
  /** The views whose entities are in the world. */
  readonly presenter: Presenter;
  /** Of the frame being presented: how far it is from the tick before last (0) to the last (1). */
  alpha: number;
}

/** `dt` is the length of the tick, or of the frame, in seconds. */
export type System = (context: Context, dt: number) => void;

/** Systems by name, in the order in which they run. */
export type Schedule = Readonly<Record<string, System>>;

/** The user's systems, and then the moves that were under way before those ran. */
function stage(name: Stage): System {
  return ({ userSystems, moves: { underWay } }, dt) => {
    userSystems.run(name, dt);
    for (let index = 0; index < underWay.length; index++) underWay[index].run(name);
  };
}

/** A tick is this list, Rapier's step, and the next list. */
export const BEFORE_PHYSICS: Schedule = {
  settleJoints: ({ jointEdits }) => jointEdits.settle(),
  beginTick: ({ controllers }) => controllers.beginTick(),
  'stage: control': stage('control'),
  bindComponents,
  feedParameters,
  holdFallenStill,
  'stage: animation': stage('animation'),
  advanceAnimators,
  feedRootMotion,
  'stage: rootMotion': stage('rootMotion'),
  applyMovement: ({ controllers }, dt) => controllers.move(dt),
  driveRagdolls,
  'stage: beforePhysics': stage('beforePhysics'),
  joinRagdolls,
  // After the user's systems, any of which may reset the forces on a body.
  pressGround: ({ controllers }) => controllers.pressGround(),
  noteJoints: ({ jointEdits }) => jointEdits.forget(),
};

export const AFTER_PHYSICS: Schedule = {
  solveCapsules: ({ controllers }, dt) => controllers.solve(dt),
  trackRagdolls,
  'stage: afterPhysics': stage('afterPhysics'),
  trackBodies,
  queueAnimatorEvents,
  deliverEvents: ({ events }) => events.deliver(),
};

/** A frame only presents. No tick reads what it makes. */
export const FRAME: Schedule = {
  beginFrame: ({ presenter, alpha }, seconds) => presenter.beginFrame(alpha, seconds),
  presentCharacters,
  presentFollowers,
  poseViews,
  'stage: frame': stage('frame'),
  poseInDetail,
};
