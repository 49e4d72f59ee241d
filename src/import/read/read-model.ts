import { Group, type Object3D } from 'three';
import type { ClipSource } from '../../animation/clip/clip-source.js';
import { printable } from '../../common/printable.js';
import type { CharacterSource, ClipSources, LoadCharacterOptions } from '../options.js';
import type { Progress } from '../progress.js';
import { copyModel } from './copy-model.js';
import { detectFormat } from './detect-format.js';
import { hasVrm } from './has-vrm.js';
import type { FileFormat, LoadedModel, Model, ParseContext, Parsed } from './model.js';
import { fileNameOf, readSource, type FileSource } from './read-source.js';

/** What all the steps of one load share. */
export interface Job {
  options: LoadCharacterOptions;
  progress: Progress;
  warn(message: string): void;
  skipsTextures?: boolean;
}

type Parser = (bytes: ArrayBuffer, context: ParseContext) => Promise<Parsed> | Parsed;

const PARSERS: Record<FileFormat, () => Promise<Parser>> = {
  glTF: async () => (await import('../formats/gltf.js')).parseGltf,
  FBX: async () => (await import('../formats/fbx.js')).parseFbx,
  BVH: async () => (await import('../formats/bvh.js')).parseBvh,
};

function asLoaded(source: CharacterSource | ClipSource): LoadedModel | undefined {
  const given = source as Partial<LoadedModel & Object3D & ClipSource> | null;
  if (given?.scene?.isObject3D) return source as LoadedModel;
  if (given?.isObject3D) return { scene: source as Object3D };
  return given?.tracks ? { scene: new Group(), animations: [source as ClipSource] } : undefined;
}

async function readLoaded(loaded: LoadedModel): Promise<Parsed> {
  const copy = copyModel(loaded);
  if (!hasVrm(loaded)) return copy;
  const { declaredByVrm } = await import('../formats/vrm.js');
  return { ...copy, ...(await declaredByVrm(loaded, true, copy.scene)) };
}

async function readFile(source: FileSource, name: string, job: Job): Promise<Parsed & Pick<Model, 'format'>> {
  const onRead = job.progress.addFile();
  const { bytes, base } = await readSource(source, { signal: job.progress.signal, onRead });
  onRead(1);
  const format = detectFormat(bytes);
  const custom = await job.options.loader?.({ name, format, bytes, url: base });
  if (custom) {
    const loaded = asLoaded(custom);
    if (!loaded)
      throw new TypeError('the "loader" option gave no scene. Return { scene, animations }, or nothing.');
    return { ...(await readLoaded(loaded)), format };
  }
  if (!format) throw new Error((await import('./explain-unknown.js')).explainUnknown(bytes));
  const [parse, { contextFor }] = await Promise.all([PARSERS[format](), import('./parse-context.js')]);
  await job.progress.pause();
  try {
    return { ...(await parse(bytes, contextFor(name, base, job))), format };
  } catch (error) {
    // Our own errors end with their remedy. Anything else is a loader tripping over the content.
    const message = error instanceof Error ? error.message : String(error);
    if (message.endsWith('.') && !message.startsWith('THREE.')) throw error;
    throw new Error(`it is damaged ${format} (${message}). Export it again.`, { cause: error });
  }
}

function checkTransforms(scene: Object3D): void {
  scene.traverse(({ name, position, quaternion, scale }) => {
    if (Number.isFinite(position.lengthSq() + quaternion.lengthSq() + scale.lengthSq())) return;
    throw new RangeError(
      `its node "${name}" has a transform that is no number. Mend that node, and export it again.`,
    );
  });
}

/** Reads any source into a scene of our own. `fallback` is what to call one that has no name. */
export async function readModel(
  source: CharacterSource | ClipSource,
  job: Job,
  { given, fallback }: { given?: string; fallback: string },
): Promise<Model> {
  const loaded = asLoaded(source);
  const file = loaded ? undefined : fileNameOf(source as FileSource);
  const name = printable(given ?? file ?? (loaded?.scene.name || fallback));
  try {
    const parsed = await (loaded ? readLoaded(loaded) : readFile(source as FileSource, name, job));
    checkTransforms(parsed.scene);
    return { ...parsed, name, file };
  } catch (error) {
    throw new Error(`${name} could not be loaded: ${(error as Error).message}`, { cause: error });
  }
}

/** A file of clips, and the name that its clip should have, if the user gave one. */
export interface ClipModel {
  model: Model;
  name: string | undefined;
}

export function readClipModels(sources: ClipSources, job: Job): Promise<ClipModel[]> {
  // A clip's file may hold a skin too, whose textures are of no interest.
  const clipJob = { ...job, skipsTextures: true };
  return Promise.all(
    Object.entries(sources).map(async ([key, source]) => {
      const name = Array.isArray(sources) ? undefined : key;
      const fallback = `clips[${JSON.stringify(name ?? Number(key))}]`;
      return { model: await readModel(source, clipJob, { fallback }), name };
    }),
  );
}
