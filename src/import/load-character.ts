import type { CharacterAsset } from './character-asset.js';
import { checkOptions, type CharacterSource, type LoadCharacterOptions } from './options.js';
import { readClipModels, readModel, type Job } from './read/read-model.js';
import { reportWarnings, runJob } from './run-job.js';

async function load(source: CharacterSource, job: Job, warnings: string[]): Promise<CharacterAsset> {
  const { options } = job;
  const [model, others, { buildCharacter }] = await Promise.all([
    readModel(source, job, { given: options.name, fallback: 'The character' }),
    readClipModels(options.clips ?? [], job),
    // Nothing needs it until the file has come, so it downloads beside the file.
    import('./build-character.js'),
  ]);
  return buildCharacter(model, others, job, warnings);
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
  const warnings: string[] = [];
  const asset = await runJob(options, warnings, (job) => load(source, job, warnings));
  reportWarnings(options, warnings);
  return asset;
}
