import type { ShapeContact } from '@dimforge/rapier3d-compat';
import { Box3, Line3, MathUtils, Quaternion, Sphere, Vector3 } from 'three';
import { contactCapsule } from '../../compat/rapier-contacts.js';
import { rapierOf } from '../../compat/rapier-copy.js';
import type { Entity } from '../../core/index.js';
import { Spot, Terrain } from '../ik/index.js';
import { isLoose } from '../ragdoll/index.js';
import { Arc, travelBetween } from './arc.js';
import type { Strike, StrikeBlocked } from './events.js';
import type { HitShape } from './hit-shape.js';
import type { Span } from './spans.js';
import { findTargets, type Strikable, type Target } from './targets.js';

/** What the hit shapes of one simulation share. */
export interface HitHost extends Strikable {
  strike(entity: Entity, details: Strike): void;
  strikeBlocked(entity: Entity, details: StrikeBlocked): void;
}

/** In metres: the least and the most that a shape moves between two looks. Within those, it moves by its radius. */
const [SHORTEST_STEP, LONGEST_STEP] = [0.005, 0.03];
const MOST_STEPS = 200;
/** In metres: how far off a target is measured, and the least by which a wall shortens a shape. */
const LOOK_AHEAD = 1;
const CUT = 0.02;
/** A blow comes from this share of the attacker's height. */
const CHEST = 0.7;

const Y = /* @__PURE__ */ new Vector3(0, 1, 0);
const arc = /* @__PURE__ */ new Arc();
const box = /* @__PURE__ */ new Box3();
const bounds = /* @__PURE__ */ new Sphere();
const axis = /* @__PURE__ */ new Line3();
const centre = /* @__PURE__ */ new Vector3();
const along = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();

/** Moves one shape through one span of a tick, in steps too short for anything to slip between. */
export class Sweep {
  /** The chord of the arc that it is on, and the share of the tick that it has reached. */
  private chord = 0;
  private alpha = 0;

  constructor(
    private readonly host: HitHost,
    private readonly shape: HitShape,
    private readonly span: Span,
    private readonly dt: number,
  ) {}

  run(): void {
    const { shape, span } = this;
    const { radius, everyLimb } = shape.plan;
    const { lines, chords } = arc.trace(shape, span.from, span.to);
    box.makeEmpty();
    for (let index = 0; index <= chords; index++)
      box.expandByPoint(lines[index].start).expandByPoint(lines[index].end);
    const targets = findTargets(
      shape.entity,
      box.expandByScalar(radius).getBoundingSphere(bounds),
      everyLimb,
      this.host,
      this.dt,
    );
    const drift =
      (targets.reduce((most, { travel }) => Math.max(most, travel.length()), 0) * (span.to - span.from)) /
      chords;
    const stride = MathUtils.clamp(radius, SHORTEST_STEP, LONGEST_STEP);
    for (this.chord = 0; this.chord < chords; this.chord++) {
      const [before, after] = [lines[this.chord], lines[this.chord + 1]];
      const travel = travelBetween(before, after) + drift;
      const steps = MathUtils.clamp(Math.ceil(travel / stride), 1, MOST_STEPS);
      for (let step = this.chord === 0 ? 0 : 1; step <= steps; step++) {
        axis.start.lerpVectors(before.start, after.start, step / steps);
        axis.end.lerpVectors(before.end, after.end, step / steps);
        this.alpha = MathUtils.lerp(span.from, span.to, (this.chord + step / steps) / chords);
        this.look(targets, travel / steps);
      }
    }
  }

  /** Walls come first, so that they stop what would be struck at the same moment. Then the deepest limb does. */
  private look(targets: readonly Target[], travel: number): void {
    const swing = this.shape.swing!;
    let touched: [Target, ShapeContact][] | undefined;
    for (let index = 0; index < targets.length && swing.reach >= 0; index++) {
      const target = targets[index];
      if ((target.clearance -= travel) > 0 || (target.key !== null && swing.struck.includes(target.key)))
        continue;
      const contact = this.measure(target);
      target.clearance = contact?.distance ?? LOOK_AHEAD;
      if (!contact || contact.distance > 0) continue;
      if (target.key === null) this.meetWall(target, contact);
      else (touched ??= []).push([target, contact]);
    }
    for (const [target, contact] of touched?.sort((a, b) => a[1].distance - b[1].distance) ?? [])
      this.strike(target, contact);
  }

