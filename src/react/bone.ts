import type { ThreeElements } from '@react-three/fiber';
import { createElement, type ReactNode } from 'react';
import type { Object3D } from 'three';
import type { Character, Entity, HumanoidBone, Simulation } from '../index.js';
import { CharacterContext, SimulationContext, useInside } from './contexts.js';

/** The props of `<Bone>`: a joint, and those of a group, whose lengths are in metres. */
export type BoneProps = Omit<ThreeElements['group'], 'name' | 'attach'> & {
  /** A humanoid's bone, such as `rightHand`, or a joint's own name. */
  name: HumanoidBone | (string & {});
};

function jointOf({ character: { rig, humanoid } }: Character, name: string): number {
  return rig.joint(humanoid?.[name as HumanoidBone] ?? name);
}

/** Hangs `holder` from a joint, and from the same joint of each later model. Returns what takes it off. */
function hang(sim: Simulation, entity: Character & Entity, name: string, holder: Object3D): () => void {
  let view: Entity['characterView'];
  const follow = (): void => {
    if (view === entity.characterView) return;
    view = entity.characterView;
    holder.removeFromParent();
    const { rig } = entity.character;
    const joint = jointOf(entity, name);
    // Bones have the model's scale: 0.01 from Mixamo.
    const { x, y, z } = holder.scale.setFromMatrixScale(rig.restMatrices[joint]);
    holder.scale.set(1 / x, 1 / y, 1 / z);
    view?.model.getObjectByName(rig.jointNames[joint])?.add(holder);
  };
  follow();
  const stop = sim.disposed ? undefined : sim.addSystem('frame', follow);
  return () => {
    stop?.();
    holder.removeFromParent();
  };
}

/** Carries its children on a joint of the nearest `<Character>` above, at their own size whatever the model's scale. */
export function Bone({ name, ...group }: BoneProps): ReactNode {
  const entity = useInside(CharacterContext, 'Character', '<Bone>');
  const sim = useInside(SimulationContext, 'Simulation', '<Bone>');
  const attach = (_: unknown, holder: Object3D): (() => void) => hang(sim, entity, name, holder);
  return createElement('group', { key: name, attach }, createElement('group', group));
}
