/** The share of the progress that goes to reading files. Preparing clips has the rest. */
const READING = 0.7;
/** In milliseconds. Longer work is broken up, so that a page can draw and a signal can fire. */
const LONGEST_TASK = 12;

/** Lets other tasks run. A timer would do, but a hidden tab runs only one of those a second. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(undefined);
  });
}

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
    await this.pause();
  }

  /** Lets other tasks run, if this one has gone on for long. */
  async pause(): Promise<void> {
    if (performance.now() - this.lastPause > LONGEST_TASK) {
      await nextTask();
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
