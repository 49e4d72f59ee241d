// Three controllers behind one interface, each with a 0.3 × 1.8 m capsule, a 0.35 m step and a 45° slope limit.
import * as RAPIER from '@dimforge/rapier3d-compat';
import initJolt from 'jolt-physics';
import { createSimulation } from 'surefoot';
import { Quaternion, Vector3 } from 'three';

export interface Scenery {
  boxes: { half: Vector3; at: Vector3; turn?: Quaternion }[];
  mesh?: { vertices: Float32Array; indices: Uint32Array };
}

/** What one character is asked to do on each tick, and where its feet then are. */
export interface Walker {
  velocity: Vector3;
  jump: boolean;
  feet: Vector3;
  grounded: boolean;
}

export type Peer = (scenery: Scenery, walkers: Walker[]) => Promise<{ tick(): void; free(): void }>;

const DT = 1 / 60;
const GRAVITY = 30;
const JUMP_SPEED = 7;
const RADIUS = 0.3;
const CENTRE = 0.9;
const STEP = 0.35;
const UPRIGHT = new Quaternion();

await RAPIER.init();
const Jolt = await initJolt();

function addToRapier(physics: RAPIER.World, { boxes, mesh }: Scenery) {
  for (const { half, at, turn = UPRIGHT } of boxes) {
    physics.createCollider(
      RAPIER.ColliderDesc.cuboid(half.x, half.y, half.z).setTranslation(at.x, at.y, at.z).setRotation(turn),
    );
  }
  if (mesh) physics.createCollider(RAPIER.ColliderDesc.trimesh(mesh.vertices, mesh.indices));
}

export const surefoot: Peer = async (scenery, walkers) => {
  const sim = await createSimulation();
  addToRapier(sim.physics, scenery);
  const controller = { groundedMovementSharpness: Infinity, jumpSpeed: JUMP_SPEED };
  const entities = walkers.map(({ feet }) => sim.spawn({ position: feet, controller }));
  return {
    tick() {
      walkers.forEach(({ velocity, jump }, index) => {
        entities[index].control.move.copy(velocity).divideScalar(10);
        entities[index].control.jump = jump;
      });
      sim.step();
      walkers.forEach((walker, index) => {
        walker.feet.copy(entities[index].transform.position);
        walker.grounded = entities[index].controller.grounded;
      });
    },
    free: () => sim.dispose(),
  };
};

/** A kinematic body moved by `computeColliderMovement`, with autostep and snap-to-ground on. */
export const rapier: Peer = async (scenery, walkers) => {
  const physics = new RAPIER.World({ x: 0, y: -GRAVITY, z: 0 });
  addToRapier(physics, scenery);
  const controller = physics.createCharacterController(0.01);
  controller.enableAutostep(STEP, 0.1, true);
  controller.enableSnapToGround(STEP);
  controller.setMaxSlopeClimbAngle(Math.PI / 4);
  controller.setMinSlopeSlideAngle(Math.PI / 4);
  const characters = walkers.map(({ feet }) => {
    const body = physics.createRigidBody(
      RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(feet.x, feet.y + CENTRE + 0.01, feet.z),
    );
    const collider = physics.createCollider(RAPIER.ColliderDesc.capsule(CENTRE - RADIUS, RADIUS), body);
    return { body, collider, rise: 0 };
  });
  physics.step();
  const move = new Vector3();
  return {
    tick() {
      walkers.forEach((walker, index) => {
        const character = characters[index];
        if (walker.grounded && character.rise <= 0) character.rise = walker.jump ? JUMP_SPEED : 0;
        character.rise -= GRAVITY * DT;
        move.copy(walker.velocity).setY(character.rise).multiplyScalar(DT);
        controller.computeColliderMovement(character.collider, move);
        walker.grounded = controller.computedGrounded();
        character.body.translation(walker.feet);
        character.body.setNextKinematicTranslation(walker.feet.add(controller.computedMovement(move)));
        walker.feet.y -= CENTRE;
      });
      physics.step();
    },
    free: () => physics.free(),
  };
};

const STILL = 0;
const MOVING = 1;

