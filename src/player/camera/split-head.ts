import { BufferAttribute, BufferGeometry } from 'three';

/** A geometry whose head comes last, so that a shorter draw range leaves it out. */
export interface SplitGeometry {
  readonly geometry: BufferGeometry;
  /** Where the head's corners begin, by the `start` of each group, or of the draw range if groups are not drawn. */
  readonly ends: ReadonlyMap<number, number>;
}

/** A vertex is of the head if this much of it moves with the head. */
const HEAD_WEIGHT = 0.5;

/** By source, and by what was asked. Sharing the source's buffers, they must last as long as it does. */
const splits = /* @__PURE__ */ new WeakMap<BufferGeometry, Map<string, SplitGeometry | undefined>>();

function headVertexTest(
  { attributes }: BufferGeometry,
  bones: readonly boolean[],
): (vertex: number) => boolean {
  const { skinIndex, skinWeight } = attributes;
  return (vertex) => {
    let weight = 0;
    for (let slot = 0; slot < 4; slot++)
      if (bones[skinIndex.getComponent(vertex, slot)]) weight += skinWeight.getComponent(vertex, slot);
    return weight >= HEAD_WEIGHT;
  };
}

function split(
  source: BufferGeometry,
  isHead: (vertex: number) => boolean,
  byGroup: boolean,
): SplitGeometry | undefined {
  const { index, attributes, morphAttributes, morphTargetsRelative, groups, drawRange } = source;
  const corners = Uint32Array.from(
    { length: (index ?? attributes.position).count },
    (_, at) => index?.getX(at) ?? at,
  );
  const ends = new Map<number, number>();
  let hasHead = false;
  for (const { start, count } of byGroup ? groups : [drawRange]) {
    const [body, head]: number[][] = [[], []];
    for (let at = start; at + 2 < Math.min(start + count, corners.length); at += 3) {
      const triangle = corners.subarray(at, at + 3);
      (triangle.some(isHead) ? head : body).push(...triangle);
    }
    if (head.length > 0) corners.set(body.concat(head), start);
    ends.set(start, start + body.length);
    hasHead ||= head.length > 0;
  }
  if (!hasHead) return undefined;
  const geometry = Object.assign(new BufferGeometry(), {
    attributes,
    morphAttributes,
    morphTargetsRelative,
    groups,
  });
  geometry.setIndex(new BufferAttribute(corners, 1)).setDrawRange(drawRange.start, drawRange.count);
  source.addEventListener('dispose', () => geometry.dispose());
  return { geometry, ends };
}

/**
 * `bones` says which of a skin's bones are in the head, and without it, the whole geometry is. The source is not
 * changed. Returns undefined if none of it is.
 */
export function splitHead(
  source: BufferGeometry,
  bones: readonly boolean[] | undefined,
  byGroup: boolean,
): SplitGeometry | undefined {
  if (!source.attributes.position || (bones && !source.attributes.skinIndex)) return undefined;
  const known = splits.get(source) ?? new Map<string, SplitGeometry | undefined>();
  splits.set(source, known);
  const key = `${byGroup} ${bones?.map(Number).join('')}`;
  if (!known.has(key))
    known.set(key, split(source, bones ? headVertexTest(source, bones) : () => true, byGroup));
  return known.get(key);
}
