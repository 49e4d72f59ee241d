// The same crowd with no surefoot: SkeletonUtils.clone, AnimationMixer and Rapier's character controller.
import { ColliderDesc, RigidBodyDesc, World, type Collider, type RigidBody } from '@dimforge/rapier3d-compat';
import * as THREE from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { DT, type Crowd } from './crowd.js';
import { addColliders } from './plaza.js';
import { TINTS, type Wanderer } from './wanderer.js';

const RADIUS = 0.3;
const HALF_HEIGHT = 0.9;
const GRAVITY = 30;

type Skinned = THREE.SkinnedMesh<THREE.BufferGeometry, THREE.MeshStandardMaterial>;
const meshesOf = (model: THREE.Object3D): Skinned[] =>
  model.getObjectsByProperty('isMesh', true) as Skinned[];

interface Person {
  wanderer: Wanderer;
  model: THREE.Object3D;
  mixer: THREE.AnimationMixer;
  body: RigidBody;
  collider: Collider;
  /** Of the capsule, at the last two ticks. */
  centre: THREE.Vector3;
  previousCentre: THREE.Vector3;
  fallSpeed: number;
}

export class GlueCrowd implements Crowd {
  private readonly people: Person[] = [];
  private readonly physics = new World({ x: 0, y: -GRAVITY, z: 0 });
  private readonly controller = this.physics.createCharacterController(0.01);
  private readonly walk: THREE.AnimationClip;
  private readonly materials = new Map<THREE.Color, THREE.MeshStandardMaterial[]>();
  private readonly move = new THREE.Vector3();

  constructor(
    private readonly scene: THREE.Scene,
    private readonly gltf: GLTF,
    private readonly walkSpeed: number,
  ) {
    addColliders(this.physics);
    this.controller.enableAutostep(0.35, 0.1, true);
    this.controller.enableSnapToGround(0.35);
    // A mixer has no root motion, so the walk must stay in place.
    this.walk = THREE.AnimationClip.findByName(gltf.animations, 'Walk')!.clone();
    this.walk.tracks = this.walk.tracks.filter(({ name }) => name !== 'Root.position');
    for (const tint of TINTS) {
      const materials = meshesOf(gltf.scene).map(({ material }) => material.clone());
      for (const { color } of materials) color.multiply(tint);
      this.materials.set(tint, materials);
    }
  }

  get count(): number {
    return this.people.length;
  }

  add(wanderer: Wanderer): void {
    const model = clone(this.gltf.scene);
    meshesOf(model).forEach((mesh, index, [first]) => {
      mesh.material = this.materials.get(wanderer.tint)![index];
      mesh.skeleton = first.skeleton;
      // Or three would skin every vertex on the processor to find it.
      mesh.boundingSphere = new THREE.Sphere(new THREE.Vector3(0, HALF_HEIGHT, 0), 1.2);
    });
    this.scene.add(model);
    const mixer = new THREE.AnimationMixer(model);
    mixer.clipAction(this.walk).setEffectiveTimeScale(wanderer.pace).play();
    const centre = wanderer.start.clone().setY(wanderer.start.y + HALF_HEIGHT);
    const { physics } = this;
    const body = physics.createRigidBody(
      RigidBodyDesc.kinematicPositionBased().setTranslation(...centre.toArray()),
    );
    const collider = physics.createCollider(ColliderDesc.capsule(HALF_HEIGHT - RADIUS, RADIUS), body);
    this.people.push({
      wanderer,
      model,
      mixer,
      body,
      collider,
      centre,
      previousCentre: centre.clone(),
      fallSpeed: 0,
    });
  }

  removeLast(): void {
    const { model, body } = this.people.pop()!;
    this.physics.removeRigidBody(body);
    meshesOf(model)[0].skeleton.dispose();
    model.removeFromParent();
  }

  tick(): void {
    const { controller, move } = this;
    this.physics.step();
    for (const person of this.people) {
      const { wanderer, centre } = person;
      wanderer.steer(centre);
      person.fallSpeed += GRAVITY * DT;
      move.copy(wanderer.direction).multiplyScalar(wanderer.pace * this.walkSpeed);
      controller.computeColliderMovement(person.collider, move.setY(-person.fallSpeed).multiplyScalar(DT));
      if (controller.computedGrounded()) person.fallSpeed = 0;
      person.previousCentre.copy(centre);
      person.body.setNextKinematicTranslation(centre.add(controller.computedMovement(move)));
    }
  }

  present(alpha: number, seconds: number): void {
    for (const { wanderer, model, mixer, centre, previousCentre } of this.people) {
      model.position.lerpVectors(previousCentre, centre, alpha).y -= HALF_HEIGHT;
      model.rotation.y = wanderer.heading;
      mixer.update(seconds);
    }
  }
}
