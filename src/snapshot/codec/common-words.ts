/**
 * Words that are stored as their place in this list, which keeps one character's state small. Any other word is
 * spelled out. The list is part of the format: add to its end only with a new version, and never reorder it.
 */
export const COMMON_WORDS: readonly string[] = /* @__PURE__ */ `
  weight share lastShare isAwake own paused speed elapsed time completions justFinished direction isFresh
  hasJumped stride influence rootShare role openWindows drives heightWeight position rotation height
  collider radius velocity collisionGroups gravity rootMotion translation yaw steering move graph point
  serial name inertia previousPosition previousRotation normal fade tickRate controller body up state glide
  previousGlide freshGlide crouching gravityChanged enabled placed grounded crushed contactNormal
  groundPosition groundRotation loadSpeed load shove inputVelocity blendingInput fallSpeed gravityGain
  coyoteLeft jumpBufferLeft jumping jumped jumpedSinceMove bodyPosition bodyRotation padding shortfall
  fault sleep placedAmong loaded ground contacts sensors transform control jump jumpHeld crouch face
  settings crouchHeight crouchSpeedFactor stepHeight stepSharpness maxSlope groundMaxSpeed
  groundedMovementSharpness rotationSharpness airMaxSpeed airAcceleration airDrag
  preventAirAccelerationAgainstUngroundedHits jumpSpeed jumpHeight jumpReleaseFactor coyoteTime
  jumpBufferTime mass maxPushForce rootMotionSharpness character fingerprint animator rig timeScale
  parameters values targets weights mixer tick drive root children layers actions nextSerial events item
  lastWeight entries remaining progress states stands weighted active phase guard transitionLeft
  lastProgress scenery characters min max end duration index queue clip additive windows layer options hold
  playback outcome envelope opacity lastOpacity ledge action kind plan start facing isEntity entity from
  crossing wall clearance isVault grip floor arms wrists frame anchor warp distance maxDistance seen lead
  isLastTick opening origin target inertialize pose offset dt lastElapsed travelGap finished
  exact swapped digest isDefault components motionWarp movementMode
  format builtIn declared dampedTo nodeWeights playing output graphWeight graphRootWeight actionLayers
  inertialization actionsStarted type previousWeight running data nodes withWeight visited syncPhase entered
  items key secondsLeft interruptAbove transitionSecondsLeft laps previousLaps pingPongSign atPassStart seeked
  motion maskDefinition fadeOut fadedWeight previousFadedWeight queued inertializeSeconds travelOffset poseOffset
  poseVelocity seconds tickSeconds previousTime velocityX velocityZ turn verticalSpeed airTime machine blend
  default Move Crouch TurnLeft TurnRight Land Jump Fall Idle Walk Run Sprint WalkBack WalkLeft WalkRight
  baseVelocity
`.match(/\S+/g)!;

/** How many of them format 1 had. A graph's digest uses only these, so that it stays the same as words are added. */
export const FORMAT_1_WORDS: number = /* @__PURE__ */ COMMON_WORDS.indexOf('finished') + 1;
