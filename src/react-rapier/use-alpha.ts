import { RigidBody, useBeforePhysicsStep, type RapierRigidBody } from '@react-three/rapier';
import { createElement, useMemo, useRef, type ReactElement } from 'react';
import { MathUtils, Vector3, type Object3D } from 'three';

const drawn = /* @__PURE__ */ new Vector3();

/**
 * `<Physics>` does not tell how far a frame is between two steps. So a body with no collider goes to and fro, a metre
 * on each step, and where it is drawn tells. Characters then match the other bodies whatever the loop and its settings.
 * Render `marker`, and call `readAlpha` after `<Physics>` has run its frame.
 */
export function useAlpha(): { marker: ReactElement; readAlpha: () => number } {
  const body = useRef<RapierRigidBody>(null);
  const object = useRef<Object3D>(null);
  const move = useRef({ from: 0, to: 0 }).current;

  useBeforePhysicsStep(() => {
    if (!body.current?.isValid()) return;
    move.from = body.current.translation().x;
    move.to = move.from > 0.5 ? 0 : 1;
    body.current.setNextKinematicTranslation({ x: move.to, y: 0, z: 0 });
  });

  return useMemo(() => {
    const child = createElement('object3D', { ref: object });
    return {
      marker: createElement(RigidBody, { ref: body, type: 'kinematicPosition', colliders: false }, child),
      readAlpha() {
        const { from, to } = move;
        if (from === to || !object.current) return 1;
        return MathUtils.clamp(
          MathUtils.inverseLerp(from, to, object.current.getWorldPosition(drawn).x),
          0,
          1,
        );
      },
    };
  }, []);
}
