// A small glTF figure of boxes on the mannequin's skeleton, with hair, a tail, eyes, sleeves and an earring.
import { Bone, BoxGeometry, Euler, Matrix4, Quaternion, Vector3 } from 'three';
import { JOINTS } from '../../assets/mannequin/skeleton.js';

/** Name, parent, place from the parent, and rest rotation. Those that end in `End`, and the earring, are no bones. */
const EXTRAS: [string, string, number[], number[]?][] = [
  ['LeftEye', 'Head', [0.035, 0.08, 0.08], [0.3, 0.2, 0]],
  ['RightEye', 'Head', [-0.035, 0.08, 0.08]],
  ['Hair1', 'Head', [0.02, 0.14, -0.13]],
  ['Hair2', 'Hair1', [0, -0.12, -0.03]],
  ['Hair3', 'Hair2', [0, -0.13, 0], [0, 0.7, 0]],
  ['Hair4', 'Hair3', [0, -0.13, 0]],
  ['HairEnd', 'Hair4', [0, -0.12, 0]],
  ['Tail1', 'Hips', [0, 0, -0.12], [-2, 0, 0]],
  ['Tail2', 'Tail1', [0, 0.16, 0], [-0.2, 0, 0]],
  ['Tail3', 'Tail2', [0, 0.16, 0]],
  ['Sleeve', 'LeftShoulder', [0.15, 0, 0]],
  ['Twist', 'LeftLowerArm', [0.12, 0, 0], [0.4, 0, 0]],
  ['Charm', 'Chest', [0.1, 0.1, 0.12], [0, 0, 0.5]],
  ['Earring', 'Head', [0.11, 0.05, 0]],
  ['EarringEnd', 'Earring', [0, -0.08, 0]],
];
export const MORPHS = ['blink', 'aa', 'ih', 'happy', 'lookLeft', 'lookRight', 'lookUp', 'lookDown'];
const THICKNESS = { Hips: 0.2, Spine: 0.2, Chest: 0.2, Neck: 0.08, Leg: 0.12, Arm: 0.07, Sleeve: 0.1 };
const isBone = (name: string) => !/End$|^Earring/.test(name);

/** A glTF's JSON and its one buffer, as they are built. */
export class GltfWriter {
  readonly json = { asset: { version: '2.0' }, accessors: [], bufferViews: [], buffers: [], nodes: [] };
  private readonly bytes: number[] = [];

  accessor(array: Float32Array | Uint16Array, size: number) {
    const { accessors, bufferViews } = this.json;
    const bound = (pick) =>
      Array.from({ length: size }, (_, axis) => pick(...array.filter((_, at) => at % size === axis)));
    bufferViews.push({ buffer: 0, byteOffset: this.bytes.length, byteLength: array.byteLength });
    for (const byte of new Uint8Array(array.buffer)) this.bytes.push(byte);
    const type = { 1: 'SCALAR', 16: 'MAT4' }[size] ?? `VEC${size}`;
    const componentType = array instanceof Float32Array ? 5126 : 5123;
    const [count, min, max] = [array.length / size, bound(Math.min), bound(Math.max)];
    return accessors.push({ bufferView: bufferViews.length - 1, componentType, type, count, min, max }) - 1;
  }

  indexOf = (name: string) => this.json.nodes.findIndex((node) => node.name === name);

  toGlb() {
    const { json, bytes } = this;
    json.buffers = [{ byteLength: bytes.length }];
    const text = [...new TextEncoder().encode(JSON.stringify(json))];
    while (text.length % 4 !== 0) text.push(32);
    const words = (...values: number[]) => [...new Uint8Array(Uint32Array.from(values).buffer)];
    const header = words(0x46546c67, 2, 28 + text.length + bytes.length, text.length, 0x4e4f534a);
    return new Uint8Array(header.concat(text, words(bytes.length, 0x004e4942), bytes)).buffer;
  }
}

/** Writes the nodes. With `facesBack`, the figure faces -Z, as one of VRM 0.x does. */
export function writeSkeleton({ json }: GltfWriter, facesBack = false, extras = EXTRAS) {
  const flip = facesBack ? -1 : 1;
  const own = JOINTS.map(({ name, parent, offset }) => [name, JOINTS[parent]?.name, offset.toArray()]);
  const bones: Bone[] = [];
  for (const [name, parent, [x, y, z], turn = [0, 0, 0]] of [...own, ...extras] as typeof EXTRAS) {
    const bone = Object.assign(new Bone(), { name });
    bone.position.set(flip * x, y, flip * z);
    bone.quaternion.setFromEuler(new Euler(flip * turn[0], turn[1], flip * turn[2]));
    const above = bones.findIndex((other) => other.name === parent);
    bones[above]?.add(bone);
    if (above >= 0) (json.nodes[above].children ??= []).push(bones.length);
    bones.push(bone);
    json.nodes.push({ name, translation: bone.position.toArray(), rotation: bone.quaternion.toArray() });
  }
  bones[0].updateMatrixWorld(true);
  Object.assign(json, { scenes: [{ nodes: [0] }] });
  return bones;
}

