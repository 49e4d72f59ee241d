import { useEffect, type ReactNode } from 'react';
import { loadMannequin } from 'surefoot/mannequin';
import type { ViewMode } from 'surefoot/player';
import { Bone, Character, Player, useCharacter, usePlayer, useSimulation, useSystem } from 'surefoot/react';
import { openPage } from '../shared/page.js';

// For a character of your own, give its URL as `src`.
const mannequin = loadMannequin();
const START = { x: 0, y: 0, z: 0 };
/** In metres: whoever falls below this starts again. */
const KILL_HEIGHT = -10;

function Moves(): null {
  const sim = useSimulation();
  const hero = useCharacter();
  const player = usePlayer<'roll'>();
  useSystem('control', () => {
    if (player.input.pressed('roll') && hero.controller.grounded) hero.animator.play('Roll');
    if (hero.transform.position.y < KILL_HEIGHT) hero.controller.teleport(START);
  });
  useEffect(() => openPage({ sim, hero, player }), [sim, hero, player]);
  return null;
}

function Sword(): ReactNode {
  return (
    <Bone name="rightHand" position={[-0.08, -0.03, 0]}>
      <mesh name="sword" position-z={0.35} castShadow>
        <boxGeometry args={[0.05, 0.015, 0.9]} />
        <meshStandardMaterial color="#dfe6ee" roughness={0.3} />
      </mesh>
      <mesh position-z={0.08} castShadow>
        <boxGeometry args={[0.2, 0.03, 0.03]} />
        <meshStandardMaterial color="#c8922e" />
      </mesh>
    </Bone>
  );
}

export function Hero({
  tint,
  hasSword,
  mode,
}: {
  tint: string;
  hasSword: boolean;
  mode: ViewMode;
}): ReactNode {
  return (
    <Character src={mannequin} position={START} tint={tint} naturalMotion>
      <Player mode={mode} bindings={{ roll: ['KeyQ', 'GamepadB'] }}>
        <Moves />
      </Player>
      {hasSword && <Sword />}
    </Character>
  );
}
