import { advance, createRoot, extend } from '@react-three/fiber';
import { act, Component, StrictMode, Suspense, type ReactNode } from 'react';
import { Level } from 'surefoot/react';
import * as THREE from 'three';
import { onTestFinished } from 'vitest';
import { fakePage } from './fake-page.js';

extend(THREE as never);
Object.assign(globalThis, { IS_REACT_ACT_ENVIRONMENT: true });

export const Floor = ({ y = 0 }) => (
  <Level position-y={y}>
    <mesh position-y={-0.5}>
      <boxGeometry args={[60, 1, 60]} />
    </mesh>
  </Level>
);

export class Boundary extends Component<{ onError(error: Error): void; children: ReactNode }> {
  override state = { hasFailed: false };
  static getDerivedStateFromError = () => ({ hasFailed: true });
  override componentDidCatch = (error: Error) => this.props.onError(error);
  override render = () => (this.state.hasFailed ? null : this.props.children);
}

/** React Three Fiber in StrictMode, on a fake page that draws nothing. Frames run when the test says. */
export async function mount(first: ReactNode) {
  const page = fakePage();
  const scene = new THREE.Scene();
  const camera = new THREE.PerspectiveCamera();
  const gl = { domElement: page.element, render() {}, setSize() {}, setPixelRatio() {} };
  const root = createRoot(page.element as never);
  const size = { width: 800, height: 400, top: 0, left: 0 };
  await root.configure({ gl, scene, camera, size, frameloop: 'never' });

  const errors: string[] = [];
  let store: ReturnType<typeof root.render>;
  const render = (children: ReactNode) =>
    act(async () => {
      store = root.render(
        <StrictMode>
          <Boundary onError={({ message }) => errors.push(message)}>
            <Suspense fallback={<group name="fallback" />}>{children}</Suspense>
          </Boundary>
        </StrictMode>,
      );
    });
  onTestFinished(() => act(async () => root.unmount()));
  await render(first);

  let now = 0;
  return {
    page,
    scene,
    camera,
    errors,
    render,
    /** Lets React go on until the condition holds, as while a file loads. */
    async until(condition: () => unknown) {
      while (!condition() && errors.length === 0)
        await act(() => new Promise((resolve) => setTimeout(resolve, 5)));
    },
    play(seconds: number, rate = 60, eachFrame?: (time: number) => void) {
      for (let frame = 0; frame < Math.round(seconds * rate); frame++) {
        advance((now += 1 / rate), false, store.getState());
        eachFrame?.(now);
      }
    },
  };
}
