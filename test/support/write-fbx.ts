import { deflateSync } from 'node:zlib';
import { Euler, MathUtils, Quaternion, type AnimationClip, type Object3D } from 'three';

type Value = string | number | bigint | Uint8Array | Float32Array | Float64Array | Int32Array | BigInt64Array;
export type FbxRecord = [name: string, values: Value[], children?: FbxRecord[]];

const TICKS_PER_SECOND = 46186158000;

const property = (name: string, type: string, ...values: Value[]): FbxRecord => [
  'P',
  [name, type, '', 'A', ...values],
];

const degreesOf = (turn: Quaternion) =>
  (new Euler().setFromQuaternion(turn, 'ZYX').toArray().slice(0, 3) as number[]).map(MathUtils.radToDeg);

export interface FbxOptions {
  /** How many meshes to bind to the bones. Each is one triangle, as tall as `height`. */
  skins?: number;
  height?: number;
  camera?: boolean;
  /** A colour map, which is also named as the alpha map, as Mixamo does. */
  texture?: { file: string; content?: Uint8Array };
}

/** The records of an FBX in centimetres, laid out as Mixamo's are: one take called mixamo.com, beside an empty one. */
export function fbxRecords(
  top: Object3D,
  clip: AnimationClip | undefined,
  { skins = 0, height = 180, camera, texture }: FbxOptions = {},
) {
  const objects: FbxRecord[] = [];
  const links: FbxRecord[] = [];
  const add = (kind: string, name: string, type: string, children: FbxRecord[] = []) => {
    const id = BigInt(1000 + objects.length);
    objects.push([kind, [id, `${kind}::${name}`, type], children]);
    return id;
  };
  const link = (child: bigint, parent: bigint, slot?: string) =>
    links.push(['C', slot ? ['OP', child, parent, slot] : ['OO', child, parent]]);

  const ids = new Map<Object3D, bigint>();
  top.updateWorldMatrix(true, true);
  top.traverse((bone) => {
    const placed = [
      property('Lcl Translation', 'Lcl Translation', ...bone.position.clone().multiplyScalar(100).toArray()),
      property('Lcl Rotation', 'Lcl Rotation', ...degreesOf(bone.quaternion)),
    ];
    ids.set(bone, add('Model', bone.userData.name, 'LimbNode', [['Properties70', [], placed]]));
    link(ids.get(bone)!, ids.get(bone.parent!) ?? 0n);
  });
  if (camera) {
    const model = add('Model', 'Camera', 'Camera', [['Version', [232]]]);
    link(model, 0n);
    link(add('NodeAttribute', 'Camera', 'Camera', [['TypeFlags', ['Camera']]]), model);
  }

  for (let skin = 0; skin < skins; skin++) {
    const mesh = add('Model', `Surface${skin}`, 'Mesh', [['Version', [232]]]);
    const geometry = add('Geometry', '', 'Mesh', [
      ['Vertices', [Float64Array.of(-30, 0, skin, 30, 0, skin, 0, height, skin)]],
      ['PolygonVertexIndex', [Int32Array.of(0, 1, -3)]],
      [
        'LayerElementUV',
        [0],
        [
          ['MappingInformationType', ['ByPolygonVertex']],
          ['ReferenceInformationType', ['Direct']],
          ['UV', [Float64Array.of(0, 0, 1, 0, 0.5, 1)]],
        ],
      ],
    ]);
    const deformer = add('Deformer', '', 'Skin', [['Version', [101]]]);
    const material = add('Material', 'Body', '', [['ShadingModel', ['phong']]]);
    for (const [child, parent] of [
      [mesh, 0n],
      [geometry, mesh],
      [deformer, geometry],
      [material, mesh],
    ])
      link(child, parent);
    for (const [bone, id] of ids) {
      const bound = bone.matrixWorld.elements.map((value, at) => (at >= 12 && at < 15 ? 100 * value : value));
      const weights: FbxRecord[] =
        bone === top
          ? [
              ['Indexes', [Int32Array.of(0, 1, 2)]],
              ['Weights', [Float64Array.of(1, 1, 1)]],
            ]
          : [];
      const cluster = add('Deformer', '', 'Cluster', [
        ...weights,
        ['TransformLink', [Float64Array.from(bound)]],
      ]);
      link(cluster, deformer);
      link(id, cluster);
    }
    if (!texture) continue;
    const path = `..\\..\\home\\author\\${texture.file}`;
    const content: FbxRecord[] = texture.content ? [['Content', [texture.content]]] : [];
    const map = add('Texture', 'skin', '', [['FileName', [path]]]);
    link(add('Video', 'skin', 'Clip', [['RelativeFilename', [path]], ...content]), map);
    for (const slot of ['DiffuseColor', 'TransparentColor']) link(map, material, slot);
  }

  const [, layer] = ['Take 001', 'mixamo.com'].map((name) => {
    const own = add('AnimationLayer', 'Layer0', '');
    link(own, add('AnimationStack', name, ''));
    return own;
  });
  for (const { name, times, values } of clip?.tracks ?? []) {
    const isTurn = name.endsWith('quaternion');
    const keys = Array.from(times, (_, key) =>
      isTurn
        ? degreesOf(new Quaternion().fromArray(values, 4 * key))
        : Array.from(values.slice(3 * key, 3 * key + 3), (value) => 100 * value),
    );
    const node = add('AnimationCurveNode', isTurn ? 'R' : 'T', '');
    link(node, layer);
    link(
      node,
      ids.get(top.getObjectByProperty('uuid', name.split('.')[0])!)!,
      isTurn ? 'Lcl Rotation' : 'Lcl Translation',
    );
    [...'XYZ'].forEach((axis, at) => {
      const curve: FbxRecord[] = [
        [
          'KeyTime',
          [BigInt64Array.from(Array.from(times), (time) => BigInt(Math.round(time * TICKS_PER_SECOND)))],
        ],
        ['KeyValueFloat', [Float32Array.from(keys, (key) => key[at])]],
      ];
      link(add('AnimationCurve', '', '', curve), node, `d|${axis}`);
    });
  }
  return [
    ['GlobalSettings', [], [['Properties70', [], [property('UnitScaleFactor', 'double', 1)]]]],
    ['Objects', [], objects],
    ['Connections', [], links],
  ] as FbxRecord[];
}

