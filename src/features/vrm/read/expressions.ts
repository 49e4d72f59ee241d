import type { Mesh } from 'three';
import { describeValue } from '../../../core/index.js';
import { COLORS, type MaterialBind } from '../face/bound-material.js';
import { GROUPS, type Expression, type FaceDefinition } from '../face/definition.js';
import type { MorphBind } from '../face/mesh-writers.js';
import { choiceOf, listOf, numberOf, numbersOf, type Json, type VrmFile } from './vrm-file.js';

const OLD_PRESETS = new Map(
  Object.entries({
    ...{ a: 'aa', i: 'ih', u: 'ou', e: 'ee', o: 'oh', neutral: 'neutral' },
    ...{ joy: 'happy', angry: 'angry', sorrow: 'sad', fun: 'relaxed' },
    ...{ blink: 'blink', blink_l: 'blinkLeft', blink_r: 'blinkRight' },
    ...{ lookup: 'lookUp', lookdown: 'lookDown', lookleft: 'lookLeft', lookright: 'lookRight' },
  }),
);
const OLD_COLORS = ['_Color', '_EmissionColor', '_ShadeColor', '_RimColor', '_OutlineColor'] as const;
const COLOR_TYPES = [
  'color',
  'emissionColor',
  'shadeColor',
  'rimColor',
  'outlineColor',
  'matcapColor',
] as const;

/** Gathers expressions, and their binds by the mesh that they change. */
class ExpressionReader {
  readonly face = {
    expressions: [] as Expression[],
    morphs: new Map<Mesh, MorphBind[]>(),
    materials: new Map<Mesh, MaterialBind[]>(),
  };

  constructor(private readonly file: VrmFile) {}

  readCurrent(name: string, given: Json): void {
    const { file } = this;
    const what = this.begin(name, given);
    const meshesOf = ({ material }: Json): Mesh[] =>
      file.meshesOfMaterial((_, at) => at === Number(material));
    file.each(`${what} morph bind`, given.morphTargetBinds, ({ node, index, weight }) =>
      this.bindMorph(file.meshesOfNode(node), index, numberOf(weight, 'weight', 1)),
    );
    file.each(`${what} colour bind`, given.materialColorBinds, (bind) =>
      this.bindColor(meshesOf(bind), choiceOf(bind.type, 'type', COLOR_TYPES), bind.targetValue),
    );
    file.each(`${what} texture bind`, given.textureTransformBinds, (bind) => {
      const target = [...numbersOf(bind.scale, 'scale', [1, 1]), ...numbersOf(bind.offset, 'offset', [0, 0])];
      this.bindMaterial(meshesOf(bind), 'uv', target);
    });
  }

  readOld(given: Json): void {
    const { file } = this;
    const what = this.begin(OLD_PRESETS.get(file.source.text(given.presetName) ?? '') ?? given.name, given);
    file.each(`${what} morph bind`, given.binds, ({ mesh, index, weight }) =>
      this.bindMorph(file.meshesOfMesh(mesh), index, numberOf(weight, 'weight', 100) / 100),
    );
    file.each(
      `${what} material bind`,
      given.materialValues,
      ({ materialName, propertyName, targetValue }) => {
        const meshes = file.meshesOfMaterial(({ name }) => name === materialName);
        const property = choiceOf(propertyName, 'propertyName', [...OLD_COLORS, '_MainTex_ST']);
        if (property !== '_MainTex_ST')
          return this.bindColor(meshes, COLOR_TYPES[OLD_COLORS.indexOf(property)], targetValue);
        // Unity's textures begin at the bottom.
        const [width, height, left, bottom] = numbersOf(targetValue, 'targetValue', [1, 1, 0, 0]);
        this.bindMaterial(meshes, 'uv', [width, height, left, 1 - bottom - height]);
      },
    );
  }

  /** Adds an expression, which the binds that follow belong to. Returns what warnings call it. */
  private begin(givenName: unknown, given: Json): string {
    const { expressions } = this.face;
    const name = this.file.source.text(givenName);
    if (!name) throw new TypeError('it has no name.');
    if (expressions.some((other) => other.name === name)) throw new TypeError('another has its name.');
    const overrides = GROUPS.map(({ override }) =>
      choiceOf(given[override], override, ['none', 'block', 'blend'] as const),
    );
    const group = GROUPS.findIndex(({ names }) => names.includes(name));
    expressions.push({ name, isBinary: Boolean(given.isBinary), overrides, group });
    return `"${name}"'s`;
  }

  private bindMorph(meshes: readonly Mesh[], given: unknown, weight: number): void {
    const index = given as number;
    if (!Number.isInteger(index) || meshes.some((mesh) => mesh.morphTargetInfluences?.[index] === undefined))
      throw new RangeError(`it names morph target ${describeValue(index)}, which its mesh lacks.`);
    this.add(this.face.morphs, meshes, { index, weight });
  }

  private bindColor(meshes: readonly Mesh[], type: keyof typeof COLORS, value: unknown): void {
    const { source } = this.file;
    const target = numbersOf(listOf(value, 'targetValue'), 'targetValue', [0, 0, 0, 1]);
    const able = meshes.filter(({ material }) => COLORS[type] in [material].flat()[0]);
    this.bindMaterial(able, type, target);
    if (able.length === meshes.length || !source.isDrawn) return;
    source.warn(
      `its expression "${this.face.expressions.at(-1)!.name}" changes a ${type}, which that material lacks. ` +
        'Give the material MToon, and run npm install @pixiv/three-vrm.',
    );
  }

  private bindMaterial(meshes: readonly Mesh[], type: MaterialBind['type'], target: readonly number[]): void {
    this.add(this.face.materials, meshes, { type, target });
  }

  private add<Bind>(
    binds: Map<Mesh, (Bind & { expression: number })[]>,
    meshes: readonly Mesh[],
    bind: Bind,
  ): void {
    const expression = this.face.expressions.length - 1;
    for (const mesh of meshes) binds.set(mesh, [...(binds.get(mesh) ?? []), { ...bind, expression }]);
  }
}

/** The file's expressions, by the names of VRM 1.0. */
export function readExpressions(file: VrmFile): Omit<FaceDefinition, 'gaze'> {
  const reader = new ExpressionReader(file);
  const { preset, custom } = file.current?.expressions ?? {};
  for (const [name, given] of [preset, custom].flatMap((set) => Object.entries(set ?? {})))
    if (given) file.attempt(`expression "${name}"`, () => reader.readCurrent(name, given));
  file.each('expression', file.old?.blendShapeMaster?.blendShapeGroups, (given) => reader.readOld(given));
  return reader.face;
}
