import { parseArgs } from 'node:util';
import { loadCharacter, type Axis, type LoadCharacterOptions } from '../index.js';
import { printable, printReport } from './print.js';
import { reportOn } from './report.js';

const USAGE = 'Usage: surefoot inspect <character> [clips...] [options]';

const HELP = `${USAGE}

Prints what loadCharacter() understands of a glTF, GLB, VRM, FBX or BVH file, and of
any files of clips: size, facing, bones and each clip's motion. It warns of doubtful
guesses, and of a body that leans, hovers, sinks, tears or does not go forward.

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

Exit codes:
  0  It loaded
  1  A file could not be loaded
  2  The command was not understood
  3  It loaded with warnings, and --strict was given`;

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

function parse(args: string[]): Request | 'help' {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [command, file, ...clips] = positionals;
  if (values.help || command === 'help') return 'help';
  if (command !== 'inspect')
    throw new Error(command ? `There is no command "${command}".` : 'Name a command.');
  if (file === undefined) throw new Error('Name the file of a character.');
  if (values.height && values.scale) throw new Error('Give --height or --scale, not both.');
  const options = {
    clips,
    height: toLength('height', values.height),
    scale: toLength('scale', values.scale),
    up: toAxis('up', values.up),
    facing: toAxis('facing', values.facing),
    floor: toFloor(values.floor),
    humanoid: values['no-humanoid'] ? (false as const) : undefined,
  };
  return { file, options, json: values.json, strict: values.strict };
}

async function inspect({ file, options, json, strict }: Request): Promise<Outcome> {
  try {
    // The report lists the warnings.
    const report = reportOn(await loadCharacter(file, { ...options, onWarning: () => undefined }));
    const code = strict && report.warnings.length > 0 ? 3 : 0;
    return { code, out: json ? JSON.stringify(report, null, 2) : printReport(report) };
  } catch (error) {
    const { message } = error as Error;
    return { code: 1, out: json ? JSON.stringify({ error: message }) : undefined, error: printable(message) };
  }
}

/** Runs the command line, and returns what to print. */
export async function run(args: string[]): Promise<Outcome> {
  let request: Request | 'help';
  try {
    request = parse(args);
  } catch (error) {
    return { code: 2, error: `${(error as Error).message}\n${USAGE}\nSee surefoot --help.` };
  }
  return request === 'help' ? { code: 0, out: HELP } : inspect(request);
}