export function textFbx(records: FbxRecord[], version = 7400) {
  const write = ([name, values, children]: FbxRecord, tabs: string): string => {
    const [first] = values;
    if (typeof first === 'object')
      return `${tabs}${name}: *${first.length} {\n${tabs}\ta: ${first.join(',')}\n${tabs}}\n`;
    const line = `${tabs}${name}: ${values.map((value) => (typeof value === 'string' ? `"${value}"` : value)).join(name === 'C' || name === 'P' ? ',' : ', ')}`;
    return children
      ? `${line} {\n${children.map((child) => write(child, `${tabs}\t`)).join('')}${tabs}}\n`
      : `${line}\n`;
  };
  const header: FbxRecord = ['FBXHeaderExtension', [], [['FBXVersion', [version]]]];
  return `; FBX project file\n${[header, ...records].map((record) => write(record, '')).join('')}`;
}

const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);

function encode(value: Value): Buffer {
  const tagged = (tag: string, ...parts: Uint8Array[]) => Buffer.concat([Buffer.from(tag), ...parts]);
  if (typeof value === 'number') return tagged('D', Buffer.from(Float64Array.of(value).buffer));
  if (typeof value === 'bigint') return tagged('L', Buffer.from(BigInt64Array.of(value).buffer));
  if (typeof value === 'string') {
    const text = Buffer.from(value.replace(/^(\w+)::(.*)$/, '$2\0\x01$1'));
    return tagged('S', words(text.length), text);
  }
  if (value instanceof Uint8Array) return tagged('R', words(value.length), value);
  const packed = deflateSync(value);
  const tag = { Float32Array: 'f', Float64Array: 'd', Int32Array: 'i', BigInt64Array: 'l' }[
    value[Symbol.toStringTag]
  ];
  return tagged(tag, words(value.length, 1, packed.length), packed);
}

export function binaryFbx(records: FbxRecord[], version = 7700) {
  const head = (...values: number[]) =>
    words(...values.flatMap((value) => (version >= 7500 ? [value, 0] : [value])));
  const closing = Buffer.concat([head(0, 0, 0), Buffer.alloc(1)]);
  function list(all: FbxRecord[], at: number): Buffer {
    const parts = all.map(([name, values, children]) => {
      const properties = Buffer.concat(values.map(encode));
      const start = at + closing.length + name.length + properties.length;
      const inner = children ? list(children, start) : Buffer.alloc(0);
      at = start + inner.length;
      return Buffer.concat([
        head(at, values.length, properties.length),
        Buffer.of(name.length),
        Buffer.from(name),
        properties,
        inner,
      ]);
    });
    return Buffer.concat([...parts, closing]);
  }
  return Buffer.concat([
    Buffer.from('Kaydara FBX Binary  \0\x1a\0'),
    words(version),
    list(records, 27),
    Buffer.alloc(160),
  ]);
}
