import { Quaternion, Vector3 } from 'three';
import { SAVED_SETTINGS } from '../../character/settings.js';
import { isSameSaved, loadFields, type SavedFields } from '../../common/saved.js';
import type { Capsule, Character, Entity, Remote } from '../../core/components.js';
import type { Context } from '../../core/context.js';
import { swapCharacter } from '../../core/set-character.js';
import { loadRenderOptions } from '../../snapshot/render-options.js';
import { PLAIN_LOOK, plainSettings } from '../defaults.js';
import { FIELD } from '../motion.js';
import type { ReplicationOptions } from '../options.js';
import type { DrawnOffset } from '../predicted/drawn-offset.js';
import { stateOf, type SharedState } from '../sample.js';
import { AnimationPlayer } from './animation-player.js';
import { ComponentFollower } from './component-follower.js';
import { EventPlayer } from './event-player.js';
import { Footing } from './footing.js';
import { RemoteProp } from './prop.js';
import { Puppet } from './puppet.js';
import type { Track } from './track.js';

/** In ticks. Actions that began this shortly before prediction ended are the server's own doing. */
const HANDOVER = 6;

/** An entity of a client that stands for one of the server's. It is remote unless the player predicts it. */
export class Replica implements Remote {
  puppet: Puppet | undefined;
  footing: Footing | undefined;
  readonly prop: RemoteProp | undefined;
  readonly events: EventPlayer;
  private readonly components: ComponentFollower;
  private animation: AnimationPlayer | undefined;
  /** The state whose settings and look it has. */
  private dressedAs: Partial<SharedState> = {};

  constructor(
    private readonly context: Context,
    private readonly options: ReplicationOptions,
    readonly entity: Entity,
    readonly track: Track,
    readonly life: number,
  ) {
    this.events = new EventPlayer(context, options, entity);
    this.components = new ComponentFollower(context, options, entity);
    this.prop = entity.follow && !entity.controller ? new RemoteProp(entity.follow, track) : undefined;
    this.makeRemote();
    this.cut();
  }

  simulateFor(seconds: number): void {
    this.prop?.simulateFor(seconds);
  }

  /** Takes a predicted character back to the instant that is shown. `offset` keeps its picture where it was. */
  resume(offset: DrawnOffset): void {
    const { entity, track } = this;
    const [position, rotation] = [new Vector3(), new Quaternion()];
    entity.controller!.interpolate(1, position, rotation);
    this.makeRemote();
    this.components.forget(true);
    this.puppet!.join();
    offset.keepAt(position, rotation);
    this.playerOf()?.actions.adopt(stateOf(track.latest!).actions ?? {}, track.time - HANDOVER);
  }

  /** Leaves it to this side, but for its look, its events and the components that are never predicted. */
  release(): void {
    this.puppet?.release();
    this.prop?.release();
    this.animation?.release();
    this.puppet = this.footing = this.animation = undefined;
    if (this.context.world.has(this.entity)) this.context.world.removeComponent(this.entity, 'remote');
  }

  /** Call as a tick begins, once every entity that is to be seen is there. */
  update(hasLeapt: boolean, report: (error: unknown) => void): void {
    const { track, entity } = this;
    const isRemote = entity.remote !== undefined;
    if (isRemote && (track.hasCut || hasLeapt)) this.cut();
    this.dress(stateOf(track.from.sample!), isRemote);
    this.components.update(track, !isRemote, report);
    if (isRemote) this.playerOf()?.update(track, hasLeapt ? 1 : this.pace);
    this.events.update(track);
  }

  /** The share of a tick that the server's character ran for, between the last instant shown and this one. */
  private get pace(): number {
    const { time, previousTime, from, to } = this.track;
    if (previousTime === -Infinity) return 1;
    const skips = to.sample!.motion[FIELD.skips] - from.sample!.motion[FIELD.skips];
    return (time - previousTime) * (1 - (skips && skips / (to.tick - from.tick)));
  }

  private makeRemote(): void {
    const { context, entity } = this;
    context.world.addComponent(entity, 'remote', this);
    this.puppet = entity.controller && new Puppet(entity.controller, this.track, context.clock.dt);
    this.footing = entity.controller && new Footing(context.events, entity as Entity & Capsule, this.track);
    this.dressedAs = { ...this.dressedAs, settings: { unknown: true } };
  }

  private cut(): void {
    this.puppet?.cut();
    this.prop?.cut();
    this.components.forget();
  }

  private playerOf(): AnimationPlayer | undefined {
    const { animator } = this.entity;
    if (animator !== this.animation?.animator)
      this.animation = animator && new AnimationPlayer(this.context, this.entity, animator);
    return this.animation;
  }

  /** A predicted character gets its asset and its settings from corrections. */
  private dress(state: SharedState, isRemote: boolean): void {
    const { context, entity, dressedAs: last } = this;
    const { controller } = entity;
    if (state === last || !controller) return;
    this.dressedAs = state;
    const asset = state.asset === undefined ? undefined : this.options.characters[state.asset];
    const isSwapped = isRemote && asset && entity.character && asset !== entity.character;
    if (isSwapped) {
      swapCharacter(context, entity as Character, asset, {});
      context.components.sync(entity);
    }
    if (isRemote && (isSwapped || !isSameSaved(state.settings, last.settings))) {
      const settings: SavedFields = { ...plainSettings(entity.character), ...state.settings };
      loadFields(controller.tuning, SAVED_SETTINGS, settings);
      controller.wake();
    }
    if (!entity.characterView || (!isSwapped && isSameSaved(state.look, last.look))) return;
    loadRenderOptions(entity, { ...PLAIN_LOOK, ...state.look });
    context.world.reindex(entity);
  }
}
