import { Color, DoubleSide, type Material, MeshLambertMaterial } from "three";

/**
 * A level has no textures, so it gets a metre grid, against which a sliding foot would show. Ground at
 * `floorHeight`, other ground, walls, and the sides of what has the attribute `obstacle` each have a colour.
 */
export function levelMaterial(floorHeight: number): Material {
  const material = new MeshLambertMaterial({ side: DoubleSide });
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, {
      floorHeight: { value: floorHeight },
      floorColour: { value: new Color("#d6d0c4") },
      deckColour: { value: new Color("#8fc3d6") },
      wallColour: { value: new Color("#9fb0c2") },
      obstacleColour: { value: new Color("#4f87a8") },
    });
    const shared = "varying vec3 vPlace;\nvarying vec3 vFacing;\nvarying float vObstacle;\n";
    shader.vertexShader = `attribute float obstacle;\n${shared}${shader.vertexShader}`.replace(
      "#include <begin_vertex>",
      /* glsl */ `
        #include <begin_vertex>
        vPlace = (modelMatrix * vec4(position, 1.0)).xyz;
        vFacing = normal;
        vObstacle = obstacle;
      `,
    );
    shader.fragmentShader = /* glsl */ `
      ${shared}
      uniform float floorHeight;
      uniform vec3 floorColour, deckColour, wallColour, obstacleColour;

      // 1 on a line of the unit grid. Lines that are too fine to draw fade out.
      float gridLine(vec2 place, float width) {
        vec2 pixel = fwidth(place) + 1e-6;
        vec2 gap = abs(fract(place - 0.5) - 0.5);
        vec2 line = clamp((width - gap) / pixel + 0.5, 0.0, 1.0) * min(4.0 * width / pixel, 1.0);
        return max(line.x, line.y);
      }
      ${shader.fragmentShader}
    `.replace(
      "#include <color_fragment>",
      /* glsl */ `
        vec3 facing = abs(normalize(vFacing));
        float height = abs(vPlace.y - floorHeight);
        bool ground = facing.y > 0.64;
        vec2 place = ground ? vPlace.xz : facing.x > facing.z ? vPlace.zy : vPlace.xy;
        place += 0.002; // Or a face that lies on a line would flicker.
        vec3 side = mix(wallColour, obstacleColour, vObstacle) * (1.0 - 0.25 * exp(-2.0 * height));
        vec3 colour = !ground ? side : height < 0.01 ? floorColour : deckColour;
        float checker = mod(floor(place.x) + floor(place.y), 2.0) - 0.5;
        colour *= 1.0 + 0.05 * checker * (1.0 - min(length(fwidth(place)), 1.0));
        diffuseColor.rgb = colour * (1.0 - 0.16 * gridLine(place, 0.008) - 0.2 * gridLine(place / 5.0, 0.004));
      `,
    );
  };
  return material;
}
