import { ShapeType, type Collider } from '@dimforge/rapier3d-compat';
import { Box3, Vector3 } from 'three';
import type { Controller } from '../controller.js';
import { BoxPiece } from './box-piece.js';
import { CapsulePiece } from './capsule-piece.js';
import { HeightGrid } from './height-grid.js';
import type { PieceList } from './piece-list.js';
import { RapierPiece } from './rapier-piece.js';
import type { Surface } from './surface.js';
import { TriangleTree } from './triangle-tree.js';

/** Our own copy of a collider's shape. */
export interface Shape {
  /** About the collider's origin, or Infinity if it is not known. */
  boundingRadius: number;
  /** Whether it is only a skin, with nothing inside to touch. */
  readonly hollow?: boolean;
  /** Reads the sizes that Rapier can change in place. */
  refresh?(collider: Collider): void;
  /** Adds the pieces that may meet `box`, which is in world space. */
  collect(box: Box3, surface: Surface, pieces: PieceList): void;
}

const localBox = new Box3();
const halfAxis = new Vector3();

class BoxShape implements Shape {
  boundingRadius = 0;
  private readonly piece = new BoxPiece();

  refresh(collider: Collider): void {
    collider.halfExtents(this.piece.half);
    this.boundingRadius = this.piece.half.length();
  }

  collect(_box: Box3, surface: Surface, pieces: PieceList): void {
    pieces.add(this.piece, surface);
  }
}

class CapsuleShape implements Shape {
  boundingRadius = 0;
  private halfHeight = 0;
  private readonly piece = new CapsulePiece();

  constructor(private readonly isBall: boolean) {}

  refresh(collider: Collider): void {
    this.piece.radius = collider.radius();
    this.halfHeight = this.isBall ? 0 : collider.halfHeight();
    this.boundingRadius = this.piece.radius + this.halfHeight;
  }

  collect(_box: Box3, surface: Surface, pieces: PieceList): void {
    surface.turnToWorld(halfAxis.set(0, this.halfHeight, 0));
    this.piece.start.subVectors(surface.position, halfAxis);
    this.piece.end.addVectors(surface.position, halfAxis);
    pieces.add(this.piece, surface);
  }
}

/** Read from the controller, so that each character sees where those before it have just moved. */
export class CharacterShape implements Shape {
  boundingRadius = Infinity;
  private readonly piece = new CapsulePiece();

  constructor(private readonly controller: Controller) {}

  collect(_box: Box3, surface: Surface, pieces: PieceList): void {
    const { state, up } = this.controller;
    this.piece.radius = state.radius;
    this.piece.start.copy(state.position).addScaledVector(up, state.radius);
    this.piece.end.copy(state.position).addScaledVector(up, state.height - state.radius);
    pieces.add(this.piece, surface);
  }
}

class MeshShape implements Shape {
  readonly hollow = true;
  readonly boundingRadius: number;
  private readonly vertices: Float32Array;
  private tree: TriangleTree | undefined;

  constructor(collider: Collider) {
    const vertices = (this.vertices = collider.vertices());
    let farthest = 0;
    for (let at = 0; at < vertices.length; at += 3) {
      farthest = Math.max(farthest, vertices[at] ** 2 + vertices[at + 1] ** 2 + vertices[at + 2] ** 2);
    }
    this.boundingRadius = Math.sqrt(farthest);
  }

  collect(box: Box3, surface: Surface, pieces: PieceList): void {
    this.tree ??= new TriangleTree(this.vertices, surface.collider.indices()!);
    this.tree.collect(surface.boxToLocal(box, localBox), surface, pieces);
  }
}

class HeightfieldShape implements Shape {
  readonly boundingRadius: number;
  private readonly grid: HeightGrid;

  constructor(collider: Collider) {
    this.grid = new HeightGrid(collider);
    this.boundingRadius = this.grid.boundingRadius;
  }

  collect(box: Box3, surface: Surface, pieces: PieceList): void {
    this.grid.collect(surface.boxToLocal(box, localBox), surface, pieces);
  }
}

class RapierShape implements Shape {
  boundingRadius = Infinity;
  private readonly pieces = [new RapierPiece(0), new RapierPiece(1)];

  constructor(convex: boolean) {
    if (!convex) this.pieces.push(new RapierPiece(0.5));
    for (const piece of this.pieces) piece.convex = convex;
  }

  collect(_box: Box3, surface: Surface, pieces: PieceList): void {
    for (const piece of this.pieces) pieces.add(piece, surface);
  }
}

export function createShape(collider: Collider): Shape {
  switch (collider.shapeType()) {
    case ShapeType.Cuboid:
      return new BoxShape();
    case ShapeType.Ball:
      return new CapsuleShape(true);
    case ShapeType.Capsule:
      return new CapsuleShape(false);
    case ShapeType.TriMesh:
      return collider.isDeformable() ? new RapierShape(false) : new MeshShape(collider);
    case ShapeType.HeightField:
      return new HeightfieldShape(collider);
    case ShapeType.Compound:
    case ShapeType.Voxels:
    case ShapeType.Polyline:
      return new RapierShape(false);
    default:
      return new RapierShape(true);
  }
}
