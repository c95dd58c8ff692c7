// A character's own mesh. The server marks each node of it that is a joint, and the pose places those.

import type { CharacterInfo } from "@footfall/client";
import { Box3, Group, type Material, Mesh, MeshStandardMaterial, type Object3D, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { WorldPose } from "../figure/world-pose.js";

/** Bare metal shows only reflections, and the stage has nothing to reflect. */
const MAX_METALNESS = 0.3;

const scale = new Vector3();

interface Copy {
  root: Object3D;
  joints: { node: Object3D; joint: number; scale: number }[];
}

function isMesh(node: Object3D): node is Mesh<Mesh["geometry"], Material> {
  return node instanceof Mesh;
}

export class Model {
  readonly group = new Group();
  /** Its highest point at rest, in metres. */
  top = 0;
  readonly #copies: Copy[] = [];
  #used = 0;

  static async parse(glb: ArrayBuffer, character: CharacterInfo): Promise<Model> {
    const { scene } = await new GLTFLoader().parseAsync(glb, "");
    scene.traverse((node) => {
      if (!isMesh(node)) return;
      node.castShadow = node.receiveShadow = true;
      node.frustumCulled = false; // Its bounds are those of the bind pose.
      const { material } = node;
      if (material instanceof MeshStandardMaterial)
        material.metalness = Math.min(material.metalness, MAX_METALNESS);
    });
    const model = new Model(scene, new Map(character.skeleton.map(({ name }, joint) => [name, joint])));
    model.add(WorldPose.atRest(character));
    model.group.updateMatrixWorld();
    model.top = new Box3().setFromObject(model.group).max.y;
    return model;
  }

  private constructor(
    private readonly original: Object3D,
    private readonly jointsByName: ReadonlyMap<unknown, number>,
  ) {}

  /** Starts a frame, with no copy shown. */
  begin(): void {
    this.#used = 0;
  }

  add(pose: WorldPose): void {
    const copy = (this.#copies[this.#used++] ??= this.#copy());
    if (!copy.root.parent) this.group.add(copy.root);
    for (const link of copy.joints) {
      const frame = pose.frame(link.joint);
      link.node.matrixWorld.compose(
        frame.position,
        frame.rotation,
        scale.setScalar(frame.scale * link.scale),
      );
    }
  }

  end(): void {
    for (let i = this.#used; i < this.#copies.length; i++) this.#copies[i]!.root.removeFromParent();
  }

  #copy(): Copy {
    const copy: Copy = { root: clone(this.original), joints: [] };
    copy.root.traverse((node) => {
      const joint = this.jointsByName.get(node.userData.footfallJoint);
      if (joint === undefined) return;
      node.matrixAutoUpdate = node.matrixWorldAutoUpdate = false;
      copy.joints.push({ node, joint, scale: Number(node.userData.footfallScale ?? 1) });
    });
    return copy;
  }
}
