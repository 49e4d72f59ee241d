/** What a node is handed from above in a weighing. There is one for each depth, which all characters share. */
export class Flow {
  /** Its share of the pose, and of the root. */
  influence = 1;
  rootShare = 1;
  /** Scales its time. */
  rate = 1;
  /** Turns its travel, in radians. */
  heading = 0;
  /** It lies in a `locomotion` node that a gait player has. */
  hasGaitPlayer = false;
  private deeper: Flow | undefined;

  /** A copy for one child, which the parent then scales. It is valid until the next child's. */
  branch(): Flow {
    const flow = (this.deeper ??= new Flow());
    flow.influence = this.influence;
    flow.rootShare = this.rootShare;
    flow.rate = this.rate;
    flow.heading = this.heading;
    flow.hasGaitPlayer = this.hasGaitPlayer;
    return flow;
  }
}
