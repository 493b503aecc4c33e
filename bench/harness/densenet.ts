// DenseNet-121 (Huang et al., 2017), the network of Chester and TorchXRayVision, untrained, as an ONNX file.
// It has the nodes that PyTorch exports: a batch norm that follows a convolution is folded into it.
import { randomLcg, randomNormal } from "d3-random";
import protobuf from "protobufjs";

/** The fields of onnx.proto that are needed here. */
const ONNX = `syntax = "proto2";
  message Model { optional int64 irVersion = 1; optional Graph graph = 7; repeated Opset opsets = 8; }
  message Opset { optional int64 version = 2; }
  message Graph { repeated Node nodes = 1; repeated Tensor weights = 5; repeated Value inputs = 11; repeated Value outputs = 12; }
  message Node { repeated string inputs = 1; repeated string outputs = 2; optional string op = 4; repeated Attribute attributes = 5; }
  message Attribute { optional string name = 1; optional int64 i = 3; repeated int64 ints = 8; optional int32 type = 20; }
  message Tensor { repeated int64 dims = 1; optional int32 dataType = 2; optional string name = 8; optional bytes data = 9; }
  message Value { optional string name = 1; optional Type type = 2; }
  message Type { optional TensorType tensor = 1; }
  message TensorType { optional int32 element = 1; optional Shape shape = 2; }
  message Shape { repeated Dimension dims = 1; }
  message Dimension { optional int64 size = 1; }`;
const [FLOAT, INT, INTS] = [1, 2, 7];

export const DENSENET_SIDE = 224;
const BLOCKS = [6, 12, 24, 16];
const GROWTH = 32;
const CLASSES = 18;

export function densenet121(): Buffer {
  const [nodes, weights]: [object[], object[]] = [[], []];
  const normal = randomNormal.source(randomLcg(0.5))();

  function weight(dims: number[], value: () => number): string {
    const values = new Float32Array(dims.reduce((a, b) => a * b)).map(value);
    return `w${weights.push({ name: `w${weights.length + 1}`, dims, dataType: FLOAT, data: Buffer.from(values.buffer) })}`;
  }
  function node(op: string, inputs: string[], settings: Record<string, number | number[]> = {}): string {
    const attributes = Object.entries(settings).map(([name, value]) =>
      Array.isArray(value) ? { name, ints: value, type: INTS } : { name, i: value, type: INT },
    );
    return `x${nodes.push({ op, inputs: [...inputs], outputs: [`x${nodes.length + 1}`], attributes })}`;
  }
  const window = (size: number, stride: number, pad = size >> 1): Record<string, number[]> => ({
    kernel_shape: [size, size],
    strides: [stride, stride],
    pads: [pad, pad, pad, pad],
  });
  // He's scale keeps activations clear of the subnormal numbers that would slow the peer down.
  const kernel = (to: number, from: number, size: number): string =>
    weight([to, from, size, size], () => normal() * Math.sqrt(2 / (from * size * size)));
  const convolve = (x: string, from: number, to: number, size: number): string =>
    node("Conv", [x, kernel(to, from, size)], window(size, 1));
  const convolveAndActivate = (x: string, from: number, to: number, size: number, stride = 1): string =>
    node("Relu", [node("Conv", [x, kernel(to, from, size), weight([to], () => 0)], window(size, stride))]);
  const activate = (x: string, channels: number): string =>
    node("Relu", [node("BatchNormalization", [x, ...[1, 0, 0, 1].map((value) => weight([channels], () => value))])]);

  let channels = 2 * GROWTH;
  let x = node("MaxPool", [convolveAndActivate("input", 1, channels, 7, 2)], window(3, 2));
  for (const [block, layers] of BLOCKS.entries()) {
    const features = [x];
    for (let layer = 0; layer < layers; layer++, channels += GROWTH) {
      const narrowed = convolveAndActivate(
        activate(node("Concat", features, { axis: 1 }), channels),
        channels,
        4 * GROWTH,
        1,
      );
      features.push(convolve(narrowed, 4 * GROWTH, GROWTH, 3));
    }
    x = activate(node("Concat", features, { axis: 1 }), channels);
    if (block < BLOCKS.length - 1)
      x = node("AveragePool", [convolve(x, channels, (channels /= 2), 1)], window(2, 2, 0));
  }
  const pooled = node("Flatten", [node("GlobalAveragePool", [x])]);
  const output = node("Gemm", [pooled, weight([channels, CLASSES], normal), weight([CLASSES], () => 0)]);

  const value = (name: string, sizes: number[]): object => ({
    name,
    type: { tensor: { element: FLOAT, shape: { dims: sizes.map((size) => ({ size })) } } },
  });
  const inputs = [value("input", [1, 1, DENSENET_SIDE, DENSENET_SIDE])];
  const graph = { nodes, weights, inputs, outputs: [value(output, [1, CLASSES])] };
  const model = protobuf.parse(ONNX).root.lookupType("Model");
  return Buffer.from(model.encode({ irVersion: 9, opsets: [{ version: 20 }], graph }).finish());
}
