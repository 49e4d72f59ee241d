import { RigidBody, type RapierRigidBody } from '@react-three/rapier';
import { useRef, type ReactNode } from 'react';
import { Level, useSystem } from 'surefoot/react';

type Triple = [number, number, number];

const CRATES: Triple[] = [
  [0, 0.4, 2.5],
  [1.8, 0.4, 4],
  [1.8, 1.2, 4],
  [2.7, 0.4, 4.2],
];
/** The lift goes between the floor and the terrace, which is this many metres up, in a round trip of this many seconds. */
const TERRACE = 2;
const ROUND_TRIP = 8;

function Block({
  size,
  position,
  color,
  name,
}: {
  size: Triple;
  position?: Triple;
  color: string;
  name?: string;
}): ReactNode {
  return (
    <mesh name={name} position={position} castShadow receiveShadow>
      <boxGeometry args={size} />
      <meshStandardMaterial color={color} />
    </mesh>
  );
}

function Lift(): ReactNode {
  const body = useRef<RapierRigidBody>(null);
  useSystem('beforePhysics', (dt, sim) => {
    const share = (1 - Math.cos((2 * Math.PI * sim.tick * dt) / ROUND_TRIP)) / 2;
    body.current?.setNextKinematicTranslation({ x: -3, y: TERRACE * share - 0.05, z: 4 });
  });
  return (
    <RigidBody ref={body} type="kinematicPosition" position={[-3, -0.05, 4]}>
      <Block size={[2.4, 0.2, 2.4]} color="#ffae5e" />
    </RigidBody>
  );
}

export function Scenery(): ReactNode {
  return (
    <>
      <color attach="background" args={['#a9c8ec']} />
      <hemisphereLight args={['#cfe2ff', '#d9c8b0', 1.5]} />
      <directionalLight
        position={[6, 12, -5]}
        intensity={2}
        castShadow
        shadow-mapSize={[1024, 1024]}
        shadow-normalBias={0.04}
      >
        <orthographicCamera attach="shadow-camera" args={[-13, 13, 13, -13]} />
      </directionalLight>
      <Level>
        <Block size={[24, 1, 24]} position={[0, -0.5, 0]} color="#7d9c7a" />
        <Block size={[5, TERRACE, 4]} position={[-3, TERRACE / 2, 7.25]} color="#98a3b5" />
      </Level>
      <Lift />
      {CRATES.map((position, index) => (
        <RigidBody key={index} position={position} density={25}>
          <Block name="crate" size={[0.8, 0.8, 0.8]} color="#b07f4f" />
        </RigidBody>
      ))}
    </>
  );
}
