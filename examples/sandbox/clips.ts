import type { Sandbox } from './sandbox.js';

/** Plays any of the character's clips on every dummy but the walker, to see how a body follows it. */
export function addClips({ panel, dummies, onDummy }: Sandbox): void {
  const folder = panel.addFolder('Clips').close();
  const deck = {
    clip: '',
    loop: false,
    play(): void {
      for (const { animator, ragdoll } of dummies.toSpliced(1, 1)) {
        if (ragdoll.state === 'standing') animator.play(deck.clip, { loop: deck.loop });
      }
    },
    stop(): void {
      for (const { animator, ragdoll } of dummies) if (ragdoll.state === 'standing') animator.stop();
    },
  };
  const list = folder.add(deck, 'clip', []).name('Clip');
  folder.add(deck, 'loop').name('Loop');
  folder.add(deck, 'play').name('Play it');
  folder.add(deck, 'stop').name('Stop');
  onDummy.push(({ character: { clips } }) => {
    list.options(clips.names).setValue(clips.has(deck.clip) ? deck.clip : clips.names[0]);
  });
}