function boxOn(bone: Bone, flip: number) {
  const { name, children, matrixWorld } = bone;
  if (name === 'Head')
    return new BoxGeometry(0.18, 0.22, 0.18).translate(0, 0.09, 0).applyMatrix4(matrixWorld);
  const last = name.startsWith('Tail')
    ? new Vector3(0, 0.14, 0)
    : new Vector3(flip * (name === 'Sleeve' ? 0.2 : 0.03), 0, 0);
  const end = children[0]?.position ?? last;
  const width = THICKNESS[Object.keys(THICKNESS).find((part) => name.endsWith(part))] ?? 0.04;
  return new BoxGeometry(width, end.length(), width, 2, 2, 2)
    .translate(0, end.length() / 2, 0)
    .applyQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), end.clone().normalize()))
    .applyMatrix4(matrixWorld);
}

/** Meshes 0 to 2 are `Body`, `Face` and `Jewel`. The face's two primitives have materials 1 and 2, and the `MORPHS`. */
export function writeFigure(facesBack: boolean) {
  const writer = new GltfWriter();
  const { json } = writer;
  const all = writeSkeleton(writer, facesBack);
  const bones = all.filter(({ name }) => isBone(name));
  function primitive(boxes: [BoxGeometry, Bone?][], material: number, morphs: string[] = []) {
    const flat = boxes.map(([box]) => box.toNonIndexed().attributes);
    const gather = (name: string) => Float32Array.from(flat.flatMap((box) => [...box[name].array]));
    const perVertex = (value) =>
      boxes.flatMap(([, bone], at) => Array(flat[at].position.count).fill(value(bone)).flat());
    const skin = boxes[0][1] && {
      JOINTS_0: writer.accessor(Uint16Array.from(perVertex((bone) => [bones.indexOf(bone), 0, 0, 0])), 4),
      WEIGHTS_0: writer.accessor(Float32Array.from(perVertex(() => [1, 0, 0, 0])), 4),
    };
    const [POSITION, NORMAL] = ['position', 'normal'].map((name) => writer.accessor(gather(name), 3));
    const targets = morphs.map((_, at) => ({
      POSITION: writer.accessor(Float32Array.from(perVertex(() => [0, -0.005 * (at + 1), 0])), 3),
    }));
    const attributes = { POSITION, NORMAL, TEXCOORD_0: writer.accessor(gather('uv'), 2), ...skin };
    return { attributes, material, ...(morphs.length > 0 && { targets }) };
  }
  const boxes = (names: RegExp) =>
    bones
      .filter(({ name }) => names.test(name))
      .map((bone): [BoxGeometry, Bone] => [boxOn(bone, facesBack ? -1 : 1), bone]);
  const inverses = bones.flatMap(({ matrixWorld }) => new Matrix4().copy(matrixWorld).invert().elements);
  Object.assign(json, {
    materials: ['Cloth', 'Skin', 'Iris'].map((name, at) => ({
      name,
      pbrMetallicRoughness: { baseColorFactor: [0.3 + 0.2 * at, 0.6, 0.8 - 0.3 * at, 1], metallicFactor: 0 },
    })),
    meshes: [
      { primitives: [primitive(boxes(/^(?!Root|Head|.*Eye)/), 0)] },
      { primitives: [primitive(boxes(/Head/), 1, MORPHS), primitive(boxes(/Eye/), 2, MORPHS)] },
      { primitives: [primitive([[new BoxGeometry(0.03, 0.03, 0.03)]], 0)] },
    ],
    skins: [
      {
        joints: bones.map((bone) => all.indexOf(bone)),
        inverseBindMatrices: writer.accessor(Float32Array.from(inverses), 16),
      },
    ],
    scenes: [{ nodes: [0, all.length, all.length + 1] }],
  });
  json.nodes.push(
    { name: 'Body', mesh: 0, skin: 0 },
    { name: 'Face', mesh: 1, skin: 0 },
    { name: 'Jewel', mesh: 2 },
  );
  json.nodes[writer.indexOf('EarringEnd')].children = [writer.indexOf('Jewel')];
  return writer;
}
