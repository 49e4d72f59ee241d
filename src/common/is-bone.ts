import type { Bone, Object3D } from 'three';

export const isBone = (node: Object3D): boolean => (node as Partial<Bone>).isBone === true;
