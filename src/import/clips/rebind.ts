import { Matrix4, Quaternion, Vector3, type Object3D } from 'three';
import { isKeyed } from '../../animation/clip/clip-source.js';
import { rotationOf } from '../body/bone-frames.js';
import { bonesOf, isWithin, legLength, lineOf, placeOf, type Humanoid } from '../body/humanoid.js';
import { originalName } from '../body/names.js';
import type { Body } from '../body/normalize-model.js';
import { nodesOf } from '../read/copy-model.js';
import { differ, wholeBodyTakes } from './posing.js';
import {
  changed,
  keyedChannel,
  nodeFinder,
  nodesMovedBy,
  samplerOf,
  splitTrackName,
  TRANSFORMS,
  type Channel,
  type Take,
} from './take.js';

/** In leg lengths. Bones that differ by more belong to another body, whatever their names. */
const SAME_BONE = 0.004;

const worldScale = (node: Object3D): number => node.matrixWorld.getMaxScaleOnAxis();

function staysAtRest({ node, path, track }: Channel): boolean {
  const transform = TRANSFORMS.find((name) => path === `.${name}`);
  if (!transform || !isKeyed(track)) return false;
  const sample = samplerOf(track);
  const [rest, opposite] = [1, -1].map((sign) => node[transform].toArray().map((value) => sign * value));
  return track.times.every(
    (time) => !differ(sample(time), rest) || (transform === 'quaternion' && !differ(sample(time), opposite)),
  );
}

/** Plays one file's clips on another's skeleton, joint for joint by name. */
export class Rebinder {
  private readonly find: (name: string) => Object3D | undefined;
  private readonly matches = new Map<Object3D, Object3D>();
  private readonly changes = new Map<Object3D, Matrix4>();
  /** The target's size over the source's. */
  private readonly size: number;

  constructor(
    private readonly source: Body,
    private readonly target: Body,
  ) {
    this.find = nodeFinder(target.frame);
    const used = new Set<Object3D>();
    for (const node of nodesOf(source.model.scene)) {
      const match = this.find(node.name) ?? this.find(originalName(node));
      if (match && !used.has(match)) this.matches.set(node, match);
      if (match) used.add(match);
    }
    const length = (node: Object3D): number => node.position.length() * worldScale(node.parent!);
    const ratios = [...this.matches]
      .filter(([from, to]) => this.hasSameParent(from) && length(from) > 0 && length(to) > 0)
      .map(([from, to]) => length(to) / length(from));
    this.size = ratios.sort((a, b) => a - b)[ratios.length >> 1] ?? target.scale / source.scale;
  }

  /** Whether the two are one humanoid rig: the same names, bone axes and proportions. */
  isSameHumanoid(from: Humanoid<Object3D>, to: Humanoid<Object3D>): boolean {
    if (!bonesOf(from).every((bone) => !to[bone] || this.matches.get(from[bone]!) === to[bone])) return false;
    const isAlike = (node: Object3D): boolean => {
      const match = this.matches.get(node);
      if (!match || !this.hasSameParent(node)) return false;
      const offset = node.position.clone().multiplyScalar(this.unitOf(node));
      return offset.distanceTo(match.position) * worldScale(match.parent!) < SAME_BONE * legLength(to);
    };
    const ends = [from.head, from.leftHand, from.rightHand, from.leftFoot, from.rightFoot];
    const below = ends.flatMap(lineOf).filter((node) => node !== from.hips && isWithin(node, from.hips));
    const carriers = this.source.takes
      .flatMap(({ channels }) => channels)
      .filter((channel) => this.isAboveHips(channel.node) && !staysAtRest(channel));
    return below.every(isAlike) && carriers.every(({ node }) => this.isSameCarrier(node));
  }

