import { MathUtils } from 'three';
import type { CharacterAsset, Clip, ClipRoles, Vrm } from '../index.js';

/** To a tenth of a millimetre or a millisecond, and never -0. */
const rounded = (value: number): number => Number(value.toFixed(4)) + 0;

const roleOf = (roles: ClipRoles, clip: string): string | undefined =>
  Object.entries(roles)
    .find(([, names]) => [names as string | string[]].flat().includes(clip))?.[0]
    .replace(/s$/, '');

export interface ClipReport {
  name: string;
  file: string;
  originalName: string;
  retargeted: boolean;
  role: string | null;
  duration: number;
  trimmed: number;
  loops: boolean;
  source: string;
  joint: string | null;
  channels: string[];
  travel: number[];
  distance: number;
  turnDegrees: number;
  speed: number;
  footfalls: { time: number; foot: string }[];
}

/** What was understood of a character, in metres and seconds. */
export interface Report extends Pick<CharacterAsset, 'name' | 'height' | 'radius' | 'warnings'> {
  format: string | null;
  scale: number;
  up: string;
  facing: string;
  floor: number;
  joints: string[];
  /** The topmost joint of each foot. */
  feet: string[];
  humanoid: Record<string, string> | null;
  vrm: Vrm | null;
  clips: ClipReport[];
}

function reportClip(
  { guesses, roles }: CharacterAsset,
  { name, duration, loops, motion, footfalls }: Clip,
): ClipReport {
  const { file, originalName, retargeted, trimmed } = guesses.clips[name];
  const { translation, yaw } = motion.total;
  return {
    name,
    file,
    originalName,
    retargeted,
    role: roleOf(roles, name) ?? null,
    duration: rounded(duration),
    trimmed: rounded(trimmed),
    loops,
    source: motion.source,
    joint: motion.joint ?? null,
    channels: Object.entries(motion.channels).flatMap(([channel, isTaken]) => (isTaken ? [channel] : [])),
    travel: translation.toArray().map(rounded),
    distance: rounded(Math.hypot(translation.x, translation.z)),
    turnDegrees: rounded(MathUtils.radToDeg(yaw)),
    speed: rounded(motion.speed),
    footfalls: footfalls.map(({ time, foot }) => ({ time: rounded(time), foot })),
  };
}

export function reportOn(character: CharacterAsset): Report {
  const { name, height, radius, guesses, rig, humanoid, clips, warnings } = character;
  return {
    name,
    format: guesses.format ?? null,
    height: rounded(height),
    radius: rounded(radius),
    scale: Number(guesses.scale.toPrecision(6)),
    up: guesses.up,
    facing: guesses.facing,
    floor: rounded(guesses.floor),
    joints: rig.jointNames.filter((joint) => joint !== ''),
    feet: rig.feet.map((joint) => rig.jointNames[joint]),
    humanoid: humanoid ?? null,
    vrm: character.vrm ?? null,
    clips: [...clips].map((clip) => reportClip(character, clip)),
    warnings,
  };
}
