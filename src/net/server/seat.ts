import { MathUtils, Vector3 } from 'three';
import type { Capsule, Character, Entity, Prediction } from '../../index.js';
import { Allowance } from '../allowance.js';
import { NO_INPUT, writeControl, type Request } from '../input.js';
import { LIMITS } from '../wire/envelope.js';
import type { Corrections } from './corrections.js';
import type { Host } from './host.js';
import type { InputQueue } from './input-queue.js';

/** Has one character obey one client. It is the only way from a client's bytes to the world. */
export class Seat {
  readonly prediction: Prediction;
  private readonly rewind = { seconds: 0 };
  private readonly face = new Vector3();
  private readonly allowance = new Allowance(LIMITS.requestsPerSecond, LIMITS.requestsPerSecond);
  private requests: readonly Request[] = [];

  constructor(
    private readonly host: Host,
    readonly entity: Entity & Capsule,
  ) {
    this.prediction = host.replication.createPrediction(host.shared, entity);
    host.sim.world.removeComponent(entity, 'hitRewind');
    host.sim.world.addComponent(entity, 'hitRewind', this.rewind);
  }

  get isTaken(): boolean {
    return this.host.sim.world.has(this.entity) && this.entity.controller?.removed === false;
  }

  /** Call as a tick begins. */
  obey(queue: InputQueue, corrections: Corrections): void {
    const { host, entity, prediction } = this;
    const { dt } = host.sim;
    this.allowance.fill(dt);
    prediction.advance();
    const input = queue.take();
    this.requests = input?.requests ?? [];
    // What the server alone moves, such as a ragdoll, has no reason to wait.
    if (!input) return prediction.isPossible ? prediction.skip() : undefined;
    if ('shown' in input) {
      corrections.check(input, prediction);
      this.rewind.seconds = MathUtils.clamp((host.publisher.tick + 1 - input.shown) * dt, 0, host.maxRewind);
    }
    writeControl(entity.control, input, this.face);
  }

  /** Call once everything has written `control`. */
  runRequests(): void {
    const { host, requests } = this;
    this.requests = [];
    for (const { action, data } of requests) {
      try {
        if (this.isTaken && this.allowance.take()) host.actions[action](this.entity as Character, data);
      } catch (error) {
        host.replication.report(error);
      }
    }
  }

  /** Leaves the character standing. */
  leave(): void {
    const { entity, host } = this;
    writeControl(entity.control, NO_INPUT, this.face);
    if (!host.sim.disposed && entity.hitRewind === this.rewind)
      host.sim.world.removeComponent(entity, 'hitRewind');
  }
}