  /** The take on the target's nodes. Tracks for which it has no node are left in `unbound`. */
  rebind(take: Take): Take {
    const channels: Channel[] = [];
    const unbound: Take['unbound'] = [];
    const posed = wholeBodyTakes(this.source.takes).includes(take) ? this.restChannels(take) : [];
    for (const channel of [...take.channels, ...posed]) {
      if (this.isAboveHips(channel.node) && staysAtRest(channel)) continue;
      const { uuid, name } = channel.node;
      if (this.matches.has(channel.node)) channels.push(this.convert(channel));
      // By its node's name, since a BVH's tracks go by UUIDs, which tell the reader of a message nothing.
      else unbound.push(changed(channel.track, { name: channel.track.name.replace(uuid, () => name) }));
    }
    for (const track of take.unbound) {
      const [name, path] = splitTrackName(track.name);
      const node = this.find(name);
      if (node) channels.push({ node, path, track });
      else unbound.push(track);
    }
    return { ...take, channels, unbound };
  }

  private isAboveHips(node: Object3D): boolean {
    const { bones } = this.source;
    return !!bones && node !== bones.hips && isWithin(bones.hips, node);
  }

  /** Whether a node that carries the hips does so in the target too, and rests the same way there. */
  private isSameCarrier(node: Object3D): boolean {
    const match = this.matches.get(node);
    if (!match || !isWithin(this.target.bones!.hips, match)) return false;
    const gap = placeOf(node).multiplyScalar(this.size).distanceTo(placeOf(match));
    return rotationOf(node).angleTo(rotationOf(match)) < 0.01 && gap < SAME_BONE * this.target.height;
  }

  private hasSameParent(node: Object3D): boolean {
    return this.matches.get(node.parent!) === this.matches.get(node)?.parent;
  }

  /** How many of the target's units make one of the source's, for this node's position. */
  private unitOf(node: Object3D): number {
    return (this.size * worldScale(node.parent!)) / worldScale(this.matches.get(node)!.parent!);
  }

  /** Exporters drop the tracks of joints that stay at rest, and the two files may rest differently. */
  private restChannels(take: Take): Channel[] {
    const { bones } = this.source;
    const turned = new Set(
      take.channels.filter(({ path }) => /^\.(quat|rot)/.test(path)).map(({ node }) => node),
    );
    return (bones ? nodesOf(bones.hips).slice(1) : [])
      .filter(
        (node) =>
          !turned.has(node) && (this.matches.get(node)?.quaternion.angleTo(node.quaternion) ?? 0) > 0.01,
      )
      .map((node) => keyedChannel(node, 'quaternion', [0], node.quaternion.toArray()));
  }

  /** From the space of a node's parent to that of its match's. They differ where one file has an armature. */
  private spaceChange(node: Object3D): Matrix4 {
    const moved = nodesMovedBy(this.source.takes);
    const { bones } = this.source;
    const isInner =
      this.hasSameParent(node) && (bones ? isWithin(node.parent!, bones.hips) : moved.has(node.parent!));
    if (isInner) return new Matrix4().scale(new Vector3().setScalar(this.unitOf(node)));
    const unshifted = (parent: Object3D, { frame }: Body): Matrix4 =>
      new Matrix4().setPosition(frame.position.clone().negate()).multiply(parent.matrixWorld);
    return unshifted(this.matches.get(node)!.parent!, this.target)
      .invert()
      .scale(new Vector3().setScalar(this.size))
      .multiply(unshifted(node.parent!, this.source));
  }

  private convert({ node, path, track }: Channel): Channel {
    const match = this.matches.get(node)!;
    const same = { node: match, path, track };
    if (!isKeyed(track) || !/^\.(position|quaternion|scale)$/.test(path)) return same;
    const change = this.changes.get(node) ?? this.spaceChange(node);
    this.changes.set(node, change);
    const turn = new Quaternion();
    change.decompose(new Vector3(), turn, new Vector3());
    const growth = match.scale.length() / node.scale.length() || 1;
    const apply = (value: number[]): number[] => {
      if (path === '.quaternion') return new Quaternion().fromArray(value).premultiply(turn).toArray();
      const vector = new Vector3().fromArray(value);
      return (path === '.scale' ? vector.multiplyScalar(growth) : vector.applyMatrix4(change)).toArray();
    };
    const sample = samplerOf(track);
    const before = Array.from(track.times, (time) => Array.from(sample(time)));
    const after = before.map(apply);
    if (!after.some((value, key) => differ(value, before[key]))) return same;
    return keyedChannel(match, path.slice(1) as 'position', track.times, after.flat());
  }
}
