import type { Collider, World } from '@dimforge/rapier3d-compat';
import type { Box3 } from 'three';
import type { Controller } from '../controller.js';
import { BoxGrid } from './box-grid.js';
import { CharacterGrid } from './character-grid.js';
import { sortByPlace } from './order.js';
import { RapierTree } from '../../compat/rapier-tree.js';
import { Surface } from './surface.js';

/** Reading this many colliders costs about as much as one search of Rapier's tree. */
const READS_PER_SEARCH = 3;

/** Stands in for `surface.refresh`, and may leave out a read that would find no change. */
export interface SurfaceReader {
  /** Rapier has stepped. */
  noteStep(): void;
  read(surface: Surface): void;
}

/**
 * The solver's view of a Rapier world: its characters, and its scenery, which is every other collider. Scenery is
 * found in Rapier's tree, or else by a survey that reads all of it into a grid. Both give one list in one order.
 */
export class Surfaces {
  readonly characters = new CharacterGrid();
  readonly grid = new BoxGrid<Surface>();
  /** How much scenery there was at Rapier's last step. This is state. All else here is a cache. */
  steppedCount = -1;
  /** Whether the grid is up to date, and in use. */
  surveyed = false;
  reader: SurfaceReader | undefined;
  private readonly tree: RapierTree;
  private readonly known = new WeakMap<Collider, Surface>();
  private readonly inGrid: Surface[] = [];
  /** The last survey's colliders in order, each with its surface or null for a character, to spare looking them up. */
  private readonly listed: Collider[] = [];
  private readonly listedSurfaces: (Surface | null)[] = [];
  private listedCount = 0;
  private anyUnbounded = false;
  private epoch = 0;
  private restoredAt = 0;
  private propagatedAt = -1;

  constructor(private readonly physics: World) {
    this.tree = new RapierTree(physics);
  }

  private get sceneryCount(): number {
    return this.physics.colliders.len() - this.characters.grid.size;
  }

  /** Whether colliders have been added since Rapier last built its tree. */
  get treeIsBehind(): boolean {
    return this.sceneryCount > this.steppedCount;
  }

  /** Call whenever the user's code may have changed a collider. */
  expire(): void {
    this.epoch++;
    this.surveyed = false;
  }

  /** Call once Rapier has stepped. It picks the cheaper way to serve every character. */
  expireAfterStep(): void {
    this.expire();
    this.reader?.noteStep();
    this.propagatedAt = this.epoch;
    this.steppedCount = this.sceneryCount;
    if (this.steppedCount > READS_PER_SEARCH * this.characters.grid.size) {
      this.cutList(0);
      return this.dropUnread();
    }
    this.survey();
    // Only Rapier knows how far such a shape reaches.
    if (this.anyUnbounded) this.surveyed = false;
  }

  /** Call once Rapier's world has been replaced: any handle may now mean another collider. */
  expireAfterRestore(): void {
    this.expire();
    this.restoredAt = this.epoch;
    this.cutList(0);
  }

  /** Brings colliders to where the user has put their bodies. Call it before any is read in an epoch. */
  propagate(): void {
    if (this.propagatedAt !== this.epoch) this.physics.propagateModifiedBodyPositionsToColliders();
    this.propagatedAt = this.epoch;
  }

  /** Reads all the scenery, so that `near` is right even for what was added or moved since Rapier's step. */
  survey(): void {
    if (this.surveyed) return;
    this.anyUnbounded = false;
    this.listedCount = 0;
    this.physics.colliders.forEach(this.enter);
    this.cutList(this.listedCount);
    this.dropUnread();
    this.surveyed = true;
  }

  addCharacter(controller: Controller): void {
    this.known.set(controller.collider, this.characters.add(controller));
  }

  removeCharacter(controller: Controller): void {
    this.known.delete(controller.surface.collider);
    this.characters.remove(controller);
  }

  /** A removed collider must not be touched, or Rapier panics. */
  isInWorld(collider: Collider): boolean {
    return this.physics.getCollider(collider.handle) === collider;
  }

  of(collider: Collider): Surface {
    let surface = this.known.get(collider);
    if (!surface) this.known.set(collider, (surface = new Surface(collider, null)));
    return surface.character ? surface : this.read(surface);
  }

  /** Writes the scenery whose bounds meet `box` to the front of `target`, and returns how much. */
  near(box: Box3, target: Surface[]): number {
    if (this.surveyed) return sortByPlace(target, this.grid.search(box, target));
    let count = 0;
    for (let at = this.tree.search(box) - 1; at >= 0; at--) {
      const surface = this.of(this.tree.found[at]);
      if (!surface.character && surface.bounds.intersectsBox(box)) target[count++] = surface;
    }
    return sortByPlace(target, count);
  }

  private read(surface: Surface): Surface {
    if (surface.epoch === this.epoch) return surface;
    if (surface.epoch < this.restoredAt) surface.doubt();
    surface.epoch = this.epoch;
    if (this.reader) this.reader.read(surface);
    else surface.refresh(this.physics);
    return surface;
  }

  private cutList(length: number): void {
    this.listed.length = this.listedSurfaces.length = length;
  }

  private readonly enter = (collider: Collider): void => {
    const place = this.listedCount++;
    if (this.listed[place] !== collider) {
      const found = this.of(collider);
      this.listed[place] = collider;
      this.listedSurfaces[place] = found.character ? null : found;
    }
    const surface = this.listedSurfaces[place];
    if (!surface) return;
    this.read(surface);
    if (surface.shape.unbounded) this.anyUnbounded = true;
    if (surface.gridId < 0) {
      surface.gridId = this.grid.add(surface, surface.bounds);
      this.inGrid.push(surface);
    } else if (surface.gridFingerprint !== surface.fingerprint)
      this.grid.move(surface.gridId, surface.bounds);
    surface.gridFingerprint = surface.fingerprint;
  };

  /** Takes out of the grid whatever was not read in this epoch, so that it holds on to nothing that was removed. */
  private dropUnread(): void {
    const { inGrid } = this;
    let kept = 0;
    for (const surface of inGrid) {
      if (surface.epoch === this.epoch) inGrid[kept++] = surface;
      else {
        this.grid.remove(surface.gridId);
        surface.gridId = -1;
      }
    }
    inGrid.length = kept;
  }
}
