import {
  PRIORITY,
  TIME_TOLERANCE,
  type Action,
  type ActionOutcome,
  type App,
  type Character,
  type Entity,
  type Takeover,
} from '../../../core/index.js';
import { createCorrection, startCorrection } from '../../ik/index.js';
import { Alignment } from './alignment.js';
import { joinHands, type Side } from './join-hands.js';

/** What the pairs of one simulation share. */
export interface PairHost {
  readonly app: App;
  pairStart(entity: Entity, details: { partner: Entity | undefined }): void;
  pairEnd(entity: Entity, details: { partner: Entity | undefined; outcome: ActionOutcome }): void;
}

/** What never changes in one character's part. */
export type PairPlan = {
  speed: number;
  /** The length of the partner's clip, in seconds. */
  partnerDuration: number;
  /** Its own hand and then the partner's. */
  hands: Side[] | null;
};

/** In metres. One that is left farther than this from its mark has its partner come the rest of the way. */
const SLACK = 0.01;

/** One character's part in a paired action. It is also `entity.pairing`. */
export class Pairing {
  /** How it ended, once it has. Read only. */
  outcome: ActionOutcome | undefined;
  /** @internal */
  readonly alignment = new Alignment();
  /** @internal Whether what the alignment could not do has been left to the partner. */
  hasHandedOver = false;
  /** @internal A load found that the partner is gone. */
  isPartnerMissing = false;

  /** @internal */
  constructor(
    private readonly host: PairHost,
    /** @internal */
    readonly entity: Character,
    /** The other character. Undefined only where a character was restored alone, and its partner is not known. */
    public partner: Character | undefined,
    /** What this character plays. */
    readonly action: Action,
    /** @internal */
    public plan: PairPlan,
  ) {}

  /** Frees both characters, and fades both clips out. It is safe to repeat. */
  cancel(): void {
    const { other } = this;
    if (this.outcome) return;
    this.end('interrupted');
    other?.end('interrupted');
  }

  /** @internal Takes the character over. The result hands it back, and ends its part if nothing else has. */
  connect(): (() => void) | undefined {
    const { entity, partner, action, host, plan } = this;
    const { controller } = entity;
    const { sim } = host.app;
    if (this.outcome) return undefined;
    const interrupt = (): void => this.end('interrupted');
    const takeover: Takeover = {
      name: 'pair',
      priority: PRIORITY.warp,
      ignoresControl: true,
      holdsPath: true,
      steer: (dt) =>
        action.outcome === 'interrupted' ? interrupt() : this.alignment.steer(controller, action, dt),
      onOutranked: interrupt,
      onTeleport: interrupt,
    };
    controller.takeOver(takeover);
    // Both ways, since the partner's clip may be the first to end.
    const passes = partner
      ? [controller.ignoreBody(partner.controller.body), partner.controller.ignoreBody(controller.body)]
      : [];
    const create = (): ReturnType<typeof joinHands> => joinHands(entity, partner!, plan.hands!);
    const hands =
      partner && plan.hands ? startCorrection(createCorrection(sim, entity, create, {})) : undefined;
    return () => {
      controller.handBack(takeover);
      for (const stop of passes) stop();
      hands?.remove(sim.restoring ? 0 : undefined);
      this.outcome ??= 'interrupted';
      if (sim.restoring || sim.disposed) return;
      if (this.outcome === 'interrupted') {
        action.stop();
        // The rest of the clip, as it fades, must not carry the character on.
        action.rootMotion = false;
      }
      host.pairEnd(entity, { partner, outcome: this.outcome });
    };
  }

  /** @internal Has its clip run at the pace of the slower animator, so that a pause of either holds both. */
  keepStep(): void {
    const { action, entity, other } = this;
    if (this.outcome) return this.end(this.outcome);
    const { timeScale } = entity.animator;
    if (timeScale > 0)
      action.speed = (this.plan.speed * Math.min(this.pace, other?.pace ?? Infinity)) / timeScale;
  }

  /** @internal Runs once the capsule has moved, also in `stepCharacter`. */
  settle(dt: number): void {
    if (this.action.outcome) this.end(this.action.outcome);
    else this.alignment.settle(this.entity.controller, dt);
  }

  /** @internal Frees the character if its partner has dropped out. It runs only in whole ticks. */
  watchPartner(): void {
    const { other, alignment, action } = this;
    if (!other || other.action.outcome === 'interrupted') {
      const hasFinished = !other && action.time >= this.plan.partnerDuration - TIME_TOLERANCE;
      if (!hasFinished && (this.partner || this.isPartnerMissing)) this.end('interrupted');
    } else if (alignment.isOver && !this.hasHandedOver) {
      this.hasHandedOver = true;
      if (alignment.gap.length() < SLACK) return;
      other.hasHandedOver = true;
      other.alignment.gap.sub(alignment.gap);
      alignment.gap.set(0, 0, 0);
    }
  }

  private get other(): Pairing | undefined {
    const other = this.partner?.pairing;
    return other?.partner === this.entity && !other.outcome ? other : undefined;
  }

  private get pace(): number {
    const { paused, timeScale } = this.entity.animator;
    return paused || this.action.paused ? 0 : Math.max(timeScale, 0);
  }

  private end(outcome: ActionOutcome): void {
    this.outcome ??= outcome;
    if (this.entity.pairing === this) this.host.app.world.removeComponent(this.entity, 'pairing');
  }
}
