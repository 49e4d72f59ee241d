import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { attach, carry } from 'surefoot/traversal';
import {
  CapsuleGeometry,
  CylinderGeometry,
  Group,
  IcosahedronGeometry,
  Quaternion,
  Vector3,
  type Mesh,
} from 'three';
import { announce } from '../shared/banner.js';
import { block, PAINT, solid } from '../shared/shapes.js';
import type { Game, Thing } from './game.js';
import { SEA_LEVEL } from './recovery.js';

const [BALL_START, BIKE_START] = [new Vector3(-2.5, 0.2, 2), new Vector3(3.5, 0, 2.5)];
const SADDLE = { x: 0, y: 0.86, z: -0.1 };
const STILL = { x: 0, y: 0, z: 0 };
/** In metres. */
const BALL_RADIUS = 0.2;
const WITHIN_REACH = 1.7;

/** A bare capsule with a long body, which goes where it faces and turns on an arc. */
function spawnBike({ sim, scene }: Game): Thing & Required<Pick<Thing, 'controller' | 'transform'>> {
  const wheel = (z: number): Mesh =>
    solid(new CylinderGeometry(0.3, 0.3, 0.14, 20).rotateZ(Math.PI / 2).translate(0, 0.3, z), PAINT.wall);
  const model = new Group().add(
    solid(new CapsuleGeometry(0.17, 1.1).rotateX(Math.PI / 2).translate(0, 0.68, 0), PAINT.moving),
    wheel(0.62),
    wheel(-0.62),
    block([-0.03, 0.7, 0.42], [0.03, 1.16, 0.48]),
    block([-0.3, 1.12, 0.42], [0.3, 1.17, 0.48]),
  );
  scene.add(model);
  const controller = {
    radius: 0.35,
    height: 1,
    front: 0.92,
    back: 0.92,
    turnRadius: 1.6,
    groundedMovementSharpness: 2.5,
  };
  const bike = sim.spawn({ position: BIKE_START, controller });
  sim.world.addComponent(bike, 'object3d', model);
  return bike;
}

/** One button gets on and off a bike, and picks up and throws a ball. */
export function addThingsToUse(game: Game): void {
  const { sim, player } = game;
  const bike = spawnBike(game);
  const body = sim.physics.createRigidBody(RigidBodyDesc.dynamic().setAngularDamping(3));
  sim.physics.createCollider(ColliderDesc.ball(BALL_RADIUS).setMass(4).setRestitution(0.4), body);
  const ball = sim.follow(solid(new IcosahedronGeometry(BALL_RADIUS, 1), PAINT.moving), body);

  const returnBike = (): void => bike.controller.teleport(BIKE_START, new Quaternion());
  const returnBall = (): void => {
    body.setTranslation(BALL_START, true);
    body.setLinvel(STILL, true);
  };
  returnBall();
  game.onRestart.push(() => {
    game.hero.attachment?.remove();
    game.hero.carrying?.drop();
    returnBike();
    returnBall();
  });

  function use(): void {
    const { hero } = game;
    const [toBall, toBike] = [ball.follow, bike.transform].map(({ position }) =>
      position.distanceTo(hero.transform.position),
    );
    if (hero.carrying) hero.carrying.throw();
    else if (hero.attachment) hero.attachment.remove();
    else if (Math.min(toBall, toBike) > WITHIN_REACH)
      announce('Stand by the yellow bike or the ball to use it.');
    else if (toBike < toBall)
      attach(sim, hero, bike, { seat: SADDLE, clip: hero.animator.clips.has('Ride') && 'Ride' });
    else if (hero.character.humanoid) carry(sim, hero, ball);
  }
  sim.addSystem('control', () => {
    if (player.input.pressed('use') && game.hero.controller.mover !== 'ragdoll') use();
    if (bike.transform.position.y < 2 * SEA_LEVEL) returnBike();
    if (ball.follow.position.y < SEA_LEVEL) returnBall();
  });
}
