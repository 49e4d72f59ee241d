import type { Camera, GeometryGroup, Mesh, Object3D, SkinnedMesh } from 'three';
import type { Entity } from '../../index.js';
import { splitHead, type SplitGeometry } from './split-head.js';

/**
 * Has a mesh stop short of its head whenever `camera` draws it. Layers would hide its shadow too, and a shader would
 * suit only some materials and one renderer. `isInverse` has every other camera stop short. Returns what undoes it.
 */
function mask(mesh: Mesh, { geometry, ends }: SplitGeometry, camera: Camera, isInverse: boolean): () => void {
  const own = mesh.geometry;
  const hooks: Pick<Mesh, 'onBeforeRender' | 'onAfterRender'> = mesh;
  const { onBeforeRender, onAfterRender } = hooks;
  const { drawRange } = geometry;
  const whole = drawRange.count;
  // A stack, since WebGPURenderer draws shadows in the middle of drawing a mesh.
  const counts: number[] = [];
  const before: Mesh['onBeforeRender'] = (renderer, scene, drawnBy, shape, material, group) => {
    onBeforeRender.call(mesh, renderer, scene, drawnBy, shape, material, group);
    const { start } = (group as unknown as GeometryGroup | null) ?? drawRange;
    const firstOfHead = ends.get(start) ?? Infinity;
    // Both renderers skip a range of less than nothing, but WebGPU warns of an empty one.
    const end = firstOfHead > start ? firstOfHead : start - 1;
    counts.push(drawRange.count);
    drawRange.count = (drawnBy === camera) !== isInverse ? Math.min(end - drawRange.start, whole) : whole;
  };
  const after: Mesh['onAfterRender'] = (renderer, scene, drawnBy, shape, material, group) => {
    drawRange.count = counts.pop() ?? whole;
    onAfterRender.call(mesh, renderer, scene, drawnBy, shape, material, group);
  };
  Object.assign(mesh, { geometry, onBeforeRender: before, onAfterRender: after });
  if (isInverse) mesh.visible = true;
  return () => {
    if (isInverse) mesh.visible = false;
    // Whatever the game has put on since then stays.
    if (mesh.geometry === geometry) mesh.geometry = own;
    if (hooks.onBeforeRender === before) hooks.onBeforeRender = onBeforeRender;
    if (hooks.onAfterRender === after) hooks.onAfterRender = onAfterRender;
  };
}

/**
 * Hides a character's head, and all that it wears there, from one camera. Its shadow and other cameras keep it. A
 * mesh's `userData.firstPerson`, which a VRM's flags set, overrules that.
 */
export class HeadMask {
  /** The meshes that were looked at, with the last frame on which each was found. */
  private readonly meshes = new Map<Mesh, { seen: number; undo: (() => void) | undefined }>();
  private entity: Entity | undefined;
  private frame = 0;

  constructor(private readonly camera: Camera) {}

  /** Call it on every frame, since outfits and hats come and go. With no entity, the head is shown. */
  apply(entity: Entity | undefined): void {
    this.entity = entity;
    this.frame++;
    if (entity?.character) entity.characterView?.model.traverseVisible(this.visit);
    this.meshes.forEach(this.forgetIfGone);
  }

  private readonly visit = (node: Object3D): void => {
    // These are invisible until they are masked, so the walk would pass them over.
    for (let index = 0; index < node.children.length; index++) {
      const child = node.children[index];
      if (!child.visible && child.userData.firstPerson === 'firstPersonOnly') this.visit(child);
    }
    const flag: unknown = node.userData.firstPerson;
    if (!('isMesh' in node) || 'isBatchedMesh' in node || flag === 'both') return;
    const mesh = node as Mesh;
    const isWhole = flag === 'firstPersonOnly' || flag === 'thirdPersonOnly';
    const isSkinned = 'isSkinnedMesh' in mesh && !isWhole;
    if (!isWhole && !isSkinned && !this.hangsFromHead(mesh)) return;
    const known = this.meshes.get(mesh);
    if (known) return void (known.seen = this.frame);
    const joints = isSkinned ? this.entity!.characterView!.jointsOf(mesh as SkinnedMesh) : undefined;
    const split = splitHead(mesh.geometry, joints?.map(this.isInHead), Array.isArray(mesh.material));
    this.meshes.set(mesh, {
      seen: this.frame,
      undo: split && mask(mesh, split, this.camera, flag === 'firstPersonOnly'),
    });
  };

  private readonly forgetIfGone = (
    known: { seen: number; undo: (() => void) | undefined },
    mesh: Mesh,
  ): void => {
    if (known.seen === this.frame) return;
    known.undo?.();
    this.meshes.delete(mesh);
  };

  /** The eye of a body with no head is inside it, so all of that is hidden. */
  private readonly isInHead = (joint: number): boolean => {
    const { rig } = this.entity!.character!;
    return rig.head < 0 || rig.isWithin(joint, rig.head);
  };

  private hangsFromHead(mesh: Mesh): boolean {
    const { character, characterView } = this.entity!;
    const { rig } = character!;
    if (rig.head < 0) return true;
    for (let node: Object3D | null = mesh; node && node !== characterView!.model; node = node.parent) {
      const joint = characterView!.jointOf(node);
      if (joint >= 0) return this.isInHead(joint);
      // The joints of a rigid model are no bones.
      if (node.name && node.name === rig.jointNames[rig.head]) return true;
    }
    return false;
  }
}
