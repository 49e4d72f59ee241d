import { checkHierarchy, checkUnpackedSize, cutOff } from '../limits.js';
import { decodeText } from '../read/detect-format.js';

interface Sized {
  count: number;
  byteStride: number;
}

export interface ChannelTarget {
  node?: number;
  path?: string;
  extensions?: { KHR_animation_pointer?: { pointer?: string } };
}

/** The parts of a glTF that are read here. */
export interface GltfJson {
  asset?: { version?: string };
  extensionsUsed?: string[];
  scene?: number;
  scenes?: { nodes?: number[] }[];
  nodes?: { children?: number[] }[];
  animations?: { name?: string; channels?: { target?: ChannelTarget }[] }[];
  buffers?: { uri?: string; byteLength: number }[];
  bufferViews?: { byteLength: number; byteStride?: number; extensions?: Record<string, Partial<Sized>> }[];
  accessors?: {
    count: number;
    type: string;
    componentType: number;
    bufferView?: number;
    byteOffset?: number;
  }[];
  images?: { uri?: string; bufferView?: number; mimeType?: string }[];
  textures?: { source?: number; extensions?: Record<string, { source?: number }> }[];
}

const GLB_HEADER = 20;
const COMPONENTS: Record<string, number> = {
  SCALAR: 1,
  VEC2: 2,
  VEC3: 3,
  VEC4: 4,
  MAT2: 4,
  MAT3: 9,
  MAT4: 16,
};
const COMPONENT_BYTES: Record<number, number> = { 5120: 1, 5121: 1, 5122: 2, 5123: 2 };

export const isGlb = (bytes: ArrayBuffer): boolean => decodeText(bytes.slice(0, 4)) === 'glTF';

const OLD_VERSION = 'it is glTF 1, and only glTF 2 is supported. Export it again from a current program.';

function jsonTextOf(bytes: ArrayBuffer): string {
  if (!isGlb(bytes)) return decodeText(bytes);
  if (bytes.byteLength < GLB_HEADER) throw cutOff(`it has only ${bytes.byteLength} bytes`);
  const [, version, length, jsonLength] = new Uint32Array(bytes, 0, 4);
  if (version < 2) throw new Error(OLD_VERSION);
  const needed = Math.max(length, GLB_HEADER + jsonLength);
  if (needed > bytes.byteLength) throw cutOff(`it has ${bytes.byteLength} of its ${needed} bytes`);
  return decodeText(bytes.slice(GLB_HEADER, GLB_HEADER + jsonLength));
}

/** Checks the nodes, and returns those that have no parent. */
function checkNodes({ nodes = [] }: GltfJson): number[] {
  const parents = new Map<number, number | undefined>(nodes.map((_, node) => [node, undefined]));
  let shared: number | undefined;
  nodes.forEach(({ children = [] }, node) => {
    for (const child of children) {
      if (!parents.has(child))
        throw new Error(`its node ${node} has a child that does not exist. Export it again.`);
      if (parents.get(child) !== undefined) shared = child;
      parents.set(child, node);
    }
  });
  checkHierarchy(parents);
  if (shared !== undefined) {
    throw new Error(
      `its nodes form a cycle or share a child: node ${shared} has two parents. Export it again.`,
    );
  }
  return [...parents.keys()].filter((node) => parents.get(node) === undefined);
}

function checkSizes({ accessors = [], bufferViews = [] }: GltfJson): void {
  const sizes = accessors.map(({ count, type, componentType, bufferView = -1, byteOffset = 0 }, index) => {
    const element = COMPONENTS[type] * (COMPONENT_BYTES[componentType] ?? 4);
    const { byteLength = Infinity, byteStride = element } = bufferViews[bufferView] ?? {};
    if (count >= 0 && byteOffset + (count - 1) * byteStride + element <= byteLength) return count * element;
    throw new RangeError(
      `its accessor ${index} declares ${count} values, more than it holds. Export it again.`,
    );
  });
  const unpacked = bufferViews
    .flatMap(({ extensions = {} }) => Object.values(extensions))
    .map(({ count = 0, byteStride = 0 }) => Math.abs(count * byteStride));
  checkUnpackedSize([...sizes, ...unpacked].reduce((sum, size) => sum + size, 0));
}

/** A glTF's or GLB's JSON, once it is known that loading it will neither hang nor exhaust memory. */
export function readGltfJson(bytes: ArrayBuffer): GltfJson {
  const text = jsonTextOf(bytes);
  let json: GltfJson;
  try {
    json = JSON.parse(text) as GltfJson;
  } catch (error) {
    const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
    throw count(/\{/g) > count(/\}/g) ? cutOff('its JSON stops before its end') : error;
  }
  if (!json.asset?.version) throw new Error('it is JSON, but not glTF. Check the address and the format.');
  if (Number(json.asset.version) < 2) throw new Error(OLD_VERSION);
  const roots = checkNodes(json);
  checkSizes(json);
  // A file of clips needs no scene. Other scenes are dropped, as three would move shared nodes into them.
  json.scenes = [json.scenes?.[json.scene ?? 0] ?? json.scenes?.[0] ?? { nodes: roots }];
  return json;
}