function createJoltWorld({ boxes, mesh }: Scenery) {
  const pairs = new Jolt.ObjectLayerPairFilterTable(2);
  pairs.EnableCollision(STILL, MOVING);
  pairs.EnableCollision(MOVING, MOVING);
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [STILL, MOVING])
    layers.MapObjectToBroadPhaseLayer(layer, new Jolt.BroadPhaseLayer(layer));
  const settings = new Jolt.JoltSettings();
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 2, pairs, 2);
  const world = new Jolt.JoltInterface(settings);
  const bodies = world.GetPhysicsSystem().GetBodyInterface();
  const add = (shape, at: Vector3, turn: Quaternion) => {
    const [position, rotation] = [
      new Jolt.RVec3(at.x, at.y, at.z),
      new Jolt.Quat(turn.x, turn.y, turn.z, turn.w),
    ];
    const body = new Jolt.BodyCreationSettings(shape, position, rotation, Jolt.EMotionType_Static, STILL);
    bodies.CreateAndAddBody(body, Jolt.EActivation_DontActivate);
  };
  for (const { half, at, turn = UPRIGHT } of boxes)
    add(new Jolt.BoxShape(new Jolt.Vec3(half.x, half.y, half.z)), at, turn);
  if (mesh) {
    const triangles = new Jolt.TriangleList();
    triangles.resize(mesh.indices.length / 3);
    mesh.indices.forEach((index, corner) => {
      const vertex = triangles.at(Math.floor(corner / 3)).get_mV(corner % 3);
      [vertex.x, vertex.y, vertex.z] = mesh.vertices.subarray(index * 3, index * 3 + 3);
    });
    add(new Jolt.MeshShapeSettings(triangles).Create().Get(), new Vector3(), UPRIGHT);
    Jolt.destroy(triangles);
  }
  return world;
}

/** `CharacterVirtual.ExtendedUpdate`. An inner body is what lets other characters and rays meet it. */
export const jolt =
  (innerBody: boolean): Peer =>
  async (scenery, walkers) => {
    const world = createJoltWorld(scenery);
    const system = world.GetPhysicsSystem();
    const identity = new Jolt.Quat(0, 0, 0, 1);
    const capsule = new Jolt.CapsuleShapeSettings(CENTRE - RADIUS, RADIUS);
    const settings = new Jolt.CharacterVirtualSettings();
    settings.mShape = new Jolt.RotatedTranslatedShapeSettings(new Jolt.Vec3(0, CENTRE, 0), identity, capsule)
      .Create()
      .Get();
    settings.mMaxSlopeAngle = Math.PI / 4;
    settings.mSupportingVolume = new Jolt.Plane(new Jolt.Vec3(0, 1, 0), -RADIUS);
    if (innerBody) {
      settings.mInnerBodyShape = settings.mShape;
      settings.mInnerBodyLayer = MOVING;
    }
    const characters = walkers.map(
      ({ feet }) =>
        new Jolt.CharacterVirtual(settings, new Jolt.RVec3(feet.x, feet.y, feet.z), identity, system),
    );
    system.OptimizeBroadPhase();
    const update = new Jolt.ExtendedUpdateSettings();
    update.mWalkStairsStepUp = new Jolt.Vec3(0, STEP, 0);
    update.mStickToFloorStepDown = new Jolt.Vec3(0, -STEP, 0);
    const broadFilter = new Jolt.DefaultBroadPhaseLayerFilter(
      world.GetObjectVsBroadPhaseLayerFilter(),
      MOVING,
    );
    const layerFilter = new Jolt.DefaultObjectLayerFilter(world.GetObjectLayerPairFilter(), MOVING);
    const [bodyFilter, shapeFilter] = [new Jolt.BodyFilter(), new Jolt.ShapeFilter()];
    const allocator = world.GetTempAllocator();
    const gravity = new Jolt.Vec3(0, -GRAVITY, 0);
    const velocity = new Jolt.Vec3();
    return {
      tick() {
        walkers.forEach((walker, index) => {
          const character = characters[index];
          let rise = character.GetLinearVelocity().GetY();
          if (walker.grounded && rise < 0.1) rise = walker.jump ? JUMP_SPEED : 0;
          velocity.Set(walker.velocity.x, rise - GRAVITY * DT, walker.velocity.z);
          character.SetLinearVelocity(velocity);
          character.ExtendedUpdate(
            DT,
            gravity,
            update,
            broadFilter,
            layerFilter,
            bodyFilter,
            shapeFilter,
            allocator,
          );
          const position = character.GetPosition();
          walker.feet.set(position.GetX(), position.GetY(), position.GetZ());
          walker.grounded = character.GetGroundState() === Jolt.EGroundState_OnGround;
        });
        world.Step(DT, 1);
      },
      free() {
        for (const character of characters) Jolt.destroy(character);
        Jolt.destroy(world);
      },
    };
  };
