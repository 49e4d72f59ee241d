import { printable, printableError } from '../common/printable.js';
import type { LoadCharacterOptions } from './options.js';
import { Progress } from './progress.js';
import type { Job } from './read/read-model.js';

/** Runs a load with its progress and its signal, and gathers its warnings in `warnings`, each once. */
export function runJob<Result>(
  options: LoadCharacterOptions,
  warnings: string[],
  work: (job: Job) => Promise<Result>,
): Promise<Result> {
  const progress = new Progress(options.onProgress, options.signal);
  const warn = (text: string): void => {
    const message = printable(text);
    if (!warnings.includes(message)) warnings.push(message);
  };
  return progress
    .watch(() => work({ options, progress, warn }))
    .catch((error: unknown) => {
      throw printableError(error);
    });
}

export function reportWarnings({ onWarning = console.warn }: LoadCharacterOptions, warnings: string[]): void {
  for (const message of warnings) onWarning(message);
}
