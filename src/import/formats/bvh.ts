import {
  Box3,
  Group,
  Matrix4,
  PropertyBinding,
  Quaternion,
  Vector3,
  type Bone,
  type KeyframeTrack,
} from 'three';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import { cutOff, LIMITS } from '../limits.js';
import { decodeText } from '../read/detect-format.js';
import type { Parsed } from '../read/model.js';

const CHANNEL = /^[xyz](position|rotation)$/i;
const MOTION_HEADER = /^\s*MOTION\s+Frames\s*:\s*(\S+)\s+Frame\s*Time\s*:\s*(\S+)/im;

/** The hierarchy in the one spelling that three's loader reads, with a name of its own for each joint. */
function tidyHierarchy(text: string): { lines: string[]; names: string[]; channels: number } {
  const names: string[] = [];
  let [channels, depth] = [0, 0];
  const lines = text
    .replace(/[{}]/g, '\n$&\n')
    .split(/[\r\n]+/)
    .map((line) => line.trim().split(/\s+/))
    .filter(([word]) => word !== '')
    .map(([word, ...rest]) => {
      const keyword = word.toUpperCase();
      depth += Number(word === '{') - Number(word === '}');
      if (depth > LIMITS.depth || names.length > LIMITS.nodes) {
        throw new RangeError(
          `it has more joints than the limit of ${LIMITS.nodes}, or ${LIMITS.depth} deep. Export fewer.`,
        );
      }
      if (keyword === 'ROOT' || keyword === 'JOINT') return `${keyword} j${names.push(rest.join(' ')) - 1}`;
      if (
        keyword === 'OFFSET' &&
        (rest.length !== 3 || !rest.every((value) => Number.isFinite(Number(value))))
      ) {
        throw new Error(
          `the offset of ${names.at(-1)} is "${rest.join(' ')}". Give three numbers, with decimal points.`,
        );
      }
      if (keyword === 'CHANNELS') {
        const listed = rest.slice(1, 1 + Number(rest[0]));
        if (listed.length !== Number(rest[0]) || !listed.every((channel) => CHANNEL.test(channel))) {
          throw new Error(
            `the channels of ${names.at(-1)} are "${rest.join(' ')}". Give a count, then that many such as Xrotation.`,
          );
        }
        channels += listed.length;
        rest = [
          rest[0],
          ...listed.map((channel) => channel[0].toUpperCase() + channel.slice(1).toLowerCase()),
        ];
      }
      return [keyword, ...rest].join(' ');
    });
  if (depth !== 0) throw new Error('the braces of its hierarchy do not match. Export it again.');
  return { lines, names, channels };
}

function checkFrames(rows: string[], declared: number, channels: number): void {
  if (rows.length < declared)
    throw cutOff(`it has ${rows.length} of the ${declared} frames that it declares`);
  rows.forEach((row, frame) => {
    const values = row.split(/\s+/);
    if (values.length < channels && frame === rows.length - 1) throw cutOff('its last frame is incomplete');
    if (values.length !== channels) {
      throw new Error(
        `its frame ${frame + 1} has ${values.length} values for ${channels} channels. Export it again.`,
      );
    }
    const bad = values.find((value) => !Number.isFinite(Number(value)));
    if (bad)
      throw new Error(`its frame ${frame + 1} holds "${bad}". Make that a number, with a decimal point.`);
  });
}

/** three adds a joint's offset to its position channels. Most files hold the whole position there already. */
function holdsOffset({ position: offset }: Bone, { values }: KeyframeTrack): boolean {
  return new Vector3().fromArray(values).sub(offset).dot(offset) > 0.5 * offset.lengthSq();
}

/**
 * The same for the root, whose offset may be anywhere in the room: the right reading is the one that puts the first
 * frame on the floor. Undefined if the offset is too low to tell by.
 */
function rootHoldsOffset(root: Bone, tracks: Map<Bone, KeyframeTrack[]>): boolean | undefined {
  const bounds = new Box3();
  const visit = (bone: Bone, above: Matrix4): void => {
    const [place, turn] = tracks.get(bone)!;
    const position = place ? new Vector3().fromArray(place.values) : bone.position;
    const quaternion = turn ? new Quaternion().fromArray(turn.values) : bone.quaternion;
    const matrix = new Matrix4().compose(position, quaternion, bone.scale).premultiply(above);
    bounds.expandByPoint(new Vector3().setFromMatrixPosition(matrix));
    for (const child of bone.children) visit(child as Bone, matrix);
  };
  visit(root, new Matrix4());
  const size = bounds.getSize(new Vector3());
  const up = size.z > 2 * size.y ? 'z' : 'y';
  const [lowest, offset] = [bounds.min[up], root.position[up]];
  return Math.abs(offset) > 0.2 * size[up] ? Math.abs(lowest - offset) < Math.abs(lowest) : undefined;
}

function removeOffset({ position: offset }: Bone, { values }: KeyframeTrack): void {
  for (let at = 0; at < values.length; at++) values[at] -= offset.getComponent(at % 3);
}

export function parseBvh(bytes: ArrayBuffer): Parsed {
  const text = decodeText(bytes);
  const header = MOTION_HEADER.exec(text);
  if (!header) throw cutOff('it has no MOTION, Frames and Frame Time lines');
  const { lines, names, channels } = tidyHierarchy(text.slice(0, header.index));
  const [frames, frameTime] = [Number(header[1]), Number(header[2])];
  if (!(Number.isInteger(frames) && frames >= 0 && (frameTime > 0 || frames < 2))) {
    throw new Error(
      `it declares ${header[1]} frames of ${header[2]} s. Give a count, and seconds with a decimal point.`,
    );
  }
  if (frames * names.length > LIMITS.jointFrames) {
    throw new RangeError(
      `it declares ${frames} frames of ${names.length} joints, and the limit is ${LIMITS.jointFrames} in all. Cut it shorter.`,
    );
  }
  // Every row counts, since files that were edited by hand often declare too few.
  const rows =
    text
      .slice(header.index + header[0].length)
      .match(/[\w.+-][^\r\n]*/g)
      ?.map((row) => row.trim()) ?? [];
  checkFrames(rows, frames, channels);

  const scene = new Group();
  // The loader needs one frame, even of a file that is only a skeleton.
  const motion = rows.length > 0 ? rows : ['0 '.repeat(channels)];
  const tidy = [...lines, 'MOTION', `Frames: ${motion.length}`, `Frame Time: ${frameTime || 1}`, ...motion];
  const { skeleton, clip } = new BVHLoader().parse(tidy.join('\n'));
  const [root] = skeleton.bones;
  const tracksOf = new Map(
    skeleton.bones.map((bone) => [bone, clip.tracks.filter(({ name }) => name.startsWith(`${bone.name}.`))]),
  );
  // Children come first, since the root is judged by where they are.
  for (const [bone, [place]] of [...tracksOf].reverse()) {
    const byFloor = bone === root && place ? rootHoldsOffset(root, tracksOf) : undefined;
    if (place && (byFloor ?? holdsOffset(bone, place))) removeOffset(bone, place);
  }
  for (const [bone, tracks] of tracksOf) {
    const originalName = tracks.length > 0 ? names[Number(bone.name.slice(1))] : `${bone.parent!.name}_End`;
    Object.assign(bone, { name: PropertyBinding.sanitizeNodeName(originalName), userData: { originalName } });
    for (const track of tracks) track.name = track.name.replace(/^j\d+/, bone.uuid);
  }
  return { scene: scene.add(root), animations: rows.length > 0 ? [clip] : [] };
}
