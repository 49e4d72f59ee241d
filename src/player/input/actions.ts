/** How far an analogue control goes before it is down, and comes back before it is up. The gap stops chatter. */
const DOWN_AT = 0.5;
const UP_AT = 0.4;
/** Bounds what mashing a button in a paused game plays back afterwards. */
const MOST_QUEUED_PRESSES = 8;

/** One named action: its state right now, and its state as of the last tick. */
export class ActionState {
  controls: readonly string[] = [];
  value = 0;
  held = false;
  pressed = false;
  released = false;
  /** Whether `value` came from a stick or a trigger. */
  analog = false;
  liveValue = 0;
  private liveAnalog = false;
  private isDown = false;
  private queuedPresses = 0;
  private pressAnalog = false;

  change(value: number, analog: boolean): void {
    const isDown = value >= (this.isDown ? UP_AT : DOWN_AT);
    if (isDown && !this.isDown) {
      this.queuedPresses = Math.min(this.queuedPresses + 1, MOST_QUEUED_PRESSES);
      this.pressAnalog = analog;
    }
    this.isDown = isDown;
    this.liveValue = value;
    this.liveAnalog = analog;
  }

  /** Takes one press from the queue, so that each is seen by exactly one tick. */
  tick(): void {
    const wasHeld = this.held;
    this.pressed = this.queuedPresses > 0;
    if (this.pressed) this.queuedPresses--;
    this.held = this.pressed || this.isDown;
    this.released = wasHeld && (this.pressed || !this.held);
    const isOver = this.pressed && !this.isDown;
    this.analog = isOver ? this.pressAnalog : this.liveAnalog;
    this.value = isOver && !this.analog ? 1 : this.liveValue;
  }

  forgetPresses(): void {
    this.queuedPresses = 0;
  }
}

const isAnalog = (control: string): boolean => /Stick(Up|Down|Left|Right)$|^Gamepad[LR]T$/.test(control);

/** Where devices report their controls, and actions read them. */
export class Actions {
  readonly byName = new Map<string, ActionState>();
  /** Pixels dragged since they were last taken, and the logarithm of the zoom. */
  readonly drag = { x: 0, y: 0, zoom: 0 };
  /** While set, the next control that goes down comes here and works no action. */
  capture: ((control: string) => void) | undefined;
  enabled = true;
  /** While true, the left button and a tap point at things, and work no action. */
  isPointing = false;
  /** Where the last of those was, in the window's pixels, until it is taken. */
  pointedAt: { x: number; y: number } | undefined;
  private readonly values = new Map<string, number>();
  /** Captured controls, which are ignored until they come up. */
  private readonly swallowed = new Set<string>();

  bind(name: string, controls: readonly string[]): void {
    const action = this.byName.get(name) ?? new ActionState();
    this.byName.set(name, action);
    action.controls = Object.freeze([...controls]);
    this.refresh(action);
    action.forgetPresses();
  }

  isBound(control: string): boolean {
    return [...this.byName.values()].some(({ controls }) => controls.includes(control));
  }

  /** Sets a control's value, from 0 to 1. */
  set(control: string, value: number): void {
    const before = this.values.get(control) ?? 0;
    if (this.capture && value >= DOWN_AT && before < DOWN_AT && !this.swallowed.has(control)) {
      this.swallowed.add(control);
      this.capture(control);
    }
    if (value === 0) this.swallowed.delete(control);
    if (this.swallowed.has(control)) value = 0;
    if (value === before) return;
    this.values.set(control, value);
    for (const action of this.byName.values()) if (action.controls.includes(control)) this.refresh(action);
  }

  /** Reports a click or a tap. */
  point(x: number, y: number): void {
    if (this.enabled && this.isPointing) this.pointedAt = { x, y };
  }

  /** Lets go of every control, and drops the presses that no tick has seen. */
  releaseAll(): void {
    this.values.clear();
    this.swallowed.clear();
    this.restart();
  }

  /** Reads every action anew from the controls, with no press for those that are already down. */
  restart(): void {
    this.pointedAt = undefined;
    this.drag.x = this.drag.y = this.drag.zoom = 0;
    for (const action of this.byName.values()) {
      this.refresh(action);
      action.forgetPresses();
    }
  }

  private refresh(action: ActionState): void {
    let strongest = 0;
    let analog = false;
    for (const control of this.enabled ? action.controls : []) {
      const value = this.values.get(control) ?? 0;
      if (value <= strongest) continue;
      strongest = value;
      analog = isAnalog(control);
    }
    action.change(strongest, analog);
  }
}

/** Reports a stick as its up, down, left and right controls, with +y up. Past the dead zone it starts from 0. */
export function setStick(
  actions: Actions,
  controls: readonly string[],
  x: number,
  y: number,
  deadZone: number,
): void {
  const tilt = Math.hypot(x, y);
  const scale = tilt > deadZone ? (Math.min(tilt, 1) - deadZone) / (1 - deadZone) / tilt : 0;
  actions.set(controls[0], Math.max(0, y * scale));
  actions.set(controls[1], Math.max(0, -y * scale));
  actions.set(controls[2], Math.max(0, -x * scale));
  actions.set(controls[3], Math.max(0, x * scale));
}
