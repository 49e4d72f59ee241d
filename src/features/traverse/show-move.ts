import { isSameSaved, loadFields, saveFields, type SavedFields } from '../../core/index.js';
import type { Move, MoveState } from './move.js';

/** What each state was drawn from on the last tick. */
const lastShown = /* @__PURE__ */ new WeakMap<MoveState, SavedFields>();

const previousOf = (name: string): string => `previous${name[0].toUpperCase()}${name.slice(1)}`;

/** The server chooses a remote character's moves. This fills in the parts of their state that it does not send. */
export function showMove(move: Move | undefined, state: MoveState, dt: number): void {
  if (!move) return;
  const { drawnFrom = [] } = move;
  const last = lastShown.get(state);
  state.age += dt;
  if (isSameSaved(saveFields(state, drawnFrom), last)) move.coast?.(state);
  const shown = saveFields(state, drawnFrom);
  lastShown.set(state, shown);
  for (const name of drawnFrom) {
    // A stride that has begun again did not go back to its start.
    const hasWrapped = name === 'progress' && (last?.[name] as number) > (shown[name] as number);
    const before = last && !hasWrapped ? last[name] : shown[name];
    if (previousOf(name) in state) loadFields(state, { before: previousOf(name) }, { before });
  }
}
