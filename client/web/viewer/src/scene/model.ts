// A character's own mesh. The server marks each node of it that is a joint, and the pose places those.
//
// All of its copies take one draw call for each piece. Every piece is skinned, a rigid one to a single bone, and
// each copy's bones are one row of a texture.

import type { CharacterInfo } from "@footfall/client";
import {
  DataTexture,
  DetachedBindMode,
  FloatType,
  Group,
  InstancedBufferGeometry,
  type Material,
  Matrix4,
  Mesh,
  MeshDepthMaterial,
  MeshStandardMaterial,
  type Object3D,
  RGBAFormat,
  Skeleton,
  SkinnedMesh,
  Sphere,
  Uint16BufferAttribute,
  Uint8BufferAttribute,
  Vector3,
} from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { ROOT, WorldPose } from "../figure/world-pose.js";

/** Bare metal shows only reflections, and the stage has nothing to reflect. */
const MAX_METALNESS = 0.3;
/** The tallest texture that WebGL 2 promises. */
const MAX_COPIES = 2048;

const READ_BONES = /* glsl */ `
  uniform mat4 bindMatrix, bindMatrixInverse;
  uniform highp sampler2D boneTexture;
  vec4 boneColumn(float bone, int column) {
    return texelFetch(boneTexture, ivec2(4 * int(bone) + column, gl_InstanceID), 0);
  }
  mat4 getBoneMatrix(const in float bone) {
    return mat4(boneColumn(bone, 0), boneColumn(bone, 1), boneColumn(bone, 2), boneColumn(bone, 3));
  }
`;

const matrix = new Matrix4();
const point = new Vector3();
const scale = new Vector3();

type Piece = Mesh<Mesh["geometry"], Material>;

interface Bone {
  joint: number;
  /** From the space of vertices to the joint's. */
  inward: Matrix4;
}

function instancing<Kind extends Material>(material: Kind): Kind {
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = shader.vertexShader.replace("#include <skinning_pars_vertex>", READ_BONES);
  };
  return material;
}

export class Model {
  readonly group = new Group();
  /** Its highest point at rest, in metres. */
  readonly top: number;
  readonly #joints: ReadonlyMap<unknown, number>;
  readonly #bones: Bone[] = [];
  readonly #geometries: InstancedBufferGeometry[] = [];
  /** It has no bones of its own, and only carries the texture. */
  readonly #skeleton = new Skeleton();
  #matrices = new Float32Array(0);
  #copies = 0;

  static async parse(glb: ArrayBuffer, character: CharacterInfo): Promise<Model> {
    return new Model((await new GLTFLoader().parseAsync(glb, "")).scene, character);
  }

