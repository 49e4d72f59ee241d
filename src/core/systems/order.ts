import { followGainedRoles } from '../gained-roles.js';
import { GAME_SYSTEMS, type BuiltInSystems } from '../schedule.js';
import { advanceAnimators } from './advance-animators.js';
import { bindComponents } from './bind-components.js';
import { feedParameters } from './feed-parameters.js';
import { feedRootMotion } from './feed-root-motion.js';
import { applyMovement, beginTick, solveCapsules } from './move-capsules.js';
import { beginFrame, poseInDetail, poseViews } from './pose-views.js';
import { presentCharacters } from './present-characters.js';
import { presentFollowers } from './present-followers.js';
import { queueAnimatorEvents } from './queue-animator-events.js';
import { trackBodies } from './track-bodies.js';

/** The order of a tick and of a frame. Rapier steps between `beforePhysics` and `afterPhysics`. */
export const BUILT_IN_SYSTEMS: BuiltInSystems = {
  control: [{ name: 'beginTick', predicted: true, run: beginTick }, GAME_SYSTEMS],
  animation: [
    { name: 'bindComponents', predicted: true, run: bindComponents },
    { name: 'followGainedRoles', run: followGainedRoles },
    { name: 'feedParameters', predicted: true, run: feedParameters },
    GAME_SYSTEMS,
  ],
  rootMotion: [
    { name: 'advanceAnimators', predicted: true, run: advanceAnimators },
    { name: 'feedRootMotion', predicted: true, run: feedRootMotion },
    GAME_SYSTEMS,
  ],
  beforePhysics: [
    { name: 'applyMovement', predicted: true, run: applyMovement },
    GAME_SYSTEMS,
    // After the game's systems, any of which may reset the forces on a body.
    { name: 'pressGround', run: ({ controllers }) => controllers.pressGround() },
  ],
  afterPhysics: [
    { name: 'solveCapsules', predicted: true, run: solveCapsules },
    GAME_SYSTEMS,
    { name: 'trackBodies', run: trackBodies },
    { name: 'queueAnimatorEvents', predicted: true, run: queueAnimatorEvents },
    { name: 'deliverEvents', predicted: true, run: ({ events }) => events.deliver() },
  ],
  // A frame only presents. No tick reads what it makes.
  frame: [
    { name: 'beginFrame', run: beginFrame },
    { name: 'presentCharacters', run: presentCharacters },
    { name: 'presentFollowers', run: presentFollowers },
    { name: 'poseViews', run: poseViews },
    GAME_SYSTEMS,
    { name: 'poseInDetail', run: poseInDetail },
  ],
};
