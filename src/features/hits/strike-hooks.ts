import { Vector3 } from 'three';
import type { App, Character, EventHooks } from '../../core/index.js';
import type { Strike, StrikeBlocked } from './events.js';
import { HitShape, type HitPlan } from './hit-shape.js';

type SavedStrike = { by: string; clip: string; at: number[]; target?: number | null; limb?: string | null };

/** A client has only the name of the server's shape. */
const NO_PLAN: HitPlan = {
  joint: '',
  from: [],
  to: [],
  radius: 0,
  window: '',
  clips: null,
  everyLimb: false,
};

/** How a strike reaches a client, which finds its own copies of what was struck. */
export function strikeHooks<Details extends StrikeBlocked>(app: App): EventHooks<Details> {
  return {
    save(details, refs): SavedStrike {
      const { shape, clip, point, normal, velocity, target, limb } = details as StrikeBlocked &
        Partial<Strike>;
      const blow = { by: shape.name, clip: clip.name, at: [...point, ...normal, ...velocity] };
      return 'target' in details ? { ...blow, target: refs.entity(target), limb: limb?.name ?? null } : blow;
    },
    load(fields, refs) {
      const saved = fields as SavedStrike;
      const attacker = refs.owner as Character;
      const [point, normal, velocity] = [0, 3, 6].map((at) => new Vector3().fromArray(saved.at, at));
      const target = refs.entity(saved.target ?? null);
      const limb = target?.ragdoll?.limbs.find(({ name }) => name === saved.limb);
      const collider =
        limb?.collider ??
        target?.controller?.collider ??
        target?.follow?.body.collider(0) ??
        app.sim.physics.projectPoint(point, true)?.collider;
      if (!collider || !attacker.animator?.clips.has(saved.clip)) return undefined;
      const shape =
        attacker.hitShapes?.find(({ name }) => name === saved.by) ??
        new HitShape(app, attacker, saved.by, NO_PLAN);
      const blow = {
        shape,
        clip: attacker.animator.clips.get(saved.clip),
        collider,
        point,
        normal,
        velocity,
      };
      return ('target' in saved ? { ...blow, target, limb } : blow) as Details;
    },
  };
}
