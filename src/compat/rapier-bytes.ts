import { JointData, RigidBodyDesc, version, World } from '@dimforge/rapier3d-compat';

// The one file that knows how Rapier lays out its bytes.

/** In bytes: where the joints start in a world that has nothing else. */
const JOINTS_AT = 1641;
/** The size of one of each, in bytes. */
const [HANDLE, GRAPH_NODE, JOINT] = [8, 16, 410];

/** The multibody joints and the soft bodies are there because they come after. */
function takeOnlyJoints({ impulseJoints, multibodyJoints, softBodies }: World): Uint8Array {
  const none = new World({ x: 0, y: 0, z: 0 });
  // prettier-ignore
  const bytes = none.serializationPipeline.serializeAll(
    none.gravity, none.integrationParameters, none.islands, none.broadPhase, none.narrowPhase, none.bodies,
    none.colliders, softBodies, impulseJoints, multibodyJoints,
  );
  none.free();
  return bytes;
}

/** Reads past the joints themselves. Each list starts with its length, in eight bytes. */
function findHashSets(bytes: Uint8Array, joints: number): number | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  let at = JOINTS_AT;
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
  return read(8) === joints ? at + joints * JOINT : undefined;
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
  const from = findHashSets(bytes, physics.impulseJoints.raw.len());
  if (from !== undefined) sortList(bytes, sortList(bytes, from, HANDLE), 2 * HANDLE);
  return { bytes, from };
}

/** Reads a small world whose joints are known, so that any version with the same layout passes. */
export function probeLayout(): boolean {
  const origin = { x: 0, y: 0, z: 0 };
  const world = new World(origin);
  try {
    const [a, b] = [0, 1].map(() => world.createRigidBody(RigidBodyDesc.dynamic()));
    world.createImpulseJoint(JointData.spherical(origin, origin), a, b, true);
    const bytes = takeOnlyJoints(world);
    const from = findHashSets(bytes, 1)!;
    const view = new DataView(bytes.buffer, bytes.byteOffset);
    const end = bytes.subarray(from);
    const endsAlike = world
      .takeSnapshot()
      .subarray(-end.length)
      .every((byte, at) => byte === end[at]);
    // Both bodies are to be woken, and the one pair of them is to be joined.
    return endsAlike && view.getUint32(from, true) === 2 && view.getUint32(from + 8 + 2 * HANDLE, true) === 1;
  } catch {
    return false;
  } finally {
    world.free();
  }
}

let layoutIsKnown: boolean | undefined;

/** Bytes of another layout must be left as they are. That costs exactness, so it warns once. */
export function isLayoutKnown(): boolean {
  if (layoutIsKnown !== undefined) return layoutIsKnown;
  layoutIsKnown = probeLayout();
  if (!layoutIsKnown) {
    console.warn(
      `Rapier ${version()} stores joints in a way that this surefoot does not know, so a replay with ragdolls ` +
        'may drift from the original. Install Rapier 0.21.0, or upgrade surefoot.',
    );
  }
  return layoutIsKnown;
}

/** As `physics.takeSnapshot()`, but equal worlds give equal bytes. */
export function takePhysics(physics: World): Uint8Array {
  const bytes = physics.takeSnapshot();
  const joints = isLayoutKnown() ? takeJoints(physics) : undefined;
  if (joints?.from !== undefined) {
    const end = joints.bytes.subarray(joints.from);
    bytes.set(end, bytes.length - end.length);
  }
  return bytes;
}
