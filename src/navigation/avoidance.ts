import { Raw, type NavMesh } from 'recast-navigation';
import { MathUtils, type Vector3 } from 'three';
import type { Controller } from '../index.js';

type RawCrowd = ReturnType<typeof Raw.Detour.allocCrowd>;

/** Detour's flag for an agent that steers round the others. */
const AVOIDS = 2;
/** In seconds: how far ahead it looks for a collision. */
const HORIZON = 1.5;
/** In radii: the least range in which it sees others. */
const SIGHT = 8;
/** Of its radius: its room when standing, and at a walk. Two that touch in a queue must not seem to overlap, or Detour stops both. */
const [ROOM, WALKING_ROOM] = [0.97, 1.2];
/** In radii a second. */
const WALK = 4;

/**
 * Detour's crowd, asked only which velocities avoid each other. It is filled afresh on every tick, so it remembers
 * nothing that a snapshot would miss.
 */
export class Avoidance {
  private crowd: RawCrowd | undefined;
  private capacity = 0;
  private count = 0;
  private readonly params = new Raw.Module.dtCrowdAgentParams();
  private readonly triple = [0, 0, 0];

  constructor(
    private readonly navMesh: NavMesh,
    private readonly radius: number,
  ) {
    Object.assign(this.params, {
      maxAcceleration: 0,
      separationWeight: 0,
      pathOptimizationRange: 0,
      obstacleAvoidanceType: 0,
      queryFilterType: 0,
    });
  }

  /** Empties it, and makes room for this many characters. */
  begin(capacity: number): void {
    while (this.count > 0) this.crowd!.removeAgent(--this.count);
    if (capacity <= this.capacity) return;
    if (this.crowd) Raw.Detour.freeCrowd(this.crowd);
    this.capacity = 2 * capacity;
    this.crowd = Raw.Detour.allocCrowd();
    this.crowd.init(this.capacity, 2 * this.radius, this.navMesh.raw.getNavMesh());
    // This is the crowd's own copy.
    Object.assign(this.crowd.getObstacleAvoidanceParams(0), { horizTime: HORIZON, adaptiveDepth: 3 });
  }

  /** Adds a character, and returns its slot. With no velocity that is `wanted`, it is only in the others' way. */
  add(
    { radius, height }: Controller,
    position: Vector3,
    velocity: Vector3,
    wanted: Vector3 | undefined,
  ): number {
    const { params, triple } = this;
    const crowd = this.crowd!;
    params.radius =
      MathUtils.lerp(ROOM, WALKING_ROOM, Math.min(velocity.length() / (WALK * radius), 1)) * radius;
    params.height = height;
    params.maxSpeed = (wanted ?? velocity).length();
    params.collisionQueryRange = wanted ? Math.max(SIGHT * radius, HORIZON * wanted.length()) : radius;
    params.updateFlags = wanted ? AVOIDS : 0;
    const slot = crowd.addAgent(position.toArray(triple), params);
    this.count++;
    crowd.requestMoveVelocity(slot, (wanted ?? velocity).toArray(triple));
    const agent = crowd.getEditableAgent(slot);
    agent.set_vel(0, velocity.x);
    agent.set_vel(2, velocity.z);
    return slot;
  }

  solve(dt: number): void {
    this.crowd!.update(dt, undefined as never);
  }

  /** Writes the velocity that a slot should take, and returns true, unless nobody is near it. */
  read(slot: number, out: Vector3): boolean {
    const agent = this.crowd!.getEditableAgent(slot);
    if (agent.nneis === 0) return false;
    out.set(agent.get_nvel(0), 0, agent.get_nvel(2));
    return true;
  }

  dispose(): void {
    if (this.crowd) Raw.Detour.freeCrowd(this.crowd);
    Raw.destroy(this.params);
  }
}
