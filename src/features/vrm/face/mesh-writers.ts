import type { Material, Mesh } from 'three';
import type { Character } from '../../../core/index.js';
import { BoundMaterial, type MaterialBind } from './bound-material.js';

export interface MorphBind {
  readonly expression: number;
  /** Of the morph target. */
  readonly index: number;
  readonly weight: number;
}

/** Shows the weights of expressions on one character's copy of one mesh. */
export interface MeshWriter {
  write(): void;
  /** Leaves the mesh as the asset has it. */
  dispose(): void;
}

function isShowing(binds: readonly { expression: number }[], weights: Float64Array): boolean {
  for (let index = 0; index < binds.length; index++) if (weights[binds[index].expression] !== 0) return true;
  return false;
}

export class MorphWriter implements MeshWriter {
  /** Not until it is needed, since an instanced character must make its nodes for it. */
  private mesh: Mesh | undefined;

  constructor(
    private readonly entity: Character,
    private readonly source: Mesh,
    private readonly binds: readonly MorphBind[],
    private readonly weights: Float64Array,
  ) {}

  write(): void {
    const { binds, weights } = this;
    if (!this.mesh && !isShowing(binds, weights)) return;
    this.mesh ??= this.entity.characterView!.copyOf(this.source) as Mesh;
    this.dispose();
    const own = this.mesh.morphTargetInfluences!;
    for (let at = 0; at < binds.length; at++)
      own[binds[at].index] += binds[at].weight * weights[binds[at].expression];
  }

  dispose(): void {
    const { binds, mesh, source } = this;
    for (let at = 0; mesh && at < binds.length; at++)
      mesh.morphTargetInfluences![binds[at].index] = source.morphTargetInfluences![binds[at].index];
  }
}

/** A plain character always wears its variants. An instanced one goes back to its crowd's draw when it can. */
export class MaterialWriter implements MeshWriter {
  private readonly byBase = new Map<Material, BoundMaterial>();
  private readonly bound: BoundMaterial[] = [];
  private worn: { mesh: Mesh; before: Mesh['material']; variants: Mesh['material'] } | undefined;

  constructor(
    private readonly entity: Character,
    private readonly source: Mesh,
    private readonly binds: readonly MaterialBind[],
    private readonly weights: Float64Array,
  ) {
    this.write();
  }

  write(): void {
    if (this.entity.instanced && !isShowing(this.binds, this.weights)) return this.takeOff(asItWas);
    this.worn ??= this.putOn();
    for (let index = 0; index < this.bound.length; index++) this.bound[index].moveTextures();
  }

  dispose(): void {
    // The view has let go of its tinted variants by now.
    this.takeOff((material) => this.untinted(material));
    for (const bound of this.bound) bound.dispose();
  }

  private putOn(): MaterialWriter['worn'] {
    const mesh = this.entity.characterView!.copyOf(this.source) as Mesh;
    const before = mesh.material;
    mesh.material = mapMaterials(before, (material) => this.variantOf(this.untinted(material)));
    return { mesh, before, variants: mesh.material };
  }

  private takeOff(restore: (before: Material) => Material): void {
    if (!this.worn) return;
    const { mesh, before, variants } = this.worn;
    // A material that the game has put on since then stays.
    if (mesh.material === variants) mesh.material = mapMaterials(before, restore);
    this.worn = undefined;
  }

  /** A tint is a variant of the asset's material. Ours takes its place, and applies the tint itself. */
  private untinted(material: Material): Material {
    return [this.source.material].flat().find((own) => own === Object.getPrototypeOf(material)) ?? material;
  }

  private variantOf(base: Material): Material {
    if (!this.byBase.has(base)) {
      this.bound.push(new BoundMaterial(base, this.binds, this.weights, this.entity));
      this.byBase.set(base, this.bound.at(-1)!);
    }
    return this.byBase.get(base)!.variant;
  }
}

const asItWas = (material: Material): Material => material;

const mapMaterials = (materials: Mesh['material'], map: (one: Material) => Material): Mesh['material'] =>
  Array.isArray(materials) ? materials.map(map) : map(materials);
