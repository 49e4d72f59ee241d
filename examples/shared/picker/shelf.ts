import { MANNEQUIN, QUATERNIUS, type Model } from './built-in.js';
import { messageOf } from './reword.js';
import { guessCharacter, survey, type OpenedFile } from './survey.js';

/** What a model may refer to. */
const SIDE_FILE = /\.(bin|png|jpe?g|webp|avif|ktx2|tga|bmp)$/i;
/** What comes with a download. */
const NOTE = /\.(txt|md|pdf|url)$/i;

const HOW_TO_OPEN = 'Drop a GLB, glTF, FBX, VRM or BVH file, or pick one with “Open files…”.';

/** A character, and the files whose clips it gets. */
export interface Choice {
  model: Model;
  clips: OpenedFile[];
}

/** Every file that the user has opened, and which clips go with which character. */
export class Shelf {
  opened: OpenedFile[] = [];
  /** Buffers and textures, newest first. */
  sideFiles: File[] = [];
  /** Models whose buffers have yet to come. */
  private waiting: File[] = [];
  private readonly clipsByName = new Map<string, string[]>();

  get models(): Model[] {
    return [MANNEQUIN, QUATERNIUS, ...this.opened];
  }

  /** A character, with the clips that it last had or else came with. */
  choiceOf(model: Model): Choice {
    const names = this.clipsByName.get(model.name) ?? [];
    return { model, clips: this.opened.filter((one) => one !== model && names.includes(one.name)) };
  }

  remember({ model, clips }: Choice): void {
    this.clipsByName.set(
      model.name,
      clips.map(({ name }) => name),
    );
  }

  /** Takes files in, and says what to show in place of `shown`, if anything. `warnings` are those of `shown`. */
  async add(
    files: File[],
    shown: Choice & { warnings: readonly string[] },
    signal: AbortSignal,
  ): Promise<{ choice?: Choice; errors: string[] }> {
    const sideFiles = files.filter(({ name }) => SIDE_FILE.test(name));
    const models = files.filter(({ name }) => !SIDE_FILE.test(name) && !NOTE.test(name));
    this.sideFiles = [...sideFiles, ...without(this.sideFiles, sideFiles)];
    if (models.length === 0 && sideFiles.some(isBuffer)) models.push(...this.waiting);
    if (models.length === 0) {
      const isMissed = ({ name }: File): boolean => shown.warnings.some((text) => text.includes(name));
      return sideFiles.some(isMissed) ? { choice: shown, errors: [] } : { errors: [explainStray(files[0])] };
    }

    const { batch, errors } = await this.read(models, signal);
    if (batch.length === 0) return { errors };
    this.opened = [...without(this.opened, batch), ...batch];
    const clips = batch.filter(({ clipCount }) => clipCount > 0);
    // So that one change under "Character" mends a wrong guess.
    for (const model of batch) this.remember({ model, clips });
    const model = guessCharacter(batch, shown.model);
    if (model) return { choice: this.choiceOf(model), errors };
    if (clips.length === 0)
      return { errors: [...errors, `${batch[0].name} has no mesh and no clips. ${HOW_TO_OPEN}`] };
    return { choice: { model: shown.model, clips: [...without(shown.clips, clips), ...clips] }, errors };
  }

  private async read(files: File[], signal: AbortSignal): Promise<{ batch: OpenedFile[]; errors: string[] }> {
    const [batch, errors, waiting]: [OpenedFile[], string[], File[]] = [[], [], []];
    for (const file of files) {
      try {
        batch.push(await survey(file, this.sideFiles, signal));
      } catch (error) {
        signal.throwIfAborted();
        errors.push(messageOf(error));
        if (messageOf(error).includes('keeps its data in')) waiting.push(file);
      }
    }
    this.waiting = waiting;
    return { batch, errors };
  }
}

const isBuffer = ({ name }: File): boolean => /\.bin$/i.test(name);

/** A file that is opened again replaces the one of its name. */
function without<Named extends { name: string }>(all: Named[], newer: Named[]): Named[] {
  return all.filter(({ name }) => !newer.some((one) => one.name === name));
}

function explainStray(file: File): string {
  if (isBuffer(file))
    return `${file.name} holds the data of a .gltf. Drop that file too, or pick it with “Open files…”.`;
  if (NOTE.test(file.name)) return `${file.name} is no character or clip. ${HOW_TO_OPEN}`;
  return `${file.name} is a picture that this character does not ask for, and is kept for one that does. ${HOW_TO_OPEN}`;
}
