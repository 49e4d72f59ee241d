import { Document, NodeIO, VertexLayout, type Accessor, type GLTF, type Node } from '@gltf-transform/core';
import { Color, Matrix4, type Quaternion, type Vector3 } from 'three';
import { CLIPS } from './clips/index.js';
import { buildMesh, type Mesh } from './model/mesh.js';
import { MATERIALS, type MaterialName } from './model/part.js';
import { bake } from './motion/bake.js';
import type { Clip } from './motion/pose.js';
import { thinKeys } from './motion/thin-keys.js';
import { JOINTS } from './skeleton.js';

const SHORT_MAX = 32767;

type Numbers =
  Float32Array<ArrayBuffer> | Int16Array<ArrayBuffer> | Uint16Array<ArrayBuffer> | Uint8Array<ArrayBuffer>;
type Store = (type: GLTF.AccessorType, array: Numbers) => Accessor;

/** Makes accessors, and hands out the same one for the same data. */
function accessorStore(document: Document): Store {
  const buffer = document.createBuffer();
  const known = new Map<string, Accessor>();
  return (type, array) => {
    const key = `${type} ${array.constructor.name} ${array.join()}`;
    if (!known.has(key)) known.set(key, document.createAccessor('', buffer).setType(type).setArray(array));
    return known.get(key)!;
  };
}

function addJoints(document: Document): Node[] {
  const nodes = JOINTS.map(({ name, offset }) =>
    document
      .createNode(name)
      .setTranslation(offset.clone().multiplyScalar(1e4).round().divideScalar(1e4).toArray()),
  );
  JOINTS.forEach(({ parent }, i) => parent >= 0 && nodes[parent].addChild(nodes[i]));
  return nodes;
}

function addSkinnedMesh(document: Document, store: Store, { vertices, indices }: Mesh, joints: Node[]): Node {
  const attributes = {
    POSITION: store('VEC3', Float32Array.from(vertices.flatMap(({ position }) => position.toArray()))),
    NORMAL: store('VEC3', Float32Array.from(vertices.flatMap(({ normal }) => normal.toArray()))),
    JOINTS_0: store('VEC4', Uint8Array.from(vertices.flatMap((vertex) => vertex.joints))),
    WEIGHTS_0: store('VEC4', Uint8Array.from(vertices.flatMap(({ weights }) => weights))).setNormalized(true),
  };
  const mesh = document.createMesh('Mannequin');
  for (const [name, { color, roughness }] of Object.entries(MATERIALS)) {
    const { r, g, b } = new Color(color);
    const material = document.createMaterial(name).setBaseColorFactor([r, g, b, 1]);
    const primitive = document
      .createPrimitive()
      .setMaterial(material.setMetallicFactor(0).setRoughnessFactor(roughness))
      .setIndices(store('SCALAR', Uint16Array.from(indices[name as MaterialName])));
    for (const [semantic, accessor] of Object.entries(attributes)) primitive.setAttribute(semantic, accessor);
    mesh.addPrimitive(primitive);
  }

  const inverseBinds = JOINTS.flatMap(({ rest }) => new Matrix4().setPosition(rest).invert().elements);
  const skin = document.createSkin().setSkeleton(joints[0]);
  skin.setInverseBindMatrices(store('MAT4', Float32Array.from(inverseBinds)));
  for (const joint of joints) skin.addJoint(joint);
  return document.createNode('Mannequin').setMesh(mesh).setSkin(skin);
}

/** Rotations as 16-bit integers, which core glTF allows, each on the same side as the one before. */
function packRotations(rotations: Quaternion[]): Int16Array<ArrayBuffer> {
  let sign = rotations[0].w < 0 ? -1 : 1;
  return Int16Array.from(
    rotations.flatMap((rotation, i) => {
      if (i > 0 && rotation.dot(rotations[i - 1]) < 0) sign = -sign;
      return rotation.toArray().map((value) => Math.round(sign * value * SHORT_MAX));
    }),
  );
}

function addClip(document: Document, store: Store, clip: Clip, mesh: Mesh, joints: Node[]): void {
  const keys = bake(clip, mesh);
  const animation = document.createAnimation(clip.name);
  const addTrack = (
    node: Node,
    path: 'translation' | 'rotation',
    values: Accessor,
    frames = keys.map((_, frame) => frame),
  ): void => {
    const times = store(
      'SCALAR',
      Float32Array.from(frames, (frame) => (frame / clip.frames) * clip.duration),
    );
    const sampler =
      animation.listSamplers().find((one) => one.getInput() === times && one.getOutput() === values) ??
      document.createAnimationSampler().setInput(times).setOutput(values);
    // Linear is the default, and saying so for every track would cost 25 KB.
    sampler.setInterpolation(undefined as never);
    const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath(path);
    animation.addSampler(sampler).addChannel(channel.setSampler(sampler));
  };

  const vectors = (path: Vector3[]): Accessor =>
    store('VEC3', Float32Array.from(path.flatMap((point) => point.toArray())));
  addTrack(joints[1], 'translation', vectors(keys.map(({ hips }) => hips)));
  // A root that stands, or travels evenly, needs only its ends.
  const path = keys.map(({ root }) => root);
  const ends = [path[0], path[clip.frames]];
  const isEven = path.every(
    (point, i) =>
      ends[0]
        .clone()
        .lerp(ends[1], i / clip.frames)
        .distanceTo(point) < 1e-9,
  );
  if (isEven) addTrack(joints[0], 'translation', vectors(ends), [0, clip.frames]);
  else addTrack(joints[0], 'translation', vectors(path));
  joints.forEach((node, joint) => {
    const baked = keys.map((key) => key.rotations[joint]);
    if (baked.every(({ w }) => Math.abs(w) > 1 - 1e-9)) return;
    const frames = thinKeys(clip, node.getName(), baked);
    const rotations = frames.map((frame) => baked[frame]);
    // The root's turn adds up over loops, so it keeps full precision.
    const values =
      joint === 0
        ? store('VEC4', Float32Array.from(rotations.flatMap((rotation) => rotation.toArray())))
        : store('VEC4', packRotations(rotations)).setNormalized(true);
    addTrack(node, 'rotation', values, frames);
  });
}

/** Builds the bytes of mannequin.glb. */
export async function generateMannequin(): Promise<Uint8Array> {
  const document = new Document();
  const store = accessorStore(document);
  const mesh = await buildMesh();
  const joints = addJoints(document);
  const scene = document
    .createScene()
    .addChild(joints[0])
    .addChild(addSkinnedMesh(document, store, mesh, joints));
  document.getRoot().setDefaultScene(scene);
  for (const clip of CLIPS) addClip(document, store, clip, mesh, joints);
  return new NodeIO().setVertexLayout(VertexLayout.SEPARATE).writeBinary(document);
}
