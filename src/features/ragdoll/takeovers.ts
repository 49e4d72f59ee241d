import { PRIORITY, type Takeover } from '../../core/index.js';

const whyUnpredictable =
  'is down or getting up, which takes all of Rapier to simulate. Wait until ragdoll.state is "standing", or use whole snapshots.';

export const FALLEN: Takeover = {
  name: 'ragdoll',
  priority: PRIORITY.ragdoll,
  carries: true,
  ignoresControl: true,
  looksGrounded: true,
  whyUnpredictable,
};

/** Its clip moves the character. It is below a warp, so that a game can warp a roll out of a get-up. */
export const GETTING_UP: Takeover = {
  name: 'getUp',
  priority: (PRIORITY.warp + PRIORITY.mode) / 2,
  ignoresControl: true,
  whyUnpredictable,
};

export const STAGGERING: Takeover = {
  name: 'stagger',
  priority: (PRIORITY.warp + PRIORITY.mode) / 2,
  ignoresControl: true,
  holdsPath: true,
  looksGrounded: true,
  whyUnpredictable:
    'is staggering, which its ragdoll decides. Wait until ragdoll.staggering is false, or use whole snapshots.',
};
