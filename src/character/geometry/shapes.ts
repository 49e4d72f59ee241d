import type { Collider, Heightfield } from '@dimforge/rapier3d-compat';
import { Box3, Vector3, type QuaternionLike, type Vector3Like } from 'three';
import type { Controller } from '../controller.js';
import { isLong, placeHull } from '../hull.js';
import { BoxPiece } from './box-piece.js';
import { CapsulePiece } from './capsule-piece.js';
import { ShapeFrame } from './shape-frame.js';
import { HeightGrid } from './height-grid.js';
import { LathePiece } from './lathe-piece.js';
import type { PieceList } from './piece-list.js';
import { RapierPiece } from './rapier-piece.js';
import { TriangleTree } from './triangle-tree.js';

/** Our own copy of a collider's shape. */
export interface Shape {
  /** About the shape's origin, or Infinity if it is not known. */
  readonly boundingRadius: number;
  /** Whether it is only a skin, with nothing inside to touch. */
  readonly hollow?: boolean;
  /** Whether only Rapier knows its extent and its form, which may change at any time. */
  readonly unbounded?: boolean;
  /** Writes the box around it, in its own frame. */
  bound(target: Box3): void;
  /** Reads the sizes that Rapier can change in place. */
  refresh?(collider: Collider): void;
  /** Adds the pieces that may meet `box`, which is in world space. */
  collect(box: Box3, frame: ShapeFrame, pieces: PieceList): void;
}

const localBox = new Box3();
const halfAxis = new Vector3();

function boundEvenly({ min, max }: Box3, x: number, y: number, z: number): void {
  min.set(-x, -y, -z);
  max.set(x, y, z);
}

export class BoxShape implements Shape {
  private readonly piece = new BoxPiece();

  constructor(
    half: Vector3Like,
    rounding?: number,
    private readonly isRound = rounding !== undefined,
  ) {
    this.piece.half.copy(half);
    this.piece.rounding = rounding ?? 0;
  }

  get boundingRadius(): number {
    return this.piece.half.length() + this.piece.rounding;
  }

  bound({ min, max }: Box3): void {
    min.copy(max.copy(this.piece.half).addScalar(this.piece.rounding)).negate();
  }

  refresh(collider: Collider): void {
    this.piece.half.copy(collider.halfExtents(this.piece.half)!);
    if (this.isRound) this.piece.rounding = collider.roundRadius();
  }

  collect(_box: Box3, frame: ShapeFrame, pieces: PieceList): void {
    pieces.add(this.piece, frame);
  }
}

/** A capsule, or with no `halfHeight` a ball. */
export class CapsuleShape implements Shape {
  private readonly piece = new CapsulePiece();

  constructor(
    radius: number,
    private halfHeight?: number,
  ) {
    this.piece.rounding = radius;
  }

  get boundingRadius(): number {
    return this.piece.rounding + (this.halfHeight ?? 0);
  }

  bound(target: Box3): void {
    boundEvenly(target, this.piece.rounding, this.boundingRadius, this.piece.rounding);
  }

  refresh(collider: Collider): void {
    this.piece.rounding = collider.radius();
    if (this.halfHeight !== undefined) this.halfHeight = collider.halfHeight();
  }

  collect(_box: Box3, frame: ShapeFrame, pieces: PieceList): void {
    frame.turnToWorld(halfAxis.set(0, this.halfHeight ?? 0, 0));
    this.piece.start.subVectors(frame.position, halfAxis);
    this.piece.end.addVectors(frame.position, halfAxis);
    pieces.add(this.piece, frame);
  }
}

export class LatheShape implements Shape {
  private readonly piece = new LathePiece();

  constructor(
    private readonly isCone: boolean,
    radius: number,
    halfHeight: number,
    rounding?: number,
    private readonly isRound = rounding !== undefined,
  ) {
    this.resize(radius, halfHeight, rounding ?? 0);
  }

  get boundingRadius(): number {
    return Math.hypot(this.piece.bottomRadius, this.piece.halfHeight) + this.piece.rounding;
  }

  bound(target: Box3): void {
    const { bottomRadius, halfHeight, rounding } = this.piece;
    boundEvenly(target, bottomRadius + rounding, halfHeight + rounding, bottomRadius + rounding);
  }

  refresh(collider: Collider): void {
    const radius = collider.radius();
    // Rapier 0.19 does not tell a round cone's size.
    if (radius) this.resize(radius, collider.halfHeight(), this.isRound ? collider.roundRadius() : 0);
  }

  collect(_box: Box3, frame: ShapeFrame, pieces: PieceList): void {
    pieces.add(this.piece, frame);
  }

  private resize(radius: number, halfHeight: number, rounding: number): void {
    const { piece } = this;
    piece.bottomRadius = radius;
    piece.topRadius = this.isCone ? 0 : radius;
    piece.halfHeight = halfHeight;
    piece.rounding = rounding;
  }
}

