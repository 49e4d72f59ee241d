import type { Object3D } from 'three';
import type { CharacterAsset } from 'surefoot';

const HANDS = { rightHand: 'Right hand', leftHand: 'Left hand' } as const;

/** What a hand may hold. Asset packs put every weapon in it, and leave the game to show one. */
export interface Hand {
  label: string;
  items: Object3D[];
}

const isRigid = (node: Object3D): boolean =>
  !!node.getObjectByProperty('isMesh', true) &&
  !node.getObjectByProperty('isSkinnedMesh', true) &&
  !node.getObjectByProperty('isBone', true);

/** The hands of a skinned character that hold more than one thing. */
export function findFullHands({ scene, humanoid }: CharacterAsset): Hand[] {
  if (!humanoid || !scene.getObjectByProperty('isSkinnedMesh', true)) return [];
  return Object.entries(HANDS).flatMap(([bone, label]) => {
    const joints = scene
      .getObjectByName(humanoid[bone as keyof typeof HANDS])
      ?.getObjectsByProperty('isBone', true);
    const items = joints?.map(({ children }) => children.filter(isRigid)).find(({ length }) => length > 1);
    return items ? [{ label, items }] : [];
  });
}

/** `held` is an item's index, or 'all' or 'none'. */
export function hold({ items }: Hand, held: string): void {
  items.forEach((item, index) => (item.visible = held === 'all' || held === String(index)));
}
