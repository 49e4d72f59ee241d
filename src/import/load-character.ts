import { printable, printableError } from '../common/printable.js';
import { assemble } from './assemble.js';
import { normalizeModel, type Body, type BodyOptions } from './body/normalize-model.js';
import type { CharacterAsset } from './character-asset.js';
import { gatherTakes, type ClipFile } from './clips/gather.js';
import { nodeFinder } from './clips/take.js';
import { checkOptions, type CharacterSource, type LoadCharacterOptions } from './options.js';
import { Progress } from './progress.js';
import type { Model } from './read/model.js';
import { readModel, type Job } from './read/read-model.js';

/** What the user said of the character's file also holds for a file of clips from the same rig. */
function optionsForClips(
  model: Model,
  character: Body,
  { up, facing, humanoid, trim }: LoadCharacterOptions,
): BodyOptions {
  const find = nodeFinder(model.scene);
  const { bones } = character;
  const telling = bones ? [bones.hips.name, bones.leftFoot.name, bones.leftLowerArm.name] : [];
  const isKin = [...telling, ...Object.values(humanoid || {})].every(find);
  if (!isKin) return { trim };
  return model.format === character.model.format ? { up, facing, humanoid, trim } : { humanoid, trim };
}

async function load(source: CharacterSource, job: Job, warnings: string[]): Promise<CharacterAsset> {
  const { options, progress } = job;
  const listed = Object.entries(options.clips ?? []) as [string, CharacterSource][];
  const nameOf = (key: string): string | undefined => (Array.isArray(options.clips) ? undefined : key);
  // A clip's file may hold a skin too, whose textures are of no interest.
  const clipJob = { ...job, skipsTextures: true };
  const [model, ...others] = await Promise.all([
    readModel(source, job, { given: options.name, fallback: 'The character' }),
    ...listed.map(([key, clips]) =>
      readModel(clips, clipJob, { fallback: `clips[${JSON.stringify(nameOf(key) ?? Number(key))}]` }),
    ),
  ]);
  await progress.prepared(0);

  const body = normalizeModel(model, options);
  for (const doubt of body.doubts) job.warn(doubt);
  const files: ClipFile[] = [];
  for (const [index, other] of others.entries()) {
    files.push({
      body: normalizeModel(other, optionsForClips(other, body, options)),
      name: nameOf(listed[index][0]),
    });
    await progress.prepared(0);
  }
  return assemble(body, gatherTakes(body, files, job), job, warnings);
}

/**
 * Loads a character from glTF, GLB, VRM, FBX or BVH, works out its size, facing and bones, and prepares its
 * clips. Clips that were made for another humanoid are retargeted. What is given is not modified.
 *
 * @example
 * const hero = await loadCharacter('X Bot.fbx', { clips: ['Idle.fbx', 'Walking.fbx', 'Running.fbx'] });
 * const avatar = await loadCharacter('avatar.vrm', { borrow: await loadMannequin() });
 */
export async function loadCharacter(
  source: CharacterSource,
  options: LoadCharacterOptions = {},
): Promise<CharacterAsset> {
  checkOptions(options);
  const progress = new Progress(options.onProgress, options.signal);
  const warnings: string[] = [];
  const warn = (text: string): void => {
    const message = printable(text);
    if (!warnings.includes(message)) warnings.push(message);
  };
  const asset = await progress
    .watch(() => load(source, { options, progress, warn }, warnings))
    .catch((error: unknown) => {
      throw printableError(error);
    });
  for (const message of warnings) (options.onWarning ?? console.warn)(message);
  return asset;
}