  constructor(scene: Object3D, character: CharacterInfo) {
    this.#joints = new Map(character.skeleton.map(({ name }, joint) => [name, joint]));
    scene.updateMatrixWorld();
    scene.traverse((node) => node instanceof Mesh && this.#addPiece(node as Piece));
    if (this.#geometries.length === 0) throw new Error("it has no triangles");
    this.add(WorldPose.atRest(character));
    this.top = this.#geometries.reduce((top, geometry) => Math.max(top, this.#topOf(geometry)), 0);
  }

  /** Starts a frame, with no copy shown. Bones are stored relative to `origin`, as limbs are. */
  begin(origin: Vector3): void {
    this.group.position.copy(origin);
    this.#copies = 0;
  }

  /** False if there is no room for another copy. */
  add(pose: WorldPose): boolean {
    if (this.#copies === MAX_COPIES) return false;
    let at = 16 * this.#bones.length * this.#copies++;
    if (at === this.#matrices.length) this.#grow();
    for (const { joint, inward } of this.#bones) {
      const frame = pose.frame(joint);
      point.subVectors(frame.position, this.group.position);
      matrix.compose(point, frame.rotation, scale.setScalar(frame.scale)).multiply(inward);
      matrix.toArray(this.#matrices, at);
      at += 16;
    }
    return true;
  }

  end(): void {
    this.group.visible = this.#copies > 0;
    for (const geometry of this.#geometries) geometry.instanceCount = this.#copies;
  }

  #addPiece(piece: Piece): void {
    const { material, geometry: source } = piece;
    if (!source.hasAttribute("position")) return;
    if (material instanceof MeshStandardMaterial)
      material.metalness = Math.min(material.metalness, MAX_METALNESS);
    const geometry = new InstancedBufferGeometry().setIndex(source.index);
    for (const [name, attribute] of Object.entries(source.attributes)) geometry.setAttribute(name, attribute);

    const { count } = source.getAttribute("position");
    const indices = new Uint16Array(4 * count);
    if (piece instanceof SkinnedMesh) {
      const { bones, boneInverses } = piece.skeleton;
      const places = bones.map((bone, i) => this.#boneFor(bone, boneInverses[i]!.clone()));
      const own = source.getAttribute("skinIndex");
      indices.forEach((_, i) => (indices[i] = places[own.getComponent(i >> 2, i & 3)] ?? 0));
    } else {
      indices.fill(this.#boneFor(piece, new Matrix4()));
      const weights = Uint8Array.from(indices, (_, i) => (i % 4 === 0 ? 255 : 0));
      geometry.setAttribute("skinWeight", new Uint8BufferAttribute(weights, 4, true));
    }
    geometry.setAttribute("skinIndex", new Uint16BufferAttribute(indices, 4));
    this.#geometries.push(geometry);

    const mesh = new SkinnedMesh(geometry, instancing(material));
    mesh.skeleton = this.#skeleton;
    mesh.bindMode = DetachedBindMode;
    mesh.customDepthMaterial = instancing(new MeshDepthMaterial());
    mesh.castShadow = mesh.receiveShadow = true;
    mesh.frustumCulled = false;
    mesh.boundingSphere = new Sphere(); // Or three.js would look for the bones, to sort by.
    this.group.add(mesh);
  }

  /** The index of the bone for vertices that `inward` takes to a node's space. Pieces share those that are alike. */
  #boneFor(node: Object3D | null, inward: Matrix4): number {
    for (; node && !this.#joints.has(node.userData.footfallJoint); node = node.parent)
      inward.premultiply(node.matrix);
    const joint = this.#joints.get(node?.userData.footfallJoint) ?? ROOT;
    inward.premultiply(
      matrix.makeScale(...scale.setScalar(Number(node?.userData.footfallScale ?? 1)).toArray()),
    );
    const known = this.#bones.findIndex((bone) => bone.joint === joint && bone.inward.equals(inward));
    return known >= 0 ? known : this.#bones.push({ joint, inward }) - 1;
  }

  #grow(): void {
    const rows = Math.max(2 * (this.#copies - 1), 1);
    const matrices = new Float32Array(16 * this.#bones.length * rows);
    matrices.set(this.#matrices);
    this.#matrices = matrices;
    this.#skeleton.boneTexture?.dispose();
    this.#skeleton.boneTexture = new DataTexture(
      matrices,
      4 * this.#bones.length,
      rows,
      RGBAFormat,
      FloatType,
    );
  }

  /** In the first copy. */
  #topOf(geometry: InstancedBufferGeometry): number {
    const [positions, indices, weights] = ["position", "skinIndex", "skinWeight"].map((name) =>
      geometry.getAttribute(name),
    );
    let top = 0;
    for (let vertex = 0; vertex < positions!.count; vertex++) {
      let height = 0;
      for (let i = 0; i < 4; i++) {
        matrix.fromArray(this.#matrices, 16 * indices!.getComponent(vertex, i));
        height +=
          weights!.getComponent(vertex, i) *
          point.fromBufferAttribute(positions!, vertex).applyMatrix4(matrix).y;
      }
      top = Math.max(top, height);
    }
    return top;
  }
}
