// Avoidance alone locks solid where two crowds meet in a door. So one way has the door at a time, and those who come
// the other way stand aside until it is clear.
import { MathUtils, Vector3 } from 'three';
import type { PathFinder } from './path-finder.js';
import type { Route, Walker } from './route.js';

/** In radii: how near a doorway it takes or awaits its turn, and how far it must be thrown to lose that. */
const [NEAR, FAR] = [10, 20];
/** In radii: how far before a doorway it waits, and how far to the side. */
const [WAIT_BACK, WAIT_ASIDE] = [2, 7];
/** The lane that is left clear: half its width at the doorway, in radii, and how it widens away from that. */
const [LANE, LANE_SPREAD] = [4.5, 0.6];
/** In seconds. Once one has waited this long, no more set out from the other side. */
const LONGEST_WAIT = 15;
/** In radii: the room that one needs to pass another. */
const PASSING_ROOM = 3.5;
/** In radii between two capsules: where they count as a queue, and where the later starts to hold back. */
const [QUEUE_RANGE, QUEUE_GAP] = [3, 0.5];
/** In radii: how near a narrow doorway they zip together, and how far apart. */
const [ZIP_RANGE, ZIP_GAP] = [5, 1.2];
/** The share of its speed that one who holds back keeps. The solver sorts out only those who press on. */
const SHUFFLE = 0.1;

const offset = /* @__PURE__ */ new Vector3();
const aside = /* @__PURE__ */ new Vector3();

function sharesDoorway(route: Route, other: Route): boolean {
  if (other === route || other.turn === 'far' || other.move?.outcome) return false;
  return other.navmesh === route.navmesh && other.crossing.doorway === route.crossing.doorway;
}

function mayGo(route: Route, others: readonly Walker[], radius: number): boolean {
  const { crossing } = route;
  let isOpposed = false;
  let users = 1;
  for (let index = 0; index < others.length; index++) {
    const other = others[index].navmeshRoute;
    if (!sharesDoorway(route, other)) continue;
    users++;
    const hasClaim = other.turn === 'going' || other.waited > route.waited + LONGEST_WAIT;
    isOpposed ||= hasClaim && other.crossing.direction.dot(crossing.direction) < 0;
  }
  const abreast = 1 + Math.floor(crossing.width / (PASSING_ROOM * radius));
  return !isOpposed || crossing.isInside || users <= abreast;
}

/** Picks the side that it is on, unless there is more room on the other. */
function chooseWaitingPlace({ crossing, waitAt }: Route, position: Vector3, finder: PathFinder): void {
  const { radius } = finder;
  const { entry, inward } = crossing;
  aside.set(inward.z, 0, -inward.x);
  if (offset.subVectors(position, entry).dot(aside) < 0) aside.negate();
  let most = -Infinity;
  for (const side of [1, -1]) {
    offset
      .copy(entry)
      .addScaledVector(inward, -WAIT_BACK * radius)
      .addScaledVector(aside, side * (WAIT_ASIDE * radius + crossing.width / 2));
    const place = finder.nearest(offset)?.point ?? position;
    const room = Math.min(
      side * offset.subVectors(place, entry).dot(aside) - crossing.width / 2,
      LANE * radius,
    );
    if (room > most + radius) waitAt.copy(place);
    most = room;
  }
}

/** Decides whether a character at `position` goes through its next doorway now. */
export function takeTurn(
  route: Route,
  position: Vector3,
  others: readonly Walker[],
  finder: PathFinder,
  dt: number,
): void {
  const { radius } = finder;
  const { crossing, turn } = route;
  const distance = offset.subVectors(position, crossing.entry).length();
  const beyond = offset.dot(crossing.inward);
  const isThrough =
    crossing.isInside || Math.sqrt(Math.abs(distance ** 2 - beyond ** 2)) < (crossing.width + radius) / 2;
  route.rank = beyond > 0 && isThrough ? -distance : distance;
  const isNear =
    crossing.isInside || route.rank < (turn === 'far' ? NEAR : FAR) * radius + crossing.width / 2;
  if (crossing.doorway < 0 || !isNear) route.turn = 'far';
  else if (turn !== 'going') route.turn = mayGo(route, others, radius) ? 'going' : 'waiting';
  route.waited = route.turn === 'waiting' ? route.waited + dt : 0;
  if (route.turn === 'waiting' && turn !== 'waiting') chooseWaitingPlace(route, position, finder);
}

/** Turns the velocity of one that waits toward its place, or stops it once it is out of the way. */
export function standAside(
  { crossing, waitAt }: Route,
  position: Vector3,
  radius: number,
  velocity: Vector3,
): void {
  const { entry, inward } = crossing;
  offset.subVectors(position, entry);
  const fromLane = Math.abs(offset.x * inward.z - offset.z * inward.x) + LANE_SPREAD * offset.dot(inward);
  const isClear =
    fromLane > LANE * radius + crossing.width / 2 ||
    offset.subVectors(waitAt, position).setY(0).length() < radius;
  velocity.copy(offset.setLength(isClear ? 0 : velocity.length()));
}

/**
 * The share of its speed that keeps a character behind those who are ahead of it for the same doorway, or undefined
 * if it is in no queue. `heading` is in world space. Two who avoided each other at the entry would both stop.
 */
export function keepInLine(one: Walker, heading: Vector3, others: readonly Walker[]): number | undefined {
  const { controller, navmeshRoute: route } = one;
  const zips =
    route.crossing.width < PASSING_ROOM * controller.radius &&
    route.rank > 0 &&
    route.rank < ZIP_RANGE * controller.radius;
  let share: number | undefined;
  for (let index = 0; index < others.length && route.turn === 'going'; index++) {
    const { controller: body, navmeshRoute: other } = others[index];
    if (other.turn !== 'going' || !sharesDoorway(route, other)) continue;
    const gap =
      (offset.subVectors(body.position, controller.position).length() - body.radius) / controller.radius - 1;
    if (gap > QUEUE_RANGE) continue;
    if (other.crossing.direction.dot(route.crossing.direction) < 0) return undefined;
    let room = Infinity;
    if (other.rank < route.rank && offset.dot(heading) > 0) room = gap / QUEUE_GAP;
    // Two who came abreast to a narrow door would wedge in it, so they zip together before that.
    if (other.rank < route.rank && zips)
      room = Math.min(room, (route.rank - other.rank) / (ZIP_GAP * controller.radius) - 0.5);
    share = Math.min(share ?? 1, MathUtils.clamp(room, SHUFFLE, 1));
  }
  return share;
}
