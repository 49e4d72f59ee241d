import type { Warp } from './move.js';

/** The warps, mantles and vaults that are under way in one simulation. */
export class Moves {
  /** Oldest first. The list is replaced, never changed, so that a move can begin or end while they run. */
  underWay: readonly Warp[] = [];

  /** Returns its remover. */
  add(move: Warp): () => void {
    this.underWay = [...this.underWay, move];
    return () => void (this.underWay = this.underWay.filter((other) => other !== move));
  }

  of(entity: object): Warp | undefined {
    return this.underWay.find((move) => move.entity === entity);
  }
}

const ofSimulation = /* @__PURE__ */ new WeakMap<object, Moves>();

export function movesOf(sim: object): Moves {
  if (!ofSimulation.has(sim)) ofSimulation.set(sim, new Moves());
  return ofSimulation.get(sim)!;
}
