// The figure of avatar-body.ts as a VRM of either version, and a VRMA for it. They run in a page too.
import { JOINTS } from '../../assets/mannequin/skeleton.js';
import { GltfWriter, MORPHS, writeFigure, writeSkeleton } from './avatar-body.js';

/** Edits a file's JSON. `at` gives a node's index. */
export type Change = (json, at: (name: string) => number) => unknown;

export const BODY_BONES = JOINTS.map(({ name }) => name).filter((name) => !/Root|Finger|Thumb/.test(name));
const HAIR = { hitRadius: 0.02, gravityPower: 0.3, dragForce: 0.3 };
const TAIL = { hitRadius: 0.03, gravityPower: 0.1, dragForce: 0.15 };
const boneName = (name: string) => name[0].toLowerCase() + name.slice(1);
const humanBones = (at, names: string[]) =>
  Object.fromEntries(names.map((name) => [boneName(name), { node: at(name) }]));

function current(json, at) {
  const morph = (name: string, weight = 1) => ({
    morphTargetBinds: [{ node: at('Face'), index: MORPHS.indexOf(name), weight }],
  });
  const range = (inputMaxValue: number, outputScale: number) => ({ inputMaxValue, outputScale });
  const chain = (names: string[], settings) => names.map((name) => ({ node: at(name), ...settings }));
  const constrain = (name: string, constraint) =>
    (json.nodes[at(name)].extensions = { VRMC_node_constraint: { specVersion: '1.0', constraint } });
  constrain('Sleeve', { aim: { source: at('LeftLowerArm'), aimAxis: 'PositiveX' } });
  constrain('Twist', { roll: { source: at('LeftHand'), rollAxis: 'X', weight: 0.5 } });
  constrain('Charm', { rotation: { source: at('RightUpperArm'), weight: 0.7 } });
  json.extensionsUsed = ['VRMC_vrm', 'VRMC_springBone', 'VRMC_node_constraint'];
  json.extensions = {
    VRMC_vrm: {
      specVersion: '1.0',
      meta: {
        name: 'Boxy',
        authors: ['A', 'B'],
        licenseUrl: 'https://vrm.dev/licenses/1.0/',
        commercialUsage: 'corporation',
      },
      humanoid: { humanBones: humanBones(at, [...BODY_BONES, 'LeftEye', 'RightEye']) },
      lookAt: {
        type: 'bone',
        offsetFromHeadBone: [0, 0.08, 0.05],
        rangeMapHorizontalInner: range(60, 8),
        rangeMapHorizontalOuter: range(40, 14),
        rangeMapVerticalDown: range(50, 11),
        rangeMapVerticalUp: range(50, 11),
      },
      expressions: {
        preset: {
          ...Object.fromEntries(MORPHS.map((name) => [name, morph(name)])),
          happy: { ...morph('happy', 0.8), overrideBlink: 'blend', overrideMouth: 'blend' },
          angry: { ...morph('happy', 0.1), isBinary: true, overrideLookAt: 'block', overrideMouth: 'block' },
          ih: { ...morph('ih'), isBinary: true },
        },
        custom: {
          blush: { materialColorBinds: [{ material: 1, type: 'color', targetValue: [1, 0.1, 0.1, 0.5] }] },
          glow: { materialColorBinds: [{ material: 1, type: 'emissionColor', targetValue: [0, 0.4, 0, 1] }] },
          dizzy: { textureTransformBinds: [{ material: 1, scale: [0.5, 2], offset: [0.25, 0.5] }] },
        },
      },
    },
    VRMC_springBone: {
      specVersion: '1.0',
      colliders: [
        { node: at('Head'), shape: { sphere: { offset: [0, 0.06, -0.02], radius: 0.11 } } },
        {
          node: at('Chest'),
          shape: { capsule: { offset: [-0.1, 0.05, -0.02], tail: [0.1, 0.1, -0.02], radius: 0.12 } },
        },
      ],
      colliderGroups: [{ colliders: [0, 1] }],
      springs: [
        {
          name: 'Hair',
          joints: chain(['Hair1', 'Hair2', 'Hair3', 'Hair4', 'HairEnd'], { ...HAIR, stiffness: 0.8 }),
          colliderGroups: [0],
        },
        {
          name: 'Tail',
          joints: chain(['Tail1', 'Tail2', 'Tail3'], { ...TAIL, stiffness: 1.2 }),
          center: at('Root'),
        },
        { name: 'Earring', joints: chain(['Earring', 'EarringEnd'], { ...HAIR, stiffness: 0.5 }) },
      ],
    },
  };
}

