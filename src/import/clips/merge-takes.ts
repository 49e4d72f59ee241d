import type { Object3D } from 'three';
import { isBone } from '../../common/is-bone.js';
import { lineOf } from '../body/humanoid.js';
import { originalName } from '../body/names.js';
import { nodesOf } from '../read/copy-model.js';
import { nodesMovedBy, type Take } from './take.js';

/** Fewer takes of one bone each may be meant that way, as a jaw's and an eyelid's are. */
const FEWEST_PIECES = 6;

/** The bone that a take moves, if it moves only one, with its pivots. */
function onlyBoneOf(take: Take): Object3D | undefined {
  const nodes = [...nodesMovedBy([take])].sort((a, b) => lineOf(a).length - lineOf(b).length);
  const isOneJoint = nodes.slice(0, -1).every((node) => node.name.includes('$AssimpFbx$'));
  const node = nodes.at(-1);
  return node && isOneJoint && nodesOf(node).some(isBone) ? node : undefined;
}

/** What the pieces' names share, less a number or a bone's name that tells them apart. */
function sharedName(pieces: Take[]): string {
  let shared = pieces[0].name;
  for (const { name } of pieces) while (!name.startsWith(shared)) shared = shared.slice(0, -1);
  const namesBone = originalName(onlyBoneOf(pieces[0])!).startsWith(shared);
  return namesBone ? '' : shared.replace(/[\s._|-]+\d*$/, '');
}

function joinTakes(pieces: Take[]): Take {
  const name = sharedName(pieces);
  return {
    ...pieces[0],
    name,
    originalName: name,
    duration: Math.max(...pieces.map(({ duration }) => duration)),
    channels: pieces.flatMap(({ channels }) => channels),
    unbound: pieces.flatMap(({ unbound }) => unbound),
  };
}

/** Some converters write a clip for each bone. A run of those is one clip, until a track comes round again. */
export function mergeBoneTakes(takes: readonly Take[]): Take[] {
  const runs: Take[][] = [];
  let open: Take[] | undefined;
  for (const take of takes) {
    const isPiece = onlyBoneOf(take) !== undefined;
    const repeats = ({ channels }: Take): boolean =>
      channels.some((old) => take.channels.some(({ node, path }) => node === old.node && path === old.path));
    if (isPiece && open && !open.some(repeats)) open.push(take);
    else {
      runs.push([take]);
      open = isPiece ? runs.at(-1) : undefined;
    }
  }
  return runs.flatMap((run) => (run.length >= FEWEST_PIECES ? joinTakes(run) : run));
}
