import type { Character } from '../components.js';
import { LedgeWarp } from '../moves/ledges/ledge-warp.js';
import type { LinkLoader, LinkSaver } from '../moves/links.js';
import type { Warp } from '../moves/move.js';
import { TargetWarp } from '../moves/warp.js';
import type { SavedMove } from './format.js';
import type { Host } from './host.js';
import type { Lookup, Page } from './roster.js';

const NO_LINKS: LinkSaver = { target: () => null, collider: () => 0 };

export function saveMove(move: Warp, id: number, links: LinkSaver, page: Page): SavedMove {
  page.keep('move', id, move);
  return { action: move.action.serial, ...move.save(links) };
}

/** Call once the animator is loaded, and any other move of this character is abandoned. */
export function loadMove(
  { sim }: Host,
  entity: Character,
  id: number,
  saved: SavedMove,
  links: LinkLoader,
  lookup: Lookup,
): void {
  const action = entity.animator.findAction(saved.action)!;
  let move = lookup.find<Warp>('move', id);
  if (move?.action !== action || JSON.stringify(move.save(NO_LINKS).plan) !== JSON.stringify(saved.plan))
    move = (saved.kind === 'warp' ? TargetWarp : LedgeWarp).fromPlan(sim, entity, action, saved.plan);
  move.resume(saved.progress, links);
}