function old(json, at) {
  const presets = {
    blink: 'blink',
    a: 'aa',
    joy: 'happy',
    lookleft: 'lookLeft',
    lookright: 'lookRight',
    lookup: 'lookUp',
    lookdown: 'lookDown',
  };
  const range = (xRange: number, yRange: number) => ({ xRange, yRange, curve: [0, 0, 0, 1, 1, 1, 1, 0] });
  const material = (name: string, propertyName: string, targetValue: number[]) => ({
    name,
    presetName: 'unknown',
    materialValues: [{ materialName: 'Skin', propertyName, targetValue }],
  });
  const gravityDir = { x: 0, y: -1, z: 0 };
  json.extensionsUsed = ['VRM'];
  json.extensions = {
    VRM: {
      meta: {
        title: 'Boxy',
        author: 'A',
        allowedUserName: 'Everyone',
        violentUssageName: 'Allow',
        licenseName: 'CC_BY',
      },
      humanoid: {
        humanBones: [...BODY_BONES, 'LeftEye', 'RightEye'].map((name) => ({
          bone: boneName(name),
          node: at(name),
        })),
      },
      firstPerson: {
        firstPersonBoneOffset: { x: 0, y: 0.08, z: 0.05 },
        lookAtTypeName: 'Bone',
        lookAtHorizontalInner: range(60, 8),
        lookAtHorizontalOuter: range(40, 14),
        lookAtVerticalDown: range(50, 11),
        lookAtVerticalUp: range(50, 11),
      },
      blendShapeMaster: {
        blendShapeGroups: [
          ...Object.entries(presets).map(([presetName, name]) => ({
            name: presetName.toUpperCase(),
            presetName,
            isBinary: name === 'aa',
            binds: [{ mesh: 1, index: MORPHS.indexOf(name), weight: name === 'happy' ? 80 : 100 }],
          })),
          material('blush', '_Color', [1, 0.1, 0.1, 0.5]),
          material('glow', '_EmissionColor', [0, 0.4, 0, 1]),
          material('dizzy', '_MainTex_ST', [0.5, 2, 0.25, 0.125]),
        ],
      },
      secondaryAnimation: {
        colliderGroups: [
          { node: at('Head'), colliders: [{ offset: { x: 0, y: 0.06, z: -0.02 }, radius: 0.11 }] },
          { node: at('Chest'), colliders: [{ offset: { x: 0, y: 0.08, z: -0.03 }, radius: 0.13 }] },
        ],
        boneGroups: [
          {
            ...HAIR,
            stiffiness: 0.8,
            gravityDir,
            center: -1,
            bones: [at('Hair1'), at('Earring')],
            colliderGroups: [0, 1],
          },
          { ...TAIL, stiffiness: 1.2, gravityDir, center: at('Root'), bones: [at('Tail1')] },
        ],
      },
    },
  };
}

const figures: GltfWriter[] = [];

/** With no version, it is a plain glTF. */
export function avatarFile(version: 0 | 1 | undefined, change?: Change) {
  const figure = (figures[Number(version === 0)] ??= writeFigure(version === 0));
  const writer: GltfWriter = Object.assign(Object.create(figure), { json: structuredClone(figure.json) });
  [old, current][version]?.(writer.json, writer.indexOf);
  change?.(writer.json, writer.indexOf);
  return writer.toGlb();
}

/**
 * Over 2 s, `happy` rises from 0 to 1 and the gaze turns 0.4 rad to the left. The right arm moves for `bodySeconds`.
 * With none, the file has no body. `isInScene` is of the face's nodes.
 */
export function animationFile(bodySeconds: number, expression = 'happy', isInScene = true) {
  const writer = new GltfWriter();
  const { json, indexOf: at } = writer;
  if (bodySeconds > 0) writeSkeleton(writer, false, []);
  const [weight, gaze] = ['Weight', 'Gaze'].map((name) => json.nodes.push({ name }) - 1);
  const tracks = [
    [weight, 'translation', 2, [0, 0, 0, 1, 0, 0]],
    [gaze, 'rotation', 2, [0, 0, 0, 1, 0, Math.sin(0.2), 0, Math.cos(0.2)]],
    [at('RightUpperArm'), 'rotation', bodySeconds, [0, 0, 0, 1, 0, 0, 0.6, 0.8]],
  ].slice(0, bodySeconds > 0 ? 3 : 2) as [number, string, number, number[]][];
  const samplers = tracks.map(([, , seconds, values]) => ({
    input: writer.accessor(Float32Array.of(0, seconds), 1),
    output: writer.accessor(Float32Array.from(values), values.length / 2),
  }));
  Object.assign(json, {
    scenes: [{ nodes: isInScene ? [...new Set([0, weight, gaze])] : [0] }],
    animations: [
      { samplers, channels: tracks.map(([node, path], sampler) => ({ sampler, target: { node, path } })) },
    ],
    extensionsUsed: ['VRMC_vrm_animation'],
    extensions: {
      VRMC_vrm_animation: {
        specVersion: '1.0',
        humanoid: bodySeconds > 0 ? { humanBones: humanBones(at, BODY_BONES) } : undefined,
        expressions: { preset: { [expression]: { node: weight } } },
        lookAt: { node: gaze },
      },
    },
  });
  return writer.toGlb();
}
