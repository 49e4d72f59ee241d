import type { CharacterAsset } from 'surefoot';
import { buildMotionDatabase, loadMotionDatabase, type MotionDatabase } from 'surefoot/matching';
import { announce } from '../shared/banner.js';
import { byId, create, setText } from '../shared/dom.js';
import { watchFiles } from '../shared/picker/controls.js';
import { messageOf, reword } from '../shared/picker/reword.js';

const isBaked = ({ name }: File): boolean => /\.motion$/i.test(name);
/** What a .gltf keeps beside it. */
const isSideFile = ({ name }: File): boolean => /\.(bin|png|jpe?g|webp|ktx2)$/i.test(name);

/** Remedies that name an option or a control which this page has not. */
const withoutRemedy = (text: string): string =>
  text.replace(/ To keep it, give it a tag\.|, or untick it under “Clips from”| Choose a “Character”.*/, '');

/** Builds a database of the files that have been dropped so far, and shows what it covers. */
export class Takes {
  private files: File[] = [];
  private building: AbortController | undefined;

  constructor(
    private readonly character: CharacterAsset,
    own: MotionDatabase,
    private readonly use: (database: MotionDatabase) => void,
  ) {
    watchFiles((files) => void this.add(files));
    byId('forget').onclick = () => {
      this.building?.abort();
      this.files = [];
      this.show(own);
      announce("It has only the mannequin's own clips again.");
    };
    this.show(own);
  }

  private async add(added: File[]): Promise<void> {
    this.building?.abort();
    const { signal } = (this.building = new AbortController());
    const errors: string[] = [];
    const baked = added.find(isBaked);
    const others = this.files.filter(({ name }) => !added.some((file) => file.name === name));
    this.files = [...others, ...added.filter((file) => !isBaked(file))];
    byId('picker').ariaBusy = 'true';
    try {
      const database = await (baked
        ? loadMotionDatabase(this.character, baked, { signal })
        : this.build(errors, signal));
      if (baked) this.files = [];
      this.show(database);
      announce(
        `Captured takes in the database: ${database.takes.filter(({ isFiller }) => !isFiller).length}.`,
      );
    } catch (error) {
      if (signal.aborted) return;
      this.files = others;
      errors.push(messageOf(error));
    }
    byId('picker').ariaBusy = 'false';
    if (errors.length > 0) announce(errors.map(withoutRemedy).join('\n'), 15, true);
  }

  /** A file that cannot be read is left out, so that the others still play. */
  private async build(errors: string[], signal: AbortSignal): Promise<MotionDatabase> {
    const takes = this.files.filter((file) => !isSideFile(file));
    try {
      return await buildMotionDatabase(this.character, takes, {
        files: this.files.filter(isSideFile),
        signal,
        onProgress: (share) => signal.aborted || announce(`Building… ${Math.round(100 * share)}%`, Infinity),
        onWarning: () => undefined, // They are listed on the page.
      });
    } catch (error) {
      const faulty = takes.find(({ name }) => messageOf(error).startsWith(name));
      if (!faulty || signal.aborted) throw error;
      errors.push(messageOf(error));
      this.files = this.files.filter((file) => file !== faulty);
      return this.build(errors, signal);
    }
  }

  private show(database: MotionDatabase): void {
    this.use(database);
    setText('coverage', database.describe());
    byId('warnings').replaceChildren(
      ...database.warnings.map((text) => create('li', {}, withoutRemedy(reword(text)))),
    );
    byId<HTMLButtonElement>('forget').disabled =
      this.files.length === 0 && database.takes.every(({ isFiller }) => isFiller);
  }
}
