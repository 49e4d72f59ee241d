import { isKeyed } from '../../animation/clip/clip-source.js';
import type { Body } from '../body/normalize-model.js';
import type { Job } from '../read/read-model.js';
import { nameTakes } from './clip-names.js';
import { splitTrackName, type Take } from './take.js';

/** A body that lacks no more than this many humanoid bones is probably a humanoid. */
const FEW_BONES = 7;

/** A take that the character will have, and the body that it is still bound to. */
export interface Entry {
  take: Take;
  file: string;
  /** Set if it must be retargeted from this body. */
  foreign?: Body;
}

/** The first few of some names, for a message. */
export const some = (names: Iterable<string>): string => {
  const all = [...new Set(names)];
  return all.slice(0, 4).join(', ') + (all.length > 4 ? ` and ${all.length - 4} more` : '');
};

export const missingJoints = ({ unbound }: Take): Set<string> =>
  new Set(unbound.map(({ name }) => splitTrackName(name)[0]));

export function otherSkeleton(file: string, take: Take, target: Body, source?: Body): Error {
  let remedy = 'Give clips that were made for it.';
  if (source?.bones && target.missing.length > 0 && target.missing.length <= FEW_BONES) {
    remedy = `To retarget them, give the joints of ${some(target.missing)} in the "humanoid" option.`;
  } else if (source?.bones ?? target.bones)
    remedy = `Only clips between two humanoids can be retargeted. ${remedy}`;
  return new Error(
    `${file}, clip "${take.originalName}": it is for another skeleton. It moves ${some(missingJoints(take))}, ` +
      `which ${target.model.name} lacks. ${remedy}`,
  );
}

export function warnOfMissingJoints(file: string, takes: Take[], job: Job): void {
  const moves = (track: Take['unbound'][number]): boolean =>
    !isKeyed(track) ||
    track.values.some((value, at) => Math.abs(value - track.values[at % track.getValueSize()]) > 1e-4);
  const missing = takes.flatMap((take) => [
    ...missingJoints({ ...take, unbound: take.unbound.filter(moves) }),
  ]);
  if (missing.length > 0)
    job.warn(`${file} animates ${some(missing)}, which the character lacks. Those tracks are left out.`);
}

/** The takes of a character's own file, each with a name of its own, which is added to `taken`. */
export function ownEntries(target: Body, taken: Set<string>, job: Job): Entry[] {
  const { takes, model } = target;
  const misfit = takes.find((take) => take.channels.length === 0 && !take.face);
  if (misfit) throw otherSkeleton(model.name, misfit, target);
  warnOfMissingJoints(model.name, takes, job);
  nameTakes(takes, model.file, taken);
  return takes.map((take) => ({ take, file: model.name }));
}
