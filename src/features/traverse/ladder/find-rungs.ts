import { Box3, MathUtils, Vector3, type Triangle } from 'three';

/** One row of rungs, in the frame of its ladder. It can be climbed from either side. */
export interface Rungs {
  /** The middle of each rung's top, from the lowest up. There are at least two. */
  readonly tops: Vector3[];
  /** The mean rise from one to the next, in metres. */
  readonly spacing: number;
  /** Unit vectors: up, along a rung, and level out of one side. */
  readonly up: Vector3;
  readonly across: Vector3;
  readonly normal: Vector3;
  /** From the middle of a rung to its end, to its front, and to the front of the rails. In metres. */
  readonly halfWidth: number;
  readonly halfThickness: number;
  readonly halfDepth: number;
}

// In metres.
/** The rise between the rungs of an object that shows none. */
const USUAL_SPACING = 0.3;
/** Faces that are nearer in height than this belong to one rung. */
const SAME_RUNG = 0.075;
/** The least that the normal of a rung's top or bottom points up or down. */
const LEVEL = 0.4;
/** No gap between rungs is more than this multiple of the mean. */
const UNEVEN = 2.2;
/** A plain box is climbed on each face that is at least this share as wide as its widest. */
const WIDE_ENOUGH = 0.75;

const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];

type Axes = Pick<Rungs, 'up' | 'across' | 'normal'>;

/** Where the level faces cross the plane through `middle` that is square to the rungs, as height and depth. */
function slice(triangles: Triangle[], middle: Vector3, { up, across, normal }: Axes): number[][] {
  const points: number[][] = [];
  for (const triangle of triangles) {
    if (Math.abs(triangle.getNormal(new Vector3()).dot(up)) < LEVEL) continue;
    const corners = [triangle.a, triangle.b, triangle.c].map((corner) => corner.clone().sub(middle));
    corners.forEach((from, index) => {
      const to = corners[(index + 1) % 3];
      const [start, end] = [from.dot(across), to.dot(across)];
      if (start > 0 === end > 0) return;
      const point = from.clone().lerp(to, start / (start - end));
      points.push([point.dot(up), point.dot(normal)]);
    });
  }
  return points.sort((a, b) => a[0] - b[0]);
}

/** The rungs that the meshes show, if they show an even row. */
function readRungs(
  points: number[][],
  middle: Vector3,
  { up, normal }: Axes,
): Pick<Rungs, 'tops' | 'halfThickness'> | undefined {
  const rungs: { top: number; near: number; far: number }[] = [];
  for (const [height, depth] of points) {
    const last = rungs.at(-1);
    if (!last || height - last.top > SAME_RUNG) rungs.push({ top: height, near: depth, far: depth });
    else
      Object.assign(last, { top: height, near: Math.min(last.near, depth), far: Math.max(last.far, depth) });
  }
  if (rungs.length < 3) return undefined;
  const spacing = (rungs.at(-1)!.top - rungs[0].top) / (rungs.length - 1);
  if (rungs.slice(1).some(({ top }, index) => top - rungs[index].top > UNEVEN * spacing)) return undefined;
  const thicknesses = rungs.map(({ near, far }) => far - near).sort((a, b) => a - b);
  return {
    tops: rungs.map(({ top, near, far }) =>
      middle
        .clone()
        .addScaledVector(up, top)
        .addScaledVector(normal, (near + far) / 2),
    ),
    halfThickness: thicknesses[rungs.length >> 1] / 2,
  };
}

/** Finds the rungs of a ladder whose triangles are in its own axes, or spaces some evenly on each wide face of its box. */
export function findRungs(triangles: Triangle[], up: Vector3): Rungs[] {
  const box = new Box3().setFromPoints(triangles.flatMap(({ a, b, c }) => [a, b, c]));
  const [middle, size] = [box.getCenter(new Vector3()), box.getSize(new Vector3())];
  const [long, ...level] = AXES.toSorted((a, b) => Math.abs(b.dot(up)) - Math.abs(a.dot(up)));
  const height = size.dot(long);
  const count = Math.max(Math.round(height / USUAL_SPACING), 2);
  const rise = long.clone().multiplyScalar(Math.sign(long.dot(up)) * height);
  const even = Array.from({ length: count }, (_, rung) =>
    middle.clone().addScaledVector(rise, (rung + 1) / count - 0.5),
  );

  const ways = level.map((axis, index) => {
    const across = axis.clone().projectOnPlane(up).normalize();
    const axes = { up, across, normal: across.clone().cross(up) };
    const halfDepth = size.dot(level[1 - index]) / 2;
    const shown = readRungs(slice(triangles, middle, axes), middle, axes);
    const { tops, halfThickness } = shown ?? { tops: even, halfThickness: halfDepth };
    const span = tops.at(-1)!.clone().sub(tops[0]);
    // The box of a ladder that was modelled leaning is far deeper than its rails.
    const rails = shown
      ? MathUtils.clamp(halfDepth - Math.abs(span.dot(axes.normal)), halfThickness, halfDepth)
      : halfDepth;
    const spacing = span.dot(up) / (tops.length - 1);
    return {
      isShown: !!shown,
      ...axes,
      tops,
      spacing,
      halfWidth: size.dot(axis) / 2,
      halfThickness,
      halfDepth: rails,
    };
  });
  // Cut lengthwise, a row of rungs shows too, as rungs that are as thick as the ladder is wide.
  const shown = ways.filter(({ isShown }) => isShown).sort((a, b) => a.halfThickness - b.halfThickness);
  const widest = Math.max(...ways.map(({ halfWidth }) => halfWidth));
  return shown.length > 0 ? [shown[0]] : ways.filter(({ halfWidth }) => halfWidth >= WIDE_ENOUGH * widest);
}
