/** A token bucket, which fills on the tick, so that it goes by the game's own clock. */
export class Allowance {
  private left: number;

  constructor(
    private readonly perSecond: number,
    private readonly most: number,
  ) {
    this.left = most;
  }

  fill(seconds: number): void {
    this.left = Math.min(this.left + this.perSecond * seconds, this.most);
  }

  /** Takes one, if there is one. */
  take(): boolean {
    if (this.left < 1) return false;
    this.left--;
    return true;
  }

  /** Whether any is left. It may be overspent, which then has to be made up. */
  get isOpen(): boolean {
    return this.left > 0;
  }

  spend(amount: number): void {
    this.left -= amount;
  }
}
