import { Vector3, type Vector3Like } from 'three';
import type { Character, Simulation } from 'surefoot';
import type { Link } from './link.js';

/** A replay that ends farther than this from the prediction, in metres, counts as a correction. */
const VISIBLE = 0.001;

/** All that a player does on one tick. */
export interface Command {
  sequence: number;
  move: Vector3Like;
  jump: boolean;
  jumpHeld: boolean;
  crouch: boolean;
  roll: boolean;
}

/** A character as it was once the server had obeyed every command up to `sequence`. */
export interface Verdict {
  sequence: number;
  bytes: Uint8Array;
}

/** In metres. A player that falls below this starts again. */
const LOWEST = -20;

/** The game's rules. The server, the prediction and the replay all go by this one function. */
function obey({ control, controller, animator, transform }: Character, command: Command): void {
  const { move, jump, jumpHeld, crouch, roll } = command;
  Object.assign(control, { jump, jumpHeld, crouch, face: null }).move.copy(move);
  if (roll && controller.grounded && !animator.isPlaying('Roll')) animator.play('Roll');
  if (transform.position.y < LOWEST) controller.teleport({ x: 0, y: 0, z: 0 });
}

/** Has the last word. It moves the character by one tick for each command, however late that comes. */
export class Server {
  private sequence = 0;

  constructor(
    private readonly sim: Simulation,
    private readonly player: Character,
    private readonly commands: Link<Command[]>,
    private readonly verdicts: Link<Verdict>,
  ) {}

  update(): void {
    const { sim, player } = this;
    const before = this.sequence;
    for (const command of this.commands.receive().flat()) {
      if (command.sequence !== this.sequence + 1) continue;
      obey(player, command);
      sim.stepCharacter(player, { events: true });
      this.sequence++;
    }
    if (this.sequence > before)
      this.verdicts.send({ sequence: this.sequence, bytes: sim.snapshotCharacter(player) });
  }
}

/** Obeys each command at once, and goes back over them when it hears what the server made of an earlier one. */
export class Client {
  readonly stats = { corrections: 0, lastError: 0, replayed: 0, bytes: 0 };
  private sequence = 0;
  private confirmed = 0;
  private unconfirmed: Command[] = [];
  private readonly predicted = new Vector3();

  constructor(
    private readonly sim: Simulation,
    private readonly player: Character,
    private readonly commands: Link<Command[]>,
    private readonly verdicts: Link<Verdict>,
  ) {}

  /** Call from a `control` system. */
  predict(wish: Omit<Command, 'sequence'>): void {
    const command = { ...wish, move: { ...wish.move }, sequence: ++this.sequence };
    obey(this.player, command);
    // Each packet repeats whatever is not confirmed, so that a lost one needs no answer.
    this.commands.send((this.unconfirmed = [...this.unconfirmed, command]));
  }

  /** Call between ticks. */
  reconcile(): void {
    const { sim, player, stats, predicted } = this;
    const [latest] = this.verdicts.receive().sort((a, b) => b.sequence - a.sequence);
    if (!latest || latest.sequence <= this.confirmed) return;
    this.confirmed = latest.sequence;
    this.unconfirmed = this.unconfirmed.filter(({ sequence }) => sequence > latest.sequence);

    predicted.copy(player.transform.position);
    sim.restoreCharacter(player, latest.bytes);
    for (const command of this.unconfirmed) {
      obey(player, command);
      sim.stepCharacter(player);
    }

    const error = predicted.distanceTo(player.transform.position);
    Object.assign(stats, { replayed: this.unconfirmed.length, bytes: latest.bytes.length });
    if (error > VISIBLE) Object.assign(stats, { corrections: stats.corrections + 1, lastError: error });
  }
}