  /** A collider stands where the tick left it, so a point of the shape is moved on by the way that the target had yet to go. */
  private toCollider({ travel, lag, past }: Target, point: Vector3): Vector3 {
    point.addScaledVector(travel, 1 - this.alpha);
    if (past) point.sub(past.middle).applyQuaternion(past.turn).add(past.middle);
    return point.add(lag);
  }

  /** From Rapier's collider to where the target is at the end of the tick, as the attacker sees it. */
  private fromCollider({ lag, past }: Target, point: Vector3): Vector3 {
    point.sub(lag);
    return past
      ? point.sub(past.middle).applyQuaternion(turn.copy(past.turn).invert()).add(past.middle)
      : point;
  }

  private measure(target: Target): ShapeContact | null {
    const { swing, plan, entity } = this.shape;
    const { physics } = entity.controller;
    const length = axis.distance() * swing!.reach;
    this.toCollider(target, axis.at(swing!.reach / 2, centre));
    turn.setFromUnitVectors(Y, length > 0 ? axis.delta(along).normalize() : Y);
    if (target.past) turn.premultiply(target.past.turn);
    const capsule = new (rapierOf(physics).Capsule)(length / 2, plan.radius);
    return contactCapsule(physics, target.collider, capsule, centre, turn, LOOK_AHEAD);
  }

  /** How far along the shape a contact is, from 0 to 1. */
  private shareOf(target: Target, { point2 }: ShapeContact): number {
    this.fromCollider(target, centre.copy(point2)).addScaledVector(target.travel, this.alpha - 1);
    return axis.distanceSq() > 0 ? axis.closestPointToPointParameter(centre, true) : 0;
  }

  private describe(target: Target, contact: ShapeContact): StrikeBlocked {
    const { shape, span, chord, dt } = this;
    const share = this.shareOf(target, contact);
    const seconds = ((span.to - span.from) * dt) / arc.chords;
    const velocity = arc.lines[chord + 1].at(share, new Vector3()).sub(arc.lines[chord].at(share, centre));
    velocity.multiplyScalar(seconds > 0 ? 1 / seconds : 0).addScaledVector(target.travel, -1 / dt);
    // A handler pushes the target where it is now, also if it was met in the past.
    const point = new Vector3().copy(contact.point1);
    if (!target.past) point.sub(target.lag);
    return {
      shape,
      clip: span.playback.clip,
      collider: target.collider,
      point,
      normal: new Vector3().copy(contact.normal1),
      velocity,
    };
  }

  /** What lies beyond the place where a wall meets the shape is spent for the rest of the window. A floor stops nothing. */
  private meetWall(target: Target, contact: ShapeContact): void {
    const { entity, plan } = this.shape;
    const swing = this.shape.swing!;
    const { up, settings } = entity.controller;
    if (up.dot(contact.normal1) >= Math.cos(settings.maxSlope)) return;
    if (!swing.isBlocked) this.host.strikeBlocked(entity, this.describe(target, contact));
    swing.isBlocked = true;
    const left =
      Math.min(this.shareOf(target, contact), swing.reach) - (CUT + plan.radius / 2) / axis.distance();
    swing.reach = left > 0 ? left : -1;
  }

  private strike(target: Target, contact: ShapeContact): void {
    const { entity } = this.shape;
    const { struck } = this.shape.swing!;
    if (struck.includes(target.key!)) return;
    const details = this.describe(target, contact);
    // An arm may have gone through a wall before the window opened.
    const { position, up, height, physics } = entity.controller;
    const chest = position.clone().addScaledVector(up, CHEST * height);
    const distance = this.fromCollider(target, along.copy(contact.point1)).sub(chest).length();
    const wall = new Spot();
    const isHidden =
      distance > CUT &&
      new Terrain(physics, entity.controller).cast(chest, along.normalize(), distance - CUT, wall);
    if (isHidden && !isLoose(wall.collider!.parent())) return;
    struck.push(target.key!);
    this.host.strike(entity, { ...details, target: target.entity, limb: target.limb });
  }
}
