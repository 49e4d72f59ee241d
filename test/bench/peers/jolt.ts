import initJolt from 'jolt-physics';
import { Vector3, type Quaternion } from 'three';
import { UPRIGHT, type Scenery } from '../scenery.js';
import { CENTRE, DT, GRAVITY, JUMP_SPEED, RADIUS, STEP, type Peer } from './peer.js';

const Jolt = await initJolt();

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
export const jolt: Peer = async (scenery, walkers) => {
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
  settings.mInnerBodyShape = settings.mShape;
  settings.mInnerBodyLayer = MOVING;
  const characters = walkers.map(
    ({ feet }) =>
      new Jolt.CharacterVirtual(settings, new Jolt.RVec3(feet.x, feet.y, feet.z), identity, system),
  );
  system.OptimizeBroadPhase();
  const update = new Jolt.ExtendedUpdateSettings();
  update.mWalkStairsStepUp = new Jolt.Vec3(0, STEP, 0);
  update.mStickToFloorStepDown = new Jolt.Vec3(0, -STEP, 0);
  const broadFilter = new Jolt.DefaultBroadPhaseLayerFilter(world.GetObjectVsBroadPhaseLayerFilter(), MOVING);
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
