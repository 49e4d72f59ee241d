import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { collectTriangles, naturalMotion } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { addLadder, addWater, traverse } from 'surefoot/traversal';
import { Group, Quaternion, Scene } from 'three';
import { meshOf } from '../../assets/motion-strips/build-course.js';
import { COURSES, type Box, type Course } from '../../assets/motion-strips/courses.js';
import { pressButtons } from '../../assets/motion-strips/press-buttons.js';
import { createLadder } from '../../examples/shared/ladder.js';
import { run, simulate, vector } from './arena.js';

export { COURSES, meshOf };
export const mannequin = await loadMannequin();
export const FLOOR: Box = [-30, 30, -1, 0, -30, 30];

/** Puts the whole course on one kinematic body, which moves at `velocity` and turns about Y at `spin` rad/s. */
function addDeck(sim, solid: Group, deck: Group, { velocity = vector(), spin = 0 }) {
  const body = sim.physics.createRigidBody(RigidBodyDesc.kinematicPositionBased());
  for (const { vertices, indices } of collectTriangles(solid))
    sim.physics.createCollider(ColliderDesc.trimesh(vertices, indices), body);
  sim.follow(deck, body);
  sim.addSystem('beforePhysics', (dt) => {
    const time = (sim.tick + 1) * dt;
    body.setNextKinematicTranslation(velocity.clone().multiplyScalar(time));
    body.setNextKinematicRotation(new Quaternion().setFromAxisAngle(vector(0, 1, 0), spin * time));
  });
  return body;
}

/** A character with `traverse` on a course. `character: null` is a bare capsule. */
export async function onCourse(course: Course, setUp = {}) {
  const { character = mannequin, options, deck, natural, tickRate, controller } = setUp;
  const sim = await simulate({ scene: new Scene(), tickRate });
  const solid = new Group().add(...course.blocks.map((box) => meshOf(box)));
  const whole = new Group().add(solid);
  const { ladder: rungs } = course;
  const object =
    rungs &&
    createLadder(rungs.height, rungs.spacing)
      .translateZ(rungs.z)
      .rotateX(rungs.lean ?? 0);
  const pool = course.water && meshOf(course.water);
  if (object) solid.add(object);
  if (pool) whole.add(pool);
  const body = deck && addDeck(sim, solid, whole, deck);
  const level = deck ? undefined : sim.addLevel(solid);
  const ladder = object && addLadder(sim, object);
  const water = pool && addWater(sim, pool);
  const hero = sim.spawn({
    character: character ?? undefined,
    position: vector(...(course.start ?? [])),
    controller,
  });
  const moves = traverse(sim, hero, options);
  if (natural) naturalMotion(sim, hero);
  const rotation = () => new Quaternion().copy(body?.rotation() ?? new Quaternion());
  const modes: string[] = [];
  sim.on('traversalStart', ({ mode }) => modes.push(mode));
  run(sim, 0.2);
  const firstTick = sim.tick;
  return {
    sim,
    hero,
    moves,
    modes,
    level,
    ladder,
    water,
    at: hero.transform.position,
    rotation,
    fromCourse: (point) =>
      point
        .clone()
        .applyQuaternion(rotation())
        .add(body?.translation() ?? vector()),
    /** From world space to the course's own. */
    toCourse: (point) =>
      point
        .clone()
        .sub(body?.translation() ?? vector())
        .applyQuaternion(rotation().invert()),
    /** Holds the stick for a time, and lets it go. */
    hold(x: number, z: number, seconds: number, afterTick?: () => void) {
      hero.control.move.set(x, 0, z);
      run(sim, seconds, afterTick);
      hero.control.move.set(0, 0, 0);
    },
    /** Runs until `isDone`, and fails if that takes longer than `seconds`. Returns the seconds that it took. */
    until(isDone: () => boolean, seconds = 6) {
      const from = sim.tick;
      for (; !isDone(); sim.step())
        if ((sim.tick - from) * sim.dt > seconds)
          throw new Error(
            `After ${seconds} s it is at ${hero.transform.position.toArray()}, in mode ${moves.mode}, after ${modes}.`,
          );
      return (sim.tick - from) * sim.dt;
    },
    /** Writes `control` as a moment of the strips has it on a tick, with the stick turned as the deck is. */
    press(moment, tick = sim.tick) {
      pressButtons(hero, moment, tick - firstTick);
      hero.control.move.applyQuaternion(rotation());
    },
  };
}

/** Where a joint is drawn, by its humanoid name. */
export function drawn(hero, bone: string) {
  return hero.object3d.getObjectByName(hero.character.humanoid[bone]).getWorldPosition(vector());
}
