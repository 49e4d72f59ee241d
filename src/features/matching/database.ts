import { printable, type AddClipsOptions, type CharacterAsset } from '../../core/index.js';
import type { LeftOut } from './build/prepare.js';
import { survey, type Coverage, type GaitCoverage } from './data/coverage.js';
import type { Library } from './data/library.js';
import { durationOf, type TakeInfo } from './data/take.js';
import { writeDatabase, type Notes } from './baked/format.js';

/** The options of `buildMotionDatabase`. Those that it shares with `addClips` mean the same. */
export interface BuildMotionDatabaseOptions extends Pick<
  AddClipsOptions,
  'trim' | 'clipOptions' | 'files' | 'loader' | 'onProgress' | 'onWarning' | 'signal'
> {
  /** The names of the takes of each style. A tagged take is kept whole, and plays only while one of its tags is asked for. */
  tags?: Readonly<Record<string, readonly string[]>>;
  /** Whether takes also play left for right. Turn it off for a limp, or for a sword in one hand. Default true. */
  mirror?: boolean;
  /** Whether the character's own clips fill what the takes lack. Default true. */
  fill?: boolean;
}

/** One stretch of motion in a database. */
export interface MotionTake extends TakeInfo {
  /** In seconds. */
  readonly duration: number;
}

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

function describeGait(name: string, gait: GaitCoverage | undefined): string {
  if (!gait) return `${name}none`;
  return `${name}${gait.from.toFixed(1)} to ${gait.to.toFixed(1)} m/s, ${gait.seconds.toFixed(1)} s`;
}

/** Takes that are ready to be matched. It never changes, and any number of characters of its skeleton share one. */
export class MotionDatabase {
  /** What it plays: the takes, and then any of the character's own clips. */
  readonly takes: readonly MotionTake[];
  /** What was given and is no locomotion. */
  readonly leftOut: readonly LeftOut[];
  /** Its gaps and any doubts about its files, each with the remedy. */
  readonly warnings: readonly string[];
  /** The styles that `matchMotion` can choose among. */
  readonly tags: readonly string[];
  private surveyed: Coverage | undefined;

  /** @internal */
  constructor(
    /** @internal */
    readonly library: Library,
    { leftOut, warnings }: Notes,
  ) {
    this.takes = library.contents.takes.map((take) => {
      const { name, start, tags, loops, isFiller } = take;
      return { name, start, duration: durationOf(take), tags, loops, isFiller };
    });
    this.leftOut = leftOut;
    this.warnings = warnings;
    this.tags = library.tags;
  }

  /** Its speeds, turns, starts and stops. */
  get coverage(): Coverage {
    const { frames, kinds, contents } = this.library;
    return (this.surveyed ??= survey(frames, kinds, contents.skeleton.size, () => true));
  }

  /** What it holds and covers, as lines of text. */
  describe(): string {
    const { coverage, takes, leftOut, tags } = this;
    const [captured, own] = [false, true].map((isFiller) =>
      takes.filter((take) => take.isFiller === isFiller),
    );
    const seconds = (list: readonly MotionTake[]): string =>
      `${list.reduce((sum, { duration }) => sum + duration, 0).toFixed(1)} s`;
    const lines = [
      `Takes     ${captured.length}, ${seconds(captured)}${this.library.contents.mirrors && captured.length > 0 ? ', and their mirror images' : ''}`,
      `Own clips ${own.length}, ${seconds(own)}`,
      `Idle      ${coverage.idle.toFixed(1)} s`,
      describeGait('Walk      ', coverage.walk),
      describeGait('Run       ', coverage.run),
      describeGait('Sideways  ', coverage.sideways),
      describeGait('Backward  ', coverage.backward),
      `Changes   ${counted(coverage.starts, 'start')}, ${counted(coverage.stops, 'stop')}`,
      `Turns     ${coverage.turns} on the move, ${counted(coverage.pivots, 'pivot')}, ${coverage.turnsOnSpot} on the spot`,
      ...(tags.length > 0 ? [`Tags      ${tags.join(', ')}`] : []),
      ...leftOut.map(
        ({ name, seconds, reason }) => `Left out  ${seconds.toFixed(1)} s of ${name}: ${reason}`,
      ),
    ];
    return lines.map(printable).join('\n');
  }

  /** The file that `loadMotionDatabase` opens. */
  toBytes(): Uint8Array {
    return writeDatabase(this.library.contents, this);
  }
}

/** By asset, the databases that saved state may name. The latest is held, and the others for as long as the game holds them. */
const known = /* @__PURE__ */ new WeakMap<
  CharacterAsset,
  { latest: MotionDatabase; all: WeakRef<MotionDatabase>[] }
>();

export function rememberDatabase(character: CharacterAsset, database: MotionDatabase): void {
  const others =
    known.get(character)?.all.filter((other) => ![undefined, database].includes(other.deref())) ?? [];
  known.set(character, { latest: database, all: [new WeakRef(database), ...others] });
}

export const databasesOf = (character: CharacterAsset): MotionDatabase[] =>
  known.get(character)?.all.flatMap((database) => database.deref() ?? []) ?? [];
