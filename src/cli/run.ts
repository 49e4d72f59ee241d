import { parseArgs } from 'node:util';
import { loadCharacter, type Axis, type CharacterAsset, type LoadCharacterOptions } from '../index.js';
import { bake, type BakeRequest } from './bake.js';
import { printable, printReport } from './print.js';
import type { Terminal } from './progress-bar.js';
import { reportOn, type Report } from './report.js';

const USAGE = `Usage: surefoot inspect <character> [clips...] [options]
       surefoot bake <character> [takes or folders...] [options]`;

const HELP = `${USAGE}

inspect prints what loadCharacter() understands of a glTF, GLB, VRM, FBX or BVH file, and of
any files of clips: size, facing, bones and each clip's motion. It warns of doubtful
guesses, and of a body that leans, hovers, sinks, tears or does not go forward.

bake builds a motion-matching database for a humanoid, writes it to one file for
loadMotionDatabase(), and prints what it covers. Give it the size that the game does.

Options:
  --json            Print it as JSON, errors included
  --strict          Fail if there is a warning
  --height <m>      Scale the character to this height
  --scale <m>       Or give the length of one unit of the file
  --up <axis>       Which way is up in the file: y, z, --up=-z, ...
  --facing <axis>   Which way the character faces: z, x, --facing=-z, ...
  --floor <units>   How high the ground is in the file: 0, --floor=-0.5, ...
  --no-humanoid     Take it for an animal or a thing, as it was authored
  -h, --help        Show this

Options of bake:
  -o, --out <file>  Where to write it. Default: the character's name with .motion, here
  --tag <tag=takes> Put takes in a style, by their names: --tag limp=Limp1,Limp2
  --clips <file>    More clips of the character's own, such as its idle. Repeat it
  --no-mirror       Do not play takes left for right
  --no-fill         Do not fill gaps from the character's own clips

Exit codes:
  0  It worked
  1  A file could not be loaded or written
  2  The command was not understood
  3  It worked with warnings, and --strict was given`;

const OPTIONS = {
  json: { type: 'boolean' },
  strict: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
  height: { type: 'string' },
  scale: { type: 'string' },
  up: { type: 'string' },
  facing: { type: 'string' },
  floor: { type: 'string' },
  'no-humanoid': { type: 'boolean' },
} as const;

const BAKE_OPTIONS = {
  out: { type: 'string', short: 'o' },
  tag: { type: 'string', multiple: true },
  clips: { type: 'string', multiple: true },
  'no-mirror': { type: 'boolean' },
  'no-fill': { type: 'boolean' },
} as const;

export interface Outcome {
  code: number;
  out?: string;
  error?: string;
}

interface Request {
  file: string;
  options: LoadCharacterOptions;
  json?: boolean;
  strict?: boolean;
  bake?: BakeRequest;
}

function toLength(option: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (Number.isFinite(Number(text)) && Number(text) > 0) return Number(text);
  throw new Error(`--${option} is "${text}". Give a number of metres above 0.`);
}

function toFloor(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (text.trim() !== '' && Number.isFinite(Number(text))) return Number(text);
  throw new Error(`--floor is "${text}". Give a number, in the units of the file.`);
}

function toAxis(option: string, text: string | undefined): Axis | undefined {
  if (text === undefined) return undefined;
  if (/^[+-]?[xyz]$/i.test(text)) return text.toLowerCase().padStart(2, '+') as Axis;
  throw new Error(`--${option} is "${text}". Give x, y or z, with or without a sign.`);
}

function toTags(texts: string[] = []): Record<string, string[]> {
  const tags = new Map<string, string[]>();
  for (const text of texts) {
    const [, tag, takes] = /^([^=]+)=(.+)$/.exec(text) ?? [];
    if (!tag) throw new Error(`--tag is "${text}". Give a tag and its takes, as in limp=Limp1,Limp2.`);
    tags.set(tag, [...(tags.get(tag) ?? []), ...takes.split(',')]);
  }
  return Object.fromEntries(tags);
}

function parse(args: string[]): Request | 'help' {
  const { values, positionals } = parseArgs({
    args,
    options: { ...OPTIONS, ...BAKE_OPTIONS },
    allowPositionals: true,
  });
  const [command, file, ...clips] = positionals;
  if (values.help || command === 'help') return 'help';
  if (command !== 'inspect' && command !== 'bake')
    throw new Error(command ? `There is no command "${command}".` : 'Name a command.');
  if (file === undefined) throw new Error('Name the file of a character.');
  if (values.height && values.scale) throw new Error('Give --height or --scale, not both.');
  const options = {
    clips: command === 'bake' ? values.clips : clips,
    height: toLength('height', values.height),
    scale: toLength('scale', values.scale),
    up: toAxis('up', values.up),
    facing: toAxis('facing', values.facing),
    floor: toFloor(values.floor),
    humanoid: values['no-humanoid'] ? (false as const) : undefined,
  };
  const request = { file, options, json: values.json, strict: values.strict };
  if (command === 'bake') {
    const building = { tags: toTags(values.tag), mirror: !values['no-mirror'], fill: !values['no-fill'] };
    return { ...request, bake: { takes: clips, out: values.out, options: building } };
  }
  const stray = Object.keys(BAKE_OPTIONS).find((name) => name in values);
  if (stray) throw new Error(`--${stray} is an option of bake.`);
  return request;
}

function inspect(character: CharacterAsset): { report: Report; text: string } {
  const report = reportOn(character);
  return { report, text: printReport(report) };
}

async function perform(
  { file, options, json, strict, bake: baking }: Request,
  terminal?: Terminal,
): Promise<Outcome> {
  try {
    // The report lists the warnings.
    const character = await loadCharacter(file, { ...options, onWarning: () => undefined });
    const { report, text } = baking ? await bake(character, baking, terminal) : inspect(character);
    const code = strict && report.warnings.length > 0 ? 3 : 0;
    return { code, out: json ? JSON.stringify(report, null, 2) : text };
  } catch (error) {
    const { message } = error as Error;
    return { code: 1, out: json ? JSON.stringify({ error: message }) : undefined, error: printable(message) };
  }
}

/** Runs the command line, and returns what to print. Progress goes to `terminal` meanwhile. */
export async function run(args: string[], terminal?: Terminal): Promise<Outcome> {
  let request: Request | 'help';
  try {
    request = parse(args);
  } catch (error) {
    return { code: 2, error: `${(error as Error).message}\n${USAGE}\nSee surefoot --help.` };
  }
  return request === 'help' ? { code: 0, out: HELP } : perform(request, terminal);
}
