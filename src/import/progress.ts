/** The share of the progress that goes to reading files. Preparing clips has the rest. */
const READING = 0.7;
/** In milliseconds. Longer work is broken up, so that a page can draw and a signal can fire. */
const LONGEST_TASK = 40;

/** Reports how far one load has come, and ends it when its signal fires. */
export class Progress {
  private readonly files: number[] = [];
  private reported = -1;
  private lastPause = performance.now();

  constructor(
    private readonly onProgress: ((fraction: number) => void) | undefined,
    readonly signal: AbortSignal | undefined,
  ) {}

  /** Counts one more file, and returns what to call with the share of it that has been read. */
  addFile(): (share: number) => void {
    const index = this.files.push(0) - 1;
    return (share) => {
      this.files[index] = Math.min(1, share);
      this.report((READING * this.files.reduce((sum, read) => sum + read)) / this.files.length);
    };
  }

  /** Call it between pieces of work, with the share of the preparation that is done. */
  async prepared(share: number): Promise<void> {
    this.report(READING + 0.99 * (1 - READING) * share);
    if ((this.onProgress ?? this.signal) && performance.now() - this.lastPause > LONGEST_TASK) {
      await new Promise((resolve) => setTimeout(resolve));
      this.lastPause = performance.now();
    }
    this.signal?.throwIfAborted();
  }

  /** Settles as the work does, or at once when the signal fires, though a decoder may not be stopped. */
  watch<Result>(work: () => Promise<Result>): Promise<Result> {
    const { signal } = this;
    signal?.throwIfAborted();
    this.report(0);
    return new Promise<Result>((resolve, reject) => {
      const abort = (): void => reject(signal!.reason as Error);
      signal?.addEventListener('abort', abort);
      work()
        .then((result) => {
          this.report(1);
          resolve(result);
        })
        .catch(reject)
        .finally(() => {
          this.reported = 1;
          signal?.removeEventListener('abort', abort);
        });
    });
  }

  private report(fraction: number): void {
    if (fraction <= this.reported || this.signal?.aborted) return;
    this.reported = fraction;
    this.onProgress?.(fraction);
  }
}
