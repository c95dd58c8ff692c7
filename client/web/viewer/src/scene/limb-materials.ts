// Materials for a LimbBatch.

import { type Material, MeshDepthMaterial, MeshPhongMaterial, ShaderMaterial } from "three";

const PLACE_LIMB = /* glsl */ `
  attribute vec4 limbFrom;   // A point and a radius.
  attribute vec4 limbTo;
  attribute vec4 limbSide;   // A direction and a stretch.
  attribute vec4 limbColour;
  varying vec4 vLimbColour;
  vec3 limbPosition;
  vec3 limbNormal;

  void placeLimb() {
    vec3 axis = limbTo.xyz - limbFrom.xyz;
    vec3 y = dot(axis, axis) > 1e-12 ? normalize(axis) : vec3(0.0, 1.0, 0.0);
    vec3 z = cross(limbSide.xyz, y);
    if (dot(z, z) < 1e-4) z = cross(abs(y.x) < 0.9 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 0.0, 1.0), y);
    z = normalize(z);
    mat3 axes = mat3(cross(y, z), y, z);

    // A tapering side meets its ends above or below their equators, so the rings move there.
    float taper = asin(clamp((limbFrom.w - limbTo.w) / max(length(axis), 1e-6), -0.95, 0.95));
    float latitude = asin(clamp(normal.y, -1.0, 1.0));
    latitude += taper * (1.0 - abs(latitude) / 1.5707963);
    vec2 around = cos(latitude) * normal.xz / max(length(normal.xz), 1e-6);
    vec3 outward = vec3(around.x, sin(latitude), around.y);

    vec4 end = position.y > 0.0 ? limbTo : limbFrom;
    limbPosition = end.xyz + axes * (outward * vec3(limbSide.w, 1.0, 1.0)) * end.w;
    limbNormal = normalize(axes * (outward / vec3(limbSide.w, 1.0, 1.0)));
    vLimbColour = limbColour;
  }
`;

function placingLimbs(vertexShader: string): string {
  return vertexShader
    .replace("void main() {", `${PLACE_LIMB}\nvoid main() {\nplaceLimb();`)
    .replace("#include <beginnormal_vertex>", "vec3 objectNormal = limbNormal;")
    .replace("#include <begin_vertex>", "vec3 transformed = limbPosition;");
}

/** Lit and shadowed, with a rim of skylight that parts a limb from what is behind it. */
export function solidLimbs(): Material {
  const material = new MeshPhongMaterial({ shininess: 42, specular: 0x2c2c2c });
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = placingLimbs(shader.vertexShader);
    shader.fragmentShader = `varying vec4 vLimbColour;\n${shader.fragmentShader}`
      .replace("#include <color_fragment>", "diffuseColor.rgb = vLimbColour.rgb;")
      .replace(
        "#include <emissivemap_fragment>",
        /* glsl */ `
          float rim = 1.0 - saturate(dot(normal, normalize(vViewPosition)));
          totalEmissiveRadiance += rim * rim * rim * (0.05 + 0.25 * diffuseColor.rgb);
        `,
      );
  };
  return material;
}

export function limbShadows(): Material {
  const material = new MeshDepthMaterial();
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = placingLimbs(shader.vertexShader);
  };
  return material;
}

/** Unlit. `middle` is the share of its opacity that a limb keeps where it faces the camera. */
export function clearLimbs(middle: number, depthTest: boolean): Material {
  return new ShaderMaterial({
    transparent: true,
    depthWrite: false,
    depthTest,
    uniforms: { middle: { value: middle } },
    vertexShader: /* glsl */ `
      ${PLACE_LIMB}
      varying vec3 vNormal;
      varying vec3 vSight;
      void main() {
        placeLimb();
        vec4 seen = modelViewMatrix * vec4(limbPosition, 1.0);
        vNormal = normalMatrix * limbNormal;
        vSight = seen.xyz;
        gl_Position = projectionMatrix * seen;
      }
    `,
    fragmentShader: /* glsl */ `
      uniform float middle;
      varying vec4 vLimbColour;
      varying vec3 vNormal;
      varying vec3 vSight;
      void main() {
        float rim = 1.0 - abs(dot(normalize(vNormal), normalize(vSight)));
        gl_FragColor = vec4(vLimbColour.rgb, vLimbColour.a * mix(middle, 1.0, smoothstep(0.2, 0.8, rim)));
        #include <colorspace_fragment>
      }
    `,
  });
}
