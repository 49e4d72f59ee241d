// Loaded only for a character that is given files of clips.
import { isBone } from '../../common/is-bone.js';
import { normalizeModel, type Body, type BodyOptions } from '../body/normalize-model.js';
import type { LoadCharacterOptions } from '../options.js';
import type { Job, ClipModel } from '../read/read-model.js';
import { nodesOf } from '../read/copy-model.js';
import type { Model } from '../read/model.js';
import { nameTakes } from './clip-names.js';
import { missingJoints, otherSkeleton, warnOfMissingJoints, type Entry } from './gather.js';
import { Rebinder } from './rebind.js';
import { nodeFinder, nodesMovedBy, type Take } from './take.js';

/** A `ClipModel` once it is normalised. */
interface ClipFile {
  body: Body;
  name: string | undefined;
}

/** What the user said of the character's file also holds for a file of clips from the same rig. */
function optionsForClips(
  model: Model,
  character: Body,
  { up, facing, humanoid, trim }: LoadCharacterOptions,
): BodyOptions {
  const find = nodeFinder(model.scene);
  const { bones } = character;
  const telling = bones ? [bones.hips.name, bones.leftLowerLeg.name, bones.leftLowerArm.name] : [];
  const isKin = [...telling, ...Object.values(humanoid || {})].every(find);
  if (!isKin) return { trim };
  // An animal's clips must be read as its model was, though they come with no skin to go by.
  const joints = nodesOf(character.model.scene).filter(isBone);
  const isSameAnimal = !bones && 2 * joints.filter(({ name }) => find(name)).length > joints.length;
  const kind = { humanoid: isSameAnimal ? (false as const) : humanoid, trim };
  if (model.format !== character.model.format) return kind;
  return { ...kind, up, facing, kin: { up: character.up, facing: character.facing } };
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
    return takes.map((take) => ({
      take,
      file: name,
      foreign: take.face && take.channels.length === 0 ? undefined : body,
    }));
  }
  const rebound = takes.map((take) => rebinder.rebind(take));
  const misfit = rebound.find((take) => nodesMovedBy([take]).size < missingJoints(take).size);
  if (misfit && !(body.bones && target.bones)) throw otherSkeleton(name, misfit, target, body);
  warnOfMissingJoints(name, rebound, job);
  return rebound.map((take) => ({ take, file: name }));
}

export async function readClipFile({ model, name }: ClipModel, target: Body, job: Job): Promise<ClipFile> {
  return {
    body: await normalizeModel(model, optionsForClips(model, target, job.options), job.progress),
    name,
  };
}

/** The takes of a file, for `target`. Those that the user did not name get names that are not `taken`. */
export function entriesOfFile({ body, name }: ClipFile, target: Body, taken: Set<string>, job: Job): Entry[] {
  const entries = fromFile({ body, name }, target, job);
  const takes = entries.map(({ take }) => take);
  if (name === undefined) nameTakes(takes, body.model.file, taken);
  else takes[0].name = name;
  return entries;
}
