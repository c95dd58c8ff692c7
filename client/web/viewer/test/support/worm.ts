/** A skinned glTF file: an upright magenta card, `height` tall, on three joints, which its one take bends. */
export function wormFile(name: string, height: number): string {
  const views: { buffer: number; byteOffset: number; byteLength: number }[] = [];
  const chunks: Buffer[] = [];
  const accessors: object[] = [];
  const add = (type: string, width: number, array: Float32Array | Uint16Array, extra = {}): number => {
    const byteOffset = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
    chunks.push(Buffer.from(array.buffer));
    const bufferView = views.push({ buffer: 0, byteOffset, byteLength: array.byteLength }) - 1;
    const componentType = array instanceof Float32Array ? 5126 : 5123;
    return accessors.push({ bufferView, type, componentType, count: array.length / width, ...extra }) - 1;
  };
  const floats = (...numbers: number[]): Float32Array => new Float32Array(numbers);
  const half = height / 2;
  const side = height / 4;
  const lowered = (by: number): number[] => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -by, 0, 1];
  const corners = floats(-side, 0, 0, side, 0, 0, -side, height, 0, side, height, 0);
  const primitive = {
    attributes: {
      POSITION: add("VEC3", 3, corners, { min: [-side, 0, 0], max: [side, height, 0] }),
      JOINTS_0: add("VEC4", 4, new Uint16Array([0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0])),
      WEIGHTS_0: add("VEC4", 4, floats(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)),
    },
    indices: add("SCALAR", 1, new Uint16Array([0, 1, 2, 2, 1, 3])),
    material: 0,
  };
  const inverseBindMatrices = add("MAT4", 16, floats(...lowered(0), ...lowered(half), ...lowered(height)));
  const input = add("SCALAR", 1, floats(0, 1, 2), { min: [0], max: [2] });
  const output = add("VEC4", 4, floats(0, 0, 0, 1, 0, 0, Math.sin(0.2), Math.cos(0.2), 0, 0, 0, 1));
  const bytes = Buffer.concat(chunks);
  return JSON.stringify({
    asset: { version: "2.0" },
    scene: 0,
    scenes: [{ nodes: [0, 3] }],
    nodes: [
      { name: "Base", children: [1] },
      { name, translation: [0, half, 0], children: [2] },
      { name: "Tip", translation: [0, half, 0] },
      { name: "Skin", mesh: 0, skin: 0 },
    ],
    meshes: [{ primitives: [primitive] }],
    materials: [{ doubleSided: true, pbrMetallicRoughness: { baseColorFactor: [1, 0, 1, 1] } }],
    skins: [{ joints: [0, 1, 2], inverseBindMatrices }],
    animations: [
      {
        name,
        samplers: [{ input, output }],
        channels: [{ sampler: 0, target: { node: 1, path: "rotation" } }],
      },
    ],
    accessors,
    bufferViews: views,
    buffers: [
      { byteLength: bytes.length, uri: `data:application/octet-stream;base64,${bytes.toString("base64")}` },
    ],
  });
}
