import { type CharacterInfo, JOINT_STRIDE, type Pose, type Vector3 as Point } from "@footfall/client";
import { Quaternion, Vector3 } from "three";

export const UP: Readonly<Vector3> = new Vector3(0, 1, 0);
export const ORIGIN: Readonly<Vector3> = new Vector3();

/** In place of a joint's index: the entity's root. */
export const ROOT = -1;

export class Frame {
  readonly position = new Vector3();
  readonly rotation = new Quaternion();
  scale = 1;

  toWorld(local: Readonly<Point>, out: Vector3): Vector3 {
    return out.copy(local).multiplyScalar(this.scale).applyQuaternion(this.rotation).add(this.position);
  }

  toLocal(world: Readonly<Point>): Vector3 {
    return this.directionToLocal(new Vector3().copy(world).sub(this.position)).divideScalar(this.scale || 1);
  }

  directionToLocal(world: Readonly<Point>): Vector3 {
    return new Vector3().copy(world).applyQuaternion(this.rotation.clone().invert());
  }
}

/** Every joint of one entity, in world space. One object serves entity after entity. */
export class WorldPose {
  readonly root = new Frame();
  readonly #joints: Frame[] = [];

  /** The skeleton at rest, at the origin, by the rules that docs/protocol.md gives for joints. */
  static atRest(character: CharacterInfo): WorldPose {
    const rest = new WorldPose();
    for (const { parent, translation, rotation, scale } of character.skeleton) {
      const above = rest.frame(parent ?? ROOT);
      const frame = new Frame();
      above.toWorld(translation ?? ORIGIN, frame.position);
      if (rotation) frame.rotation.set(rotation.x, rotation.y, rotation.z, rotation.w);
      frame.rotation.premultiply(above.rotation).normalize();
      frame.scale = above.scale * (scale ? Math.max(...[scale.x, scale.y, scale.z].map(Math.abs)) : 1);
      rest.#joints.push(frame);
    }
    return rest;
  }

  set(pose: Pose): this {
    const { root } = this;
    root.position.copy(pose.position);
    root.rotation.setFromAxisAngle(UP, pose.yaw);
    root.scale = pose.scale;
    const { joints } = pose;
    for (let joint = 0, at = 0; at < joints.length; joint++, at += JOINT_STRIDE) {
      const frame = (this.#joints[joint] ??= new Frame());
      root.toWorld(frame.position.fromArray(joints, at), frame.position);
      // Not `set`, whose four numbers the engine would put on the heap.
      frame.rotation.multiplyQuaternions(root.rotation, frame.rotation.fromArray(joints, at + 3));
      frame.scale = root.scale * joints[at + 7]!;
    }
    return this;
  }

  frame(joint: number): Frame {
    return joint === ROOT ? this.root : this.#joints[joint]!;
  }
}
