import { Canvas } from '@react-three/fiber';
import { Physics } from '@react-three/rapier';
import { StrictMode, Suspense, useState, type ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { RapierSimulation } from 'surefoot/react-rapier';
import { byId } from '../shared/dom.js';
import { Hero } from './hero.js';
import { Scenery } from './scenery.js';

const TINTS = ['white', '#8fd0ff', '#ffd98f'];

function App(): ReactNode {
  const [hasSword, setHasSword] = useState(true);
  const [isTopDown, setIsTopDown] = useState(false);
  const [isPaused, setIsPaused] = useState(false);
  const [paint, setPaint] = useState(0);
  const [round, setRound] = useState(0);

  return (
    <>
      <Canvas shadows="percentage" camera={{ fov: 50 }} style={{ position: 'fixed', inset: 0 }}>
        <Suspense>
          <Physics key={round} paused={isPaused}>
            <RapierSimulation>
              <Scenery />
              <Hero
                tint={TINTS[paint % TINTS.length]}
                hasSword={hasSword}
                mode={isTopDown ? 'topDown' : 'thirdPerson'}
              />
            </RapierSimulation>
          </Physics>
        </Suspense>
      </Canvas>
      <header>
        <a className="card" href="../">
          All examples
        </a>
        <div id="menu" className="card">
          <p>
            <button aria-pressed={hasSword} onClick={() => setHasSword(!hasSword)}>
              Sword
            </button>
            <button aria-pressed={isTopDown} onClick={() => setIsTopDown(!isTopDown)}>
              From above
            </button>
            <button onClick={() => setPaint(paint + 1)}>Paint</button>
          </p>
          <p>
            <button aria-pressed={isPaused} onClick={() => setIsPaused(!isPaused)}>
              Pause
            </button>
            <button onClick={() => setRound(round + 1)}>Restart</button>
          </p>
        </div>
      </header>
    </>
  );
}

createRoot(byId('root')).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
