import { isKeyed } from '../../animation/clip/clip-source.js';
import type { Body } from '../body/normalize-model.js';
import type { Job } from '../read/read-model.js';
import { nameTakes } from './clip-names.js';
import { Rebinder } from './rebind.js';
import { nodesMovedBy, splitTrackName, type Take } from './take.js';

/** A body that lacks no more than this many humanoid bones is probably a humanoid. */
const FEW_BONES = 7;

/** A take that the character will have, and the body that it is still bound to. */
export interface Entry {
  take: Take;
  file: string;
  /** Set if it must be retargeted from this body. */
  foreign?: Body;
}

/** A file of clips, and the name that its clip should have, if the user gave one. */
export interface ClipFile {
  body: Body;
  name: string | undefined;
}

/** The first few of some names, for a message. */
export const some = (names: Iterable<string>): string => {
  const all = [...new Set(names)];
  return all.slice(0, 4).join(', ') + (all.length > 4 ? ` and ${all.length - 4} more` : '');
};

const missingJoints = ({ unbound }: Take): Set<string> =>
  new Set(unbound.map(({ name }) => splitTrackName(name)[0]));

function otherSkeleton(file: string, take: Take, target: Body, source?: Body): Error {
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

function warnOfMissingJoints(file: string, takes: Take[], job: Job): void {
  const moves = (track: Take['unbound'][number]): boolean =>
    !isKeyed(track) ||
    track.values.some((value, at) => Math.abs(value - track.values[at % track.getValueSize()]) > 1e-4);
  const missing = takes.flatMap((take) => [
    ...missingJoints({ ...take, unbound: take.unbound.filter(moves) }),
  ]);
  if (missing.length > 0)
    job.warn(`${file} animates ${some(missing)}, which the character lacks. Those tracks are left out.`);
}

function pickNamed({ body, name }: ClipFile, job: Job): Take[] {
  const { takes, model } = body;
  if (name === undefined || takes.length === 1) return takes;
  const namesake = takes.find((take) => take.name.toLowerCase() === name.toLowerCase());
  if (!namesake) {
    job.warn(
      `${model.name} has ${takes.length} clips, and the first is used as "${name}". To get them all, give "clips" as a list.`,
    );
  }
  return [namesake ?? takes[0]];
}

function fromFile(file: ClipFile, target: Body, job: Job): Entry[] {
  const { body } = file;
  const { name } = body.model;
  if (body.takes.length === 0)
    throw new Error(`${name} has no clips. Export it with its animation, or leave it out of "clips".`);
  const takes = pickNamed(file, job);
  const rebinder = new Rebinder(body, target);
  if (body.bones && target.bones && !rebinder.isSameHumanoid(body.bones, target.bones)) {
    return takes.map((take) => ({ take, file: name, foreign: body }));
  }
  const rebound = takes.map((take) => rebinder.rebind(take));
  const misfit = rebound.find((take) => nodesMovedBy([take]).size < missingJoints(take).size);
  if (misfit && !(body.bones && target.bones)) throw otherSkeleton(name, misfit, target, body);
  warnOfMissingJoints(name, rebound, job);
  return rebound.map((take) => ({ take, file: name }));
}

/** All the takes of a character and of its clip files, each with a name of its own. */
export function gatherTakes(target: Body, files: ClipFile[], job: Job): Entry[] {
  const { takes, model } = target;
  const misfit = takes.find((take) => take.channels.length === 0);
  if (misfit) throw otherSkeleton(model.name, misfit, target);
  warnOfMissingJoints(model.name, takes, job);

  const taken = new Set<string>();
  nameTakes(takes, model.file, taken);
  const entries = new Map<string, Entry>(takes.map((take) => [take.name, { take, file: model.name }]));
  for (const file of files) {
    const more = fromFile(file, target, job);
    if (file.name === undefined)
      nameTakes(
        more.map(({ take }) => take),
        file.body.model.file,
        taken,
      );
    else more[0].take.name = file.name;
    for (const entry of more) entries.set(entry.take.name, entry);
  }
  return [...entries.values()];
}
