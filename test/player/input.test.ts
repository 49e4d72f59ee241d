import fc from 'fast-check';
import { createInput } from 'surefoot/player';
import { describe, expect, it } from 'vitest';
import { fakeGamepad, fakePage } from '../support/fake-page.js';

function setUp(options = {}) {
  const page = fakePage();
  const bindings = { fire: ['KeyF', 'MouseLeft', 'GamepadRT'], aim: ['MouseRight'] };
  const input = createInput({ element: page.element, bindings, ...options });
  /** Ticks, and gives an action's state as letters: pressed, held and released. */
  const tick = (action: 'jump' | 'fire' | 'aim' = 'jump') => {
    input.tick();
    return (
      (input.pressed(action) ? 'P' : '') +
      (input.held(action) ? 'H' : '') +
      (input.released(action) ? 'R' : '')
    );
  };
  return { ...page, input, tick };
}

describe('keys', () => {
  it('go by their place, whatever letter the layout prints there', () => {
    const { input, down } = setUp();
    down('KeyW', { key: 'z' });
    input.tick();
    expect(input.move.toArray()).toEqual([0, 1]);
    down('KeyD');
    input.tick();
    expect(input.move.length()).toBeCloseTo(1, 12);
    expect(input.move.x).toBeCloseTo(Math.SQRT1_2, 12);
  });

  it('show a tap between two ticks to exactly one', () => {
    const { tap, tick } = setUp();
    tap('Space');
    expect([tick(), tick(), tick()]).toEqual(['PH', 'R', '']);
  });

  it('give as many presses and releases as there were, however they fall among ticks and frames', () => {
    const steps = fc.array(fc.constantFrom('down', 'up', 'tick', 'frame'), { maxLength: 16 });
    fc.assert(
      fc.property(steps, (list) => {
        const { input, down, up, tick } = setUp();
        let [isDown, presses, seen] = [false, 0, ''];
        for (const step of [...list, 'up', ...Array(10).fill('tick')]) {
          if (step === 'tick') seen += tick();
          else if (step === 'frame') input.takeLook(0.01);
          else {
            if (step === 'down' && !isDown) presses++;
            isDown = step === 'down';
            (isDown ? down : up)('Space');
          }
        }
        expect([seen.split('P').length - 1, seen.split('R').length - 1]).toEqual([presses, presses]);
      }),
    );
  });

  it('keep an action held while any of its controls is down', () => {
    const { input, down, up, tick } = setUp();
    input.bind('jump', ['KeyJ', 'KeyK']);
    down('KeyJ');
    down('KeyK');
    up('KeyJ');
    expect([tick(), tick()]).toEqual(['PH', 'H']);
  });

  it.each(['blur', 'visibilitychange'])('are all let go on %s', (type) => {
    const { input, down, tick, send, view, document } = setUp();
    down('KeyW');
    tick();
    down('Space');
    document.hidden = true;
    send(type === 'blur' ? view : document, type);
    expect(tick()).toBe('');
    expect(input.move.length()).toBe(0);
  });

  it('do not stick when Command swallows their release', () => {
    const { input, down, up } = setUp();
    down('KeyW');
    input.tick();
    up('MetaLeft', { key: 'Meta' });
    input.tick();
    expect(input.held('forward')).toBe(false);
  });

  it('leave shortcuts and unbound keys to the browser', () => {
    const { down, input } = setUp();
    expect(down('Space').defaultPrevented).toBe(true);
    expect(down('F5').defaultPrevented).toBe(false);
    expect(down('KeyS', { ctrlKey: true }).defaultPrevented).toBe(false);
    input.tick();
    expect(input.held('back')).toBe(false);
    input.bind('crouch', ['ControlLeft']);
    down('KeyS', { ctrlKey: true });
    input.tick();
    expect(input.held('back')).toBe(true);
  });

  it('do nothing while the input is disabled, and raise no press afterwards', () => {
    const { input, down, tick } = setUp();
    input.enabled = false;
    expect(down('Space').defaultPrevented).toBe(false);
    expect(tick()).toBe('');
    input.enabled = true;
    expect(tick()).toBe('H');
  });
});

