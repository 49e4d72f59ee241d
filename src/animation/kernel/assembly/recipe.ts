import { add } from './add';
import {
  beginBlend,
  blend,
  coverByTotal,
  fillWithRest,
  mixEvenly,
  overlay,
  overlayOnSolid,
  setCover,
  thin,
} from './blend';
import { BindingHeader, ClipHeader, MATRIX, RigHeader, Slot, SLOT } from './layout';
import { skin, walkHierarchy } from './matrices';
import { clear, sample } from './sample';

// The steps of pose/pose-recipe.ts, which explains them.
const PUSH_CLIP = 0;
const PUSH_EMPTY = 1;
const BEGIN_BLEND = 2;
const BLEND = 3;
const COVER_BY_TOTAL = 4;
const THIN = 5;
const OVERLAY = 6;
const ADD = 7;
const FILL_WITH_REST = 8;
// Those of view/pose-batch.ts, which join many characters' recipes.
const BEGIN_POSE = 9;
const WALK = 10;
const KEEP = 11;
const SKIN = 12;
const KIND_BITS: u32 = 63;
const STEP: usize = 16;

/** Weights that sum to 1 leave a rounding error, through which nothing shows. */
const WHOLE: f64 = 1 - 1e-9;

function poseOf(slot: Slot): usize {
  return changetype<usize>(slot) + SLOT;
}

function thinSlot(rig: RigHeader, slot: Slot, weight: f64, mask: usize): void {
  if (weight > WHOLE && !mask) return;
  if (slot.isSolid) setCover(rig, poseOf(slot), f32(weight), mask);
  else thin(rig, poseOf(slot), f32(weight), mask);
  slot.isSolid = false;
}

function spellOutCover(rig: RigHeader, slot: Slot): void {
  if (slot.isSolid) setCover(rig, poseOf(slot), 1, 0);
}

function layOver(rig: RigHeader, slot: Slot, other: Slot, weight: f32): void {
  if (!slot.isSolid) {
    spellOutCover(rig, other);
    overlay(rig, poseOf(slot), poseOf(other), weight);
  } else if (other.isSolid) {
    mixEvenly(rig, poseOf(slot), poseOf(other), weight);
  } else {
    overlayOnSolid(rig, poseOf(slot), poseOf(other), weight);
  }
}

function joinBlend(rig: RigHeader, slot: Slot, other: Slot, weight: f64): void {
  if (slot.isSolid && other.isSolid) {
    slot.total += weight;
    mixEvenly(rig, poseOf(slot), poseOf(other), f32(weight / slot.total));
    return;
  }
  spellOutCover(rig, slot);
  spellOutCover(rig, other);
  if (slot.isSolid) beginBlend(rig, poseOf(slot), f32(slot.total));
  slot.isSolid = false;
  blend(rig, poseOf(slot), poseOf(other), f32(weight));
}

/** Takes the steps from `start` up to `end`, on the slots above `floor`. */
export function follow(rig: RigHeader, floor: Slot, start: usize, end: usize): void {
  let top = floor;
  let models: usize = 0;
  for (let step = start; step < end; step += STEP) {
    const code = u32(load<f64>(step));
    const address = code & ~KIND_BITS;
    const value = load<f64>(step, 8);
    const below = changetype<Slot>(top.below);
    switch (code & KIND_BITS) {
      case PUSH_CLIP:
        top = changetype<Slot>(top.above);
        top.isSolid = true;
        sample(rig, changetype<ClipHeader>(address), value, poseOf(top));
        break;
      case PUSH_EMPTY:
        top = changetype<Slot>(top.above);
        top.isSolid = false;
        clear(rig, poseOf(top));
        break;
      case BEGIN_BLEND:
        top.total = value;
        if (!top.isSolid) beginBlend(rig, poseOf(top), f32(value));
        break;
      case BLEND:
        joinBlend(rig, below, top, value);
        top = below;
        break;
      case COVER_BY_TOTAL:
        if (top.isSolid) thinSlot(rig, top, top.total, 0);
        else coverByTotal(rig, poseOf(top));
        break;
      case THIN:
        thinSlot(rig, top, value, address);
        break;
      case OVERLAY:
        layOver(rig, below, top, f32(value));
        top = below;
        break;
      case ADD:
        add(rig, poseOf(below), poseOf(top), f32(value), top.isSolid);
        top = below;
        break;
      case FILL_WITH_REST:
        if (!top.isSolid) fillWithRest(rig, poseOf(top));
        top.isSolid = true;
        break;
      case BEGIN_POSE:
        rig = changetype<RigHeader>(address);
        top = changetype<Slot>(u32(value));
        break;
      case WALK:
        walkHierarchy(rig, poseOf(top), (models = address));
        break;
      case KEEP:
        memory.copy(address, models, rig.jointCount * MATRIX);
        memory.copy(address + rig.jointCount * MATRIX, poseOf(top), rig.poseBytes);
        break;
      case SKIN:
        // The sphere round the joints takes the place of the step.
        skin(changetype<BindingHeader>(address), models, u32(value), step);
    }
  }
}