/** Read from the controller, so that each character sees where those before it have just moved. */
export class CharacterShape implements Shape {
  constructor(private readonly controller: Controller) {}

  get boundingRadius(): number {
    return this.controller.state.height;
  }

  bound(target: Box3): void {
    boundEvenly(target, this.boundingRadius, this.boundingRadius, this.boundingRadius);
  }

  collect(_box: Box3, frame: ShapeFrame, pieces: PieceList): void {
    const { state, up } = this.controller;
    const piece = pieces.addCapsule(frame);
    piece.rounding = state.radius;
    piece.start.copy(state.position).addScaledVector(up, state.radius);
    piece.end.copy(state.position).addScaledVector(up, state.height - state.radius);
    if (!isLong(state)) return;
    const hull = pieces.addCapsule(frame);
    hull.rounding = state.radius;
    placeHull(state, state.position, state.rotation, hull.start, hull.end);
  }
}

/** A triangle mesh, or the faces of a convex hull. */
export class MeshShape implements Shape {
  readonly hollow = true;
  private readonly bounds = new Box3();
  private readonly farthest: number;
  private tree: TriangleTree | undefined;

  constructor(
    private readonly vertices: Float32Array,
    private readonly indices: Uint32Array,
    private rounding?: number,
  ) {
    const { min, max } = this.bounds.setFromArray(vertices);
    this.farthest = halfAxis.copy(min).negate().max(max).length();
  }

  bound(target: Box3): void {
    target.copy(this.bounds).expandByScalar(this.rounding ?? 0);
  }

  get boundingRadius(): number {
    return this.farthest + (this.rounding ?? 0);
  }

  refresh(collider: Collider): void {
    if (this.rounding !== undefined) this.rounding = collider.roundRadius();
  }

  collect(box: Box3, frame: ShapeFrame, pieces: PieceList): void {
    const rounding = this.rounding ?? 0;
    this.tree ??= new TriangleTree(this.vertices, this.indices);
    this.tree.collect(frame.boxToLocal(localBox.copy(box)).expandByScalar(rounding), frame, rounding, pieces);
  }
}

export class HeightfieldShape implements Shape {
  readonly boundingRadius: number;
  private readonly grid: HeightGrid;

  constructor(field: Heightfield) {
    this.grid = new HeightGrid(field);
    this.boundingRadius = this.grid.half.length();
  }

  bound(target: Box3): void {
    const { x, y, z } = this.grid.half;
    boundEvenly(target, x, y, z);
  }

  collect(box: Box3, frame: ShapeFrame, pieces: PieceList): void {
    this.grid.collect(frame.boxToLocal(localBox.copy(box)), frame, pieces);
  }
}

export interface Part {
  shape: Shape;
  position: Vector3Like;
  rotation: QuaternionLike;
}

export class CompoundShape implements Shape {
  readonly boundingRadius: number;
  readonly hollow: boolean;
  private readonly bounds = new Box3();
  private readonly parts: { shape: Shape; local: ShapeFrame; world: ShapeFrame }[];

  constructor(parts: Part[]) {
    this.parts = parts.map(({ shape, position, rotation: { x, y, z, w } }) => {
      const local = new ShapeFrame();
      local.position.copy(position);
      local.rotation.set(x, y, z, w);
      local.update();
      shape.bound(localBox);
      this.bounds.union(local.boxToWorld(localBox));
      return { shape, local, world: new ShapeFrame() };
    });
    this.hollow = parts.some(({ shape }) => shape.hollow);
    this.boundingRadius = this.parts.reduce(
      (most, { shape, local }) => Math.max(most, local.position.length() + shape.boundingRadius),
      0,
    );
  }

  bound(target: Box3): void {
    target.copy(this.bounds);
  }

  collect(box: Box3, frame: ShapeFrame, pieces: PieceList): void {
    for (const { shape, local, world } of this.parts) {
      frame.toWorld(world.position.copy(local.position));
      if (box.distanceToPoint(world.position) > shape.boundingRadius) continue;
      world.rotation.multiplyQuaternions(frame.rotation, local.rotation);
      world.update();
      shape.collect(box, world, pieces);
    }
  }
}

/** Any other shape, left to Rapier. It finds one point for each ball, so a hollow needs several. */
export class RapierShape implements Shape {
  readonly boundingRadius = Infinity;
  readonly unbounded = true;
  private readonly pieces: RapierPiece[];

  constructor(convex: boolean) {
    this.pieces = (convex ? [0] : [0, 0.5, 1]).map((startAt) => new RapierPiece(startAt, convex));
  }

  bound(target: Box3): void {
    boundEvenly(target, Infinity, Infinity, Infinity);
  }

  collect(_box: Box3, frame: ShapeFrame, pieces: PieceList): void {
    for (const piece of this.pieces) pieces.add(piece, frame);
  }
}
