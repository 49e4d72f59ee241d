import { access, constants, readdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join, parse, resolve } from 'node:path';
import type { CharacterAsset } from '../index.js';
import {
  buildMotionDatabase,
  type BuildMotionDatabaseOptions,
  type MotionDatabase,
} from '../matching/index.js';
import { printable } from './print.js';
import { progressBar, type Terminal } from './progress-bar.js';

const TAKE = /\.(bvh|fbx|glb|gltf|vrma)$/i;

export interface BakeRequest {
  /** Files and folders. */
  takes: string[];
  out: string | undefined;
  options: BuildMotionDatabaseOptions;
}

type BakeReport = { file: string; bytes: number } & Pick<
  MotionDatabase,
  'coverage' | 'takes' | 'leftOut' | 'warnings'
>;

/** A folder stands for the takes in it, in an order that is the same on every system. */
async function listTakes(path: string): Promise<string[]> {
  if (!(await stat(path).catch(() => undefined))?.isDirectory()) return [path];
  const names = (await readdir(path)).filter((name) => TAKE.test(name)).sort();
  if (names.length === 0)
    throw new Error(`The folder ${path} has no BVH, FBX, glTF or VRMA file. Name one that has.`);
  return names.map((name) => join(path, name));
}

/** Building takes a while, so a file that cannot be written is refused first. */
async function checkTarget(file: string): Promise<void> {
  // A shell makes "-o takes/*.bvh" into the first take, which must not be lost.
  if (TAKE.test(file) || /\.vrm$/i.test(file))
    throw new Error(
      `--out is ${file}, which is the name of a model or a take. Give one that ends in .motion.`,
    );
  if ((await stat(file).catch(() => undefined))?.isDirectory())
    throw new Error(`--out is the folder ${file}. Name a file in it.`);
  await access(dirname(resolve(file)), constants.W_OK).catch((cause: unknown) => {
    throw new Error(`${file} cannot be written: its folder is missing or read-only. Give --out another.`, {
      cause,
    });
  });
}

/** An earlier file stays whole until the new one is. */
async function replaceFile(file: string, bytes: Uint8Array): Promise<void> {
  const draft = `${file}.${process.pid}.tmp`;
  try {
    await writeFile(draft, bytes);
    await rename(draft, file);
  } catch (cause) {
    await rm(draft, { force: true });
    throw new Error(
      `${file} could not be written (${(cause as Error).message}). Check the disk, or give --out another.`,
      { cause },
    );
  }
}

export async function bake(
  character: CharacterAsset,
  { takes: paths, out, options }: BakeRequest,
  terminal: Terminal | undefined,
): Promise<{ report: BakeReport; text: string }> {
  const file = out ?? `${parse(character.name).name}.motion`;
  await checkTarget(file);
  const sources = (await Promise.all(paths.map(listTakes))).flat();
  const bar = progressBar('Baking', terminal);
  const database = await buildMotionDatabase(character, sources, {
    ...options,
    onProgress: bar.show,
    onWarning() {},
  }).finally(bar.end);
  const bytes = database.toBytes();
  await replaceFile(file, bytes);
  const { coverage, takes, leftOut, warnings } = database;
  const lines = [
    `Wrote ${file} for ${character.name}: ${(bytes.length / 1e6).toFixed(2)} MB`,
    database.describe().replace(/^/gm, '  '),
    warnings.length > 0
      ? `\nWarnings\n${warnings.map((warning) => `  ${warning}`).join('\n')}`
      : '\nNo warnings',
  ];
  return {
    report: { file, bytes: bytes.length, coverage, takes, leftOut, warnings },
    text: printable(lines.join('\n')),
  };
}