describe('bindings', () => {
  it('can be changed, saved and loaded', () => {
    const first = setUp();
    first.input.bind('jump', ['KeyJ']);
    for (const { tap, tick } of [
      first,
      setUp({ bindings: JSON.parse(JSON.stringify(first.input.bindings)) }),
    ]) {
      tap('Space');
      expect(tick()).toBe('');
      tap('KeyJ');
      expect(tick()).toBe('PH');
    }
  });

  it('can be asked of the player, whose press then works no action', async () => {
    const { input, down, up, tick, pads } = setUp();
    const key = input.nextControl();
    down('KeyF');
    input.bind('jump', [(await key)!]);
    down('KeyF', { repeat: true });
    expect([tick('fire'), tick('jump')]).toEqual(['', '']);
    up('KeyF');
    down('KeyF');
    expect(tick()).toBe('PH');

    const abandoned = input.nextControl();
    const button = input.nextControl();
    (pads[0] = fakeGamepad(0)).set(3, 1);
    tick();
    expect([await abandoned, await button]).toEqual([null, 'GamepadY']);
  });

  it('refuse what is no control, action or setting, and keep what they had', () => {
    const { input, element, keyListeners } = setUp();
    expect(() => input.bind('jump', ['w'])).toThrow(/"jump" is bound to "w".*KeyboardEvent\.code/);
    expect(() => input.bind('jump', 'Space' as never)).toThrow(/not bound to a list/);
    expect(() => input.held('jmup' as never)).toThrow(/no action "jmup".*jump/);
    expect(() => (input.settings.deadZone = NaN)).toThrow(/"deadZone" is NaN/);
    expect(() => createInput({ element, deadzone: 1 } as never)).toThrow(/no setting "deadzone".*deadZone/);
    expect(() => createInput({} as never)).toThrow(/"element".*renderer\.domElement/);
    expect([input.bindings.jump[0], input.settings.deadZone, keyListeners()]).toEqual(['Space', 0.15, 1]);
  });
});

describe('the mouse', () => {
  it('looks on a drag, which is no click, and clicks without one', () => {
    const { input, mouse, tick } = setUp({ dragSensitivity: 0.01 });
    mouse('move', 0, 500, 500);
    mouse('down', 1, 10, 10);
    mouse('move', 1, 60, 30);
    mouse('up', 0, 60, 30);
    expect(input.takeLook(0)).toEqual({ x: 0.5, y: -0.2, zoom: 1 });
    expect([input.takeLook(0).x, tick('fire')]).toEqual([0, '']);
    mouse('down', 1, 60, 30);
    mouse('up', 0, 61, 30);
    expect([tick('fire'), tick('fire')]).toEqual(['PH', 'R']);
  });

  it('holds a second button that goes down during a drag', () => {
    const { mouse, tick } = setUp();
    mouse('down', 1);
    mouse('move', 3, 50);
    expect([tick('aim'), tick('aim')]).toEqual(['PH', 'H']);
    mouse('move', 1, 50);
    expect(tick('aim')).toBe('R');
  });
});

describe('a gamepad', () => {
  it('has a round dead zone, and keeps the direction of the stick beyond it', () => {
    const { input, pads } = setUp({ deadZone: 0.2 });
    const pad = (pads[0] = fakeGamepad(0));
    for (let angle = 0; angle < 6.28; angle += 0.1) {
      for (const [tilt, expected] of [
        [0.19, 0],
        [0.6, 0.5],
        [1.2, 1],
      ]) {
        pad.axes = [tilt * Math.cos(angle), -tilt * Math.sin(angle), 0, 0];
        input.tick();
        expect(input.move.x).toBeCloseTo(expected * Math.cos(angle), 9);
        expect(input.move.y).toBeCloseTo(expected * Math.sin(angle), 9);
      }
    }
  });

  it('works once it is plugged in, and lets go when it is pulled out', () => {
    const { pads, tick } = setUp();
    expect(tick()).toBe('');
    (pads[2] = fakeGamepad(2)).set(0, 1);
    expect([tick(), tick()]).toEqual(['PH', 'H']);
    pads[2] = null;
    expect(tick()).toBe('R');
  });

  it('keeps a tap that only a frame saw, and does not chatter on a trigger held half way', () => {
    const { input, pads, tick } = setUp();
    const pad = (pads[0] = fakeGamepad(0));
    pad.set(0, 1);
    input.takeLook(0.004);
    pad.set(0, 0);
    expect(tick()).toBe('PH');
    const states = [0.51, 0.49, 0.51, 0.1].map((value) => pad.set(7, value) && tick('fire'));
    expect(states).toEqual(['PH', 'H', 'H', 'R']);
  });

  it('is not read while the window lacks focus, nor if its mapping is unknown', () => {
    const { pads, tick, send, view } = setUp();
    const pad = (pads[0] = fakeGamepad(0));
    pad.set(0, 1);
    send(view, 'blur');
    expect(tick()).toBe('');
    send(view, 'focus');
    expect(tick()).toBe('PH');
    pad.mapping = '';
    expect(tick()).toBe('R');
  });

  it('turns the view at a rate, and belongs to one player of two', () => {
    const { element, pads, down } = fakePage();
    const [one, two] = [0, 1].map((gamepad) => createInput({ element, gamepad, keyboard: gamepad === 0 }));
    pads.push(fakeGamepad(0), fakeGamepad(1));
    pads[1]!.axes = [1, 0, 1, 0];
    down('KeyW');
    one.tick();
    two.tick();
    expect([...one.move, ...two.move]).toEqual([0, 1, 1, 0]);
    expect([one.takeLook(0.5).x, two.takeLook(0.5).x]).toEqual([0, 1.5]);
  });
});
