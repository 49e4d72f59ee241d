import type { Object3D } from 'three';
import { Clip, type ClipOptions } from '../animation/clip/clip.js';
import type { Rig } from '../animation/rig/rig.js';
import type { ClipOrigin } from './character-asset.js';
import type { Entry } from './clips/gather.js';
import { clipMaker, type Take } from './clips/take.js';
import type { LoadCharacterOptions } from './options.js';
import type { Proportions } from './retarget/proportions.js';
import type { Retargeter } from './retarget/retargeter.js';

export interface PreparedClip {
  clip: Clip;
  origin: ClipOrigin;
}

/** Makes takes, and other bodies' clips, into clips of one rig. It adds them to no set. */
export class ClipPreparer {
  private readonly toClip: ReturnType<typeof clipMaker>;

  /** `retargeter` is needed only for clips of other bodies. */
  constructor(
    private readonly rig: Rig,
    scene: Object3D,
    private readonly retargeter: Retargeter | undefined,
    private readonly clipOptions: LoadCharacterOptions['clipOptions'] = {},
  ) {
    this.toClip = clipMaker(scene);
  }

  /** `known` is what need not be guessed. The user's options come before it. */
  prepare({ take, file, foreign }: Entry, known: ClipOptions = {}): PreparedClip {
    if (!foreign) return this.make(take, file, false, { ...known, ...this.optionsFor(take.name) });
    const { clip, source } = this.retargeter!.readTake(take, foreign, known);
    return this.retarget(clip, source, { ...take, file });
  }

  /** Whether the user has cut this clip. */
  isCut(name: string): boolean {
    const { start, end } = this.optionsFor(name);
    return start !== undefined || end !== undefined;
  }

  retarget(clip: Clip, source: Proportions, origin: Omit<ClipOrigin, 'retargeted'>): PreparedClip {
    const { name, duration, face } = clip;
    const { rootMotion, ...own } = this.optionsFor(name);
    // Which channels to take out is decided on the source, which still has its hips' own travel.
    const isChoice = rootMotion && !rootMotion.joint && !rootMotion.velocity;
    const made = this.retargeter!.retarget(isChoice ? clip.with({ rootMotion }) : clip, source, clip);
    const cuts = this.isCut(name) ? { loops: undefined, events: [], windows: [] } : {};
    const clipOptions = {
      ...made.options,
      ...cuts,
      ...own,
      ...(isChoice || rootMotion === undefined ? {} : { rootMotion }),
    };
    const channels = rootMotion && rootMotion.velocity ? made.channels : [...made.channels, ...made.travel];
    return this.make(
      { ...origin, name, duration, face, channels, unbound: [] },
      origin.file,
      true,
      clipOptions,
    );
  }

  private make(take: Take, file: string, retargeted: boolean, options: ClipOptions): PreparedClip {
    const origin = { file, originalName: take.originalName, trimmed: take.trimmed, retargeted };
    return { clip: new Clip(this.rig, this.toClip(take), options), origin };
  }

  private optionsFor(name: string): ClipOptions {
    return (Object.hasOwn(this.clipOptions!, name) && this.clipOptions![name]) || {};
  }
}
