import type { ParseContext } from './model.js';
import type { Job } from './read-model.js';
import { baseName, readSource, readUrl } from './read-source.js';

/** Safari 16 has no `URL.canParse`. */
function urlOf(reference: string, base: string | undefined): URL | undefined {
  try {
    return new URL(reference, base);
  } catch {
    return undefined;
  }
}

/** What a parser needs from the load that it is part of. */
export function contextFor(name: string, base: string | undefined, job: Job): ParseContext {
  const { signal } = job.progress;
  const dropped = (reference: string): File | undefined =>
    job.options.files?.find(
      (file) => baseName(file.name).toLowerCase() === baseName(reference).toLowerCase(),
    );
  const context: ParseContext = {
    wantsTextures: !job.skipsTextures,
    dracoPath: job.options.dracoPath,
    ktx2Path: job.options.ktx2Path,
    pause: () => job.progress.pause(),
    warn: (message) => job.warn(`${name}: ${message}`),
    async readBeside(reference) {
      const file = /^(data|blob):/.test(reference) ? undefined : dropped(reference);
      if (file) return (await readSource(file, { signal })).bytes;
      const url = urlOf(reference, base);
      if (url) return readUrl(url, { signal });
      throw new Error(
        `it keeps its data in ${baseName(reference)}. Load it by its path or URL, give that file in the ` +
          '"files" option, or export it as one .glb.',
      );
    },
    missingTexture(reference) {
      const isEmbedded = /^(data|blob):/.test(reference);
      const texture = isEmbedded ? 'an embedded texture' : `the texture ${reference}`;
      const remedy = isEmbedded
        ? 'Export it as PNG or JPEG, and allow blob: in any content security policy.'
        : 'Put it beside the model, or embed it when you export.';
      context.warn(`${texture} is missing or unreadable, so it is left out. ${remedy}`);
    },
    async skipTexture(reference) {
      // It is not worth a download to look.
      const isRemote = (urlOf(reference, base)?.protocol ?? 'file:') !== 'file:';
      if (!isRemote && !job.skipsTextures)
        await context.readBeside(reference).catch(() => context.missingTexture(reference));
    },
  };
  return context;
}
