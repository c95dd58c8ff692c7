import {
  BackSide,
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  type Light,
  Matrix4,
  Mesh,
  NeutralToneMapping,
  PerspectiveCamera,
  Quaternion,
  Scene,
  ShaderMaterial,
  SphereGeometry,
  Vector3,
  WebGLRenderer,
} from "three";
import { ORIGIN, UP } from "../figure/world-pose.js";
import { LimbBatch } from "./limb-batch.js";
import { clearLimbs, limbShadows, solidLimbs } from "./limb-materials.js";

/** `shadowReach` is metres from a person. */
export const QUALITIES = {
  high: { antialias: true, pixelRatio: 2, shadowTexels: 4096, shadowReach: 24, limbSides: 20 },
  low: { antialias: false, pixelRatio: 1, shadowTexels: 512, shadowReach: 10, limbSides: 8 },
};
export type Quality = keyof typeof QUALITIES;

const HORIZON = new Color("#dcebf5");
const ZENITH = new Color("#3f92e3");
const TO_SUN = new Vector3(0.72, 0.7, -0.36).normalize();
const SUN_AXES = new Quaternion().setFromRotationMatrix(new Matrix4().lookAt(TO_SUN, ORIGIN, UP));
const FROM_SUN_AXES = SUN_AXES.clone().invert();

// Metres, about a person. They grow with the character that the camera follows.
const SHADOW_DEPTH = 80;
const NEAR = 0.08;
const FOG_START = 25;
const FAR = 300;

function makeSky(): Mesh {
  const material = new ShaderMaterial({
    side: BackSide,
    depthWrite: false,
    uniforms: { horizon: { value: HORIZON }, zenith: { value: ZENITH }, toSun: { value: TO_SUN } },
    vertexShader: /* glsl */ `
      varying vec3 vDirection;
      void main() {
        vDirection = position;
        gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
      }
    `,
    fragmentShader: /* glsl */ `
      uniform vec3 horizon, zenith, toSun;
      varying vec3 vDirection;
      void main() {
        vec3 direction = normalize(vDirection);
        vec3 colour = mix(zenith, horizon, exp(-5.0 * max(direction.y, 0.0)));
        float sun = max(dot(direction, toSun), 0.0);
        gl_FragColor = vec4(colour + vec3(1.0, 0.85, 0.6) * (0.3 * pow(sun, 24.0) + pow(sun, 1500.0)), 1.0);
        #include <colorspace_fragment>
      }
    `,
  });
  const sky = new Mesh(new SphereGeometry(1, 12, 8), material);
  sky.frustumCulled = false;
  sky.renderOrder = 1; // After what is solid, which hides most of it.
  return sky;
}

/** The second comes from opposite the sun, so that what is in shade keeps its form. */
function makeSkylight(): Light[] {
  const fill = new DirectionalLight("#cfe2ff", 0.9);
  fill.position.set(-0.35, 0.3, 0.9);
  return [new HemisphereLight("#d3e4ff", "#e6d3bb", 1.55), fill];
}

/** The renderer, the sky and the light, and the batches that a frame's limbs go into. */
export class Stage {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera();
  /** Bodies; shells, which are clear in the middle; unlit marks; and marks that show through everything. */
  readonly solid: LimbBatch;
  readonly shells: LimbBatch;
  readonly marks: LimbBatch;
  readonly xray: LimbBatch;
  /** In CSS pixels. */
  readonly viewport = { width: 1, height: 1 };
  readonly #batches: LimbBatch[];
  readonly #renderer: WebGLRenderer;
  readonly #sun = new DirectionalLight("#fff1dc", 2.4);
  readonly #fog = new Fog(HORIZON);
  readonly #quality: (typeof QUALITIES)[Quality];
  #resized = true;

  /** Nothing, if the browser gives no WebGL 2. */
  static create(canvas: HTMLCanvasElement, quality: Quality): Stage | undefined {
    const { antialias } = QUALITIES[quality];
    const context = canvas.getContext("webgl2", {
      antialias,
      alpha: false,
      powerPreference: "high-performance",
    });
    return context ? new Stage(new WebGLRenderer({ canvas, context }), quality) : undefined;
  }

  private constructor(renderer: WebGLRenderer, quality: Quality) {
    const { shadowTexels, limbSides } = (this.#quality = QUALITIES[quality]);
    this.#renderer = renderer;
    renderer.toneMapping = NeutralToneMapping;
    renderer.shadowMap.enabled = true;

    this.solid = new LimbBatch(solidLimbs(), limbSides);
    this.solid.mesh.castShadow = this.solid.mesh.receiveShadow = true;
    this.solid.mesh.customDepthMaterial = limbShadows();
    this.shells = new LimbBatch(clearLimbs(0.22, true), limbSides);
    this.marks = new LimbBatch(clearLimbs(1, true), limbSides);
    this.xray = new LimbBatch(clearLimbs(1, false), 8);
    this.#batches = [this.solid, this.marks, this.shells, this.xray];
    this.#batches.forEach(({ mesh }, order) => (mesh.renderOrder = order));

    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.setScalar(shadowTexels);
    this.#sun.shadow.radius = shadowTexels / 2048;
    this.scene.fog = this.#fog;
    this.scene.add(makeSky(), this.#sun, this.#sun.target, ...makeSkylight());
    this.scene.add(...this.#batches.map(({ mesh }) => mesh));

    new ResizeObserver(() => (this.#resized = true)).observe(renderer.domElement);
  }

  /** Starts a frame about `focus`, at the scale of a character of that size. */
  begin(focus: Vector3, size: number): void {
    if (this.#resized) this.#fitCanvas();
    const { camera, viewport } = this;
    camera.aspect = viewport.width / viewport.height;
    camera.near = NEAR * size;
    camera.far = this.#fog.far = FAR * Math.max(size, 0.3);
    this.#fog.near = FOG_START * Math.max(size, 0.3);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    this.#moveSun(focus, size);
    for (const batch of this.#batches) batch.begin(focus);
  }

  render(): void {
    for (const batch of this.#batches) batch.end();
    this.#renderer.render(this.scene, this.camera);
  }

  #fitCanvas(): void {
    this.#resized = false;
    const { clientWidth, clientHeight } = this.#renderer.domElement;
    const [width, height] = [Math.max(clientWidth, 1), Math.max(clientHeight, 1)];
    Object.assign(this.viewport, { width, height });
    this.#renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, this.#quality.pixelRatio));
  }

  /** Shadows cover the ground about the focus. They move by whole texels, or their edges would crawl. */
  #moveSun(focus: Vector3, size: number): void {
    const { shadow, target, position } = this.#sun;
    const reach = this.#quality.shadowReach * size;
    const texel = (2 * reach) / shadow.mapSize.x;
    target.position.copy(focus).applyQuaternion(FROM_SUN_AXES).divideScalar(texel).round();
    target.position.multiplyScalar(texel).applyQuaternion(SUN_AXES);
    position.copy(target.position).addScaledVector(TO_SUN, SHADOW_DEPTH * size);
    shadow.camera.left = shadow.camera.bottom = -reach;
    shadow.camera.right = shadow.camera.top = reach;
    shadow.camera.far = 2 * SHADOW_DEPTH * size;
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = 2.5 * texel;
    shadow.bias = -0.0001;
  }
}
