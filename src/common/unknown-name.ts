import { printable } from './printable.js';

const MOST_NAMES_LISTED = 24;

function editDistance(from: string, to: string): number {
  let above = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let row = 1; row <= from.length; row++) {
    const current = [row];
    for (let column = 1; column <= to.length; column++) {
      const swap = above[column - 1] + (from[row - 1] === to[column - 1] ? 0 : 1);
      current[column] = Math.min(swap, above[column] + 1, current[column - 1] + 1);
    }
    above = current;
  }
  return above[to.length];
}

/** Undefined if none is near, since a wild guess misleads. */
function nearestName(name: string, known: readonly string[]): string | undefined {
  const wanted = name.toLowerCase();
  const distances = known.map((candidate) => {
    const lower = candidate.toLowerCase();
    const edits = editDistance(wanted, lower);
    // "Walk" is nearer to "Walk_Loop" than to "Roll", though it takes more edits.
    if (lower.includes(wanted)) return edits / 10;
    const isNear = wanted.includes(lower) || edits <= Math.max(wanted.length, lower.length) / 2;
    return isNear ? edits : Infinity;
  });
  const least = Math.min(...distances);
  return least < Infinity ? known[distances.indexOf(least)] : undefined;
}

/** Reads: `hero.glb has no clip "Rol". Did you mean "Roll"? It has: Idle, Walk, Run, Roll.` */
export function unknownName(owner: string, kind: string, name: unknown, known: Iterable<string>): string {
  const names = [...known].filter((candidate) => candidate !== '');
  const fault = `${owner} has no ${kind} "${String(name)}".`;
  if (names.length === 0) return printable(`${fault} It has none at all.`);
  const unlisted = names.length - MOST_NAMES_LISTED;
  const list = names.slice(0, MOST_NAMES_LISTED).join(', ') + (unlisted > 0 ? ` and ${unlisted} more` : '');
  const nearest = nearestName(String(name), names);
  return printable(`${fault}${nearest ? ` Did you mean "${nearest}"?` : ''} It has: ${list}.`);
}

/** Refuses a misspelt option, which would otherwise be ignored in silence. */
export function checkOptionNames(owner: string, options: object, known: readonly string[]): void {
  for (const name in options) {
    if (!known.includes(name)) throw new TypeError(unknownName(owner, 'option', name, known));
  }
}
