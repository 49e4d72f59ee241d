// See `Prefetch`. Each loop is short, and reads objects that the loops before it have found.
import type { Object3D } from 'three';
import type { Animator } from '../../animation/index.js';
import type { Controller } from '../../character/index.js';
import { endOfRun, FEW, RUN } from '../../common/prefetch.js';
import { LinkedObject } from '../../view/linked-object.js';
import { ModelRoot } from '../../view/model-root.js';

/** Takes what was read, or an engine would leave the reads out. */
const sink = /* @__PURE__ */ new Float64Array(1);

/** In the update of a scene that follows a frame: the child that comes next or −1, and the first that is not yet read. */
const walk = { next: -1, unread: 0 };

export function prefetchParameters(
  entities: readonly { animator: Animator; controller: Controller }[],
  start: number,
): void {
  const end = endOfRun(entities, start);
  if (end === start) return;
  let sum = 0;
  for (let index = start; index < end; index++) {
    const { parameters, mixer } = entities[index].animator;
    sum += parameters.values[0] + parameters.values[parameters.values.length - 1] + mixer.layers.length;
  }
  for (let index = start; index < end; index++) {
    const { velocity, up, state, tuning } = entities[index].controller;
    sum += velocity.x + up.x + state.baseVelocity.x + tuning.groundMaxSpeed;
  }
  sink[0] = sum;
}

export function prefetchPlaces(
  entities: readonly { controller: Controller; object3d: Object3D }[],
  start: number,
): void {
  const end = endOfRun(entities, start);
  if (end === start) return;
  walk.next = walk.unread = 0;
  let sum = 0;
  for (let index = start; index < end; index++) {
    const { position, rotation, previousPosition, previousRotation } = entities[index].controller.state;
    sum += position.x + rotation.x + previousPosition.x + previousRotation.x;
  }
  for (let index = start; index < end; index++) {
    const { controller, object3d } = entities[index];
    sum +=
      controller.up.x + controller.state.stepSmoothingOffset + object3d.position.x + object3d.quaternion.x;
  }
  sink[0] = sum;
}

/** Called as each linked object is updated. It gives up for the frame once they come out of order. */
export function prefetchSiblings(object: Object3D, siblings: readonly Object3D[]): void {
  if (walk.next < 0 || siblings.length <= FEW) return;
  const place = siblings[walk.next] === object ? walk.next : siblings.indexOf(object, walk.next);
  walk.next = place < 0 ? -1 : place + 1;
  if (place < walk.unread) return;
  const end = (walk.unread = Math.min(place + RUN, siblings.length));
  let sum = 0;
  for (let index = place; index < end; index++) {
    const node = siblings[index];
    if (!(node instanceof LinkedObject)) continue;
    sum +=
      node.position.x +
      node.quaternion.x +
      node.scale.x +
      node.matrix.elements[8] +
      node.matrixWorld.elements[8];
  }
  for (let index = place; index < end; index++) {
    const model = siblings[index] instanceof LinkedObject && siblings[index].children[0];
    if (!(model instanceof ModelRoot)) continue;
    sum += model.position.x + model.quaternion.w + model.scale.x + model.matrixWorld.elements[8];
  }
  sink[0] = sum;
}
