import { MathUtils, Quaternion, Vector3, type Object3D } from 'three';
import { restMatrixOf } from '../../springs/index.js';
import { GROUPS, LOOK_AT, type Expression } from '../face/definition.js';
import type { GazeDefinition } from '../face/gaze.js';
import { RangeMap } from '../face/range-map.js';
import { choiceOf, listOf, numberOf, vectorOf, type Json, type VrmFile } from './vrm-file.js';

const RANGES = ['HorizontalInner', 'HorizontalOuter', 'VerticalDown', 'VerticalUp'];

function readRange(given: Json | undefined, turnsBones: boolean): RangeMap {
  const { inputMaxValue, outputScale, xRange, yRange, curve } = given ?? {};
  const input = MathUtils.degToRad(numberOf(inputMaxValue ?? xRange, 'input range', 90));
  const output = numberOf(outputScale ?? yRange, 'output range', turnsBones ? 10 : 1);
  const keys = listOf(curve, 'curve').map((value) => numberOf(value, 'curve', 0));
  return new RangeMap(input, turnsBones ? MathUtils.degToRad(output) : output, keys);
}

function findBone(file: VrmFile, name: string): Object3D | undefined {
  const index = file.old
    ? listOf(file.old.humanoid?.humanBones, 'humanBones').find(({ bone }) => (bone as unknown) === name)?.node
    : file.current?.humanoid?.humanBones?.[name]?.node;
  return file.source.nodes[Number(index)];
}

/** Undefined for an avatar that has nothing to show a gaze with. */
export function readGaze(file: VrmFile, expressions: readonly Expression[]): GazeDefinition | undefined {
  const { old, current, source } = file;
  const given = (old ? old.firstPerson : current?.lookAt) ?? {};
  const type = old
    ? choiceOf(given.lookAtTypeName, 'lookAtTypeName', ['Bone', 'BlendShape'])
    : choiceOf(given.type, 'type', ['bone', 'expression']);
  const turnsBones = type.toLowerCase() === 'bone';
  const restOf = (node: Object3D): Quaternion => {
    const rotation = new Quaternion();
    restMatrixOf(source.rig, node).decompose(new Vector3(), rotation, new Vector3());
    return rotation.normalize();
  };
  const eyes = ['leftEye', 'rightEye'].flatMap((name) => {
    const node = turnsBones ? findBone(file, name) : undefined;
    return node ? { node, outward: name === 'leftEye' ? 1 : -1, parentRest: restOf(node.parent!) } : [];
  });
  const looks = GROUPS[LOOK_AT].names.map((name) =>
    turnsBones ? -1 : expressions.findIndex((expression) => expression.name === name),
  );
  const head = findBone(file, 'head');
  if (!head || (eyes.length === 0 && looks.every((index) => index < 0))) return undefined;

  const [inner, outer, down, up] = RANGES.map((name) =>
    readRange(given[(old ? 'lookAt' : 'rangeMap') + name], turnsBones),
  );
  const origin = vectorOf(given.offsetFromHeadBone ?? given.firstPersonBoneOffset, 'offset', [0, 0.06, 0]);
  // VRM 0.x has it in Unity's axes.
  if (old) origin.z *= -1;
  return { head, headRest: restOf(head), origin, eyes, looks, inner, outer, down, up };
}
