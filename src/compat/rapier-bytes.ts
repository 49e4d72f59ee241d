import type { World } from '@dimforge/rapier3d-compat';
import { claimWorld, rapierOf, type RapierModule } from './rapier-copy.js';

// How Rapier lays out the bytes of its joints.

interface Layout {
  /** In bytes: where the joints start in a world that has nothing else. */
  start: number;
  /** The size of a joint, in bytes. */
  joint: number;
  /** Whether the bodies that are to be woken are followed by the pairs that are to be joined. */
  hasPairs: boolean;
}

/** Those of Rapier 0.21, 0.20 and 0.19. */
const LAYOUTS: readonly Layout[] = [
  { start: 1641, joint: 410, hasPairs: true },
  { start: 1557, joint: 410, hasPairs: true },
  { start: 354, joint: 385, hasPairs: false },
];
/** The size of one of each, in bytes. */
const [HANDLE, GRAPH_NODE] = [8, 16];

/** The bytes of a world of only these joints. Its multibody joints and soft bodies are there because they come after. */
export function takeOnlyJoints(physics: World): Uint8Array {
  const { impulseJoints, multibodyJoints, softBodies } = physics;
  const none = new (rapierOf(physics).World)({ x: 0, y: 0, z: 0 });
  const bytes = Object.assign(Object.create(none) as World, {
    impulseJoints,
    multibodyJoints,
    softBodies,
  }).takeSnapshot();
  none.free();
  return bytes;
}

/** Reads a raw set of joints from the bytes of a world. */
export function copyJoints(physics: World, bytes: Uint8Array): World['impulseJoints']['raw'] {
  const copy = physics.serializationPipeline.raw.deserializeAll(bytes)!;
  const joints = copy.takeImpulseJoints()!;
  copy.free();
  return joints;
}

/** Reads past the joints themselves. Each list starts with its length, in eight bytes. */
function findHashSets(bytes: Uint8Array, joints: number, layout: Layout): number | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  let at = layout.start;
  const read = (size: number): number => view.getUint32((at += size) - size, true);
  const skip = (size: number): void => void (at += size);
  const skipOptional = (): void => skip(bytes[at] === 1 ? 5 : 1);

  skip(read(8) * HANDLE);
  for (let slots = read(8); slots > 0; slots--) {
    if (read(4) === 1) skip(HANDLE);
    else skipOptional();
  }
  // The generation, the first free slot, and the number of slots in use.
  skip(4);
  skipOptional();
  if (read(8) !== joints) return undefined;
  skip(read(8) * GRAPH_NODE);
  return read(8) === joints ? at + joints * layout.joint : undefined;
}

/** Sorts the list at `at`, whose entries are `size` bytes each. Returns where it ends. */
function sortList(bytes: Uint8Array, at: number, size: number): number {
  const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(at, true);
  const startOf = (index: number): number => at + 8 + index * size;
  const entries = Array.from({ length }, (_, index) => bytes.slice(startOf(index), startOf(index + 1)));
  entries.sort((a, b) => a.reduce((order, byte, place) => order || byte - b[place], 0));
  entries.forEach((entry, index) => bytes.set(entry, startOf(index)));
  return startOf(length);
}

/**
 * The bytes of a world of only these joints, which end as those of the whole world do. Rapier writes the bodies of
 * changed joints in the order of two hash tables, which a restore changes, so they are sorted. `from` is their start.
 */
export function takeJoints(physics: World): { bytes: Uint8Array; from?: number } {
  const bytes = takeOnlyJoints(physics);
  const layout = layoutOf(physics);
  const from = layout && findHashSets(bytes, physics.impulseJoints.raw.len(), layout);
  if (from === undefined) return { bytes };
  const pairs = sortList(bytes, from, HANDLE);
  if (layout!.hasPairs) sortList(bytes, pairs, 2 * HANDLE);
  return { bytes, from };
}

/** Reads a small world whose joints are known, so that any version with a known layout passes. */
export function probeLayout(rapier: RapierModule): Layout | undefined {
  const origin = { x: 0, y: 0, z: 0 };
  const world = new rapier.World(origin);
  claimWorld(world, rapier);
  const [a, b] = [0, 1].map(() => world.createRigidBody(rapier.RigidBodyDesc.dynamic()));
  world.createImpulseJoint(rapier.JointData.spherical(origin, origin), a, b, true);
  const [bytes, whole] = [takeOnlyJoints(world), world.takeSnapshot()];
  world.free();
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  return LAYOUTS.find((layout) => {
    try {
      const from = findHashSets(bytes, 1, layout)!;
      const end = bytes.subarray(from);
      const endsAlike = whole.subarray(-end.length).every((byte, at) => byte === end[at]);
      // Both bodies are to be woken, and the one pair of them is to be joined.
      const pairsFit = !layout.hasPairs || view.getUint32(from + 8 + 2 * HANDLE, true) === 1;
      return endsAlike && view.getUint32(from, true) === 2 && pairsFit;
    } catch {
      return false;
    }
  });
}

const probed = /* @__PURE__ */ new WeakMap<RapierModule, Layout | undefined>();

/** Bytes of an unknown layout must be left as they are. That costs exactness, so it warns once. */
export function layoutOf(physics: World): Layout | undefined {
  const rapier = rapierOf(physics);
  if (probed.has(rapier)) return probed.get(rapier);
  const layout = probeLayout(rapier);
  probed.set(rapier, layout);
  if (!layout) {
    console.warn(
      `Rapier ${rapier.version()} stores joints in a way that this surefoot does not know, so a replay with ragdolls ` +
        'may drift from the original. Install Rapier 0.21.0, or upgrade surefoot.',
    );
  }
  return layout;
}

/** As `physics.takeSnapshot()`, but equal worlds give equal bytes. */
export function takePhysics(physics: World): Uint8Array {
  const bytes = physics.takeSnapshot();
  const joints = takeJoints(physics);
  if (joints.from !== undefined) {
    const end = joints.bytes.subarray(joints.from);
    bytes.set(end, bytes.length - end.length);
  }
  return bytes;
}
