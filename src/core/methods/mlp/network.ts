import type { Points } from '../../points.js';
import { kernels } from '../../simd/generated/network.js';
import type { Random } from '../../stats/random.js';

export interface Shape {
  readonly inputs: number;
  readonly width: number;
  /** Hidden layers. */
  readonly layers: number;
  /** Tanh rather than ReLU. */
  readonly smooth: boolean;
  readonly batch: number;
}

/** Sizes are padded for SIMD. A padding unit has no weights in or out, and so never gains any. */
interface Layer {
  /** How many units feed it. They are followed by one that is always 1, whose weights are the biases. */
  readonly fanIn: number;
  /** The padded length of a row of its input. */
  readonly stride: number;
  readonly outputs: number;
  /** Where its input rows start in `units`, and its `stride` by `outputs` matrix in `weights`. */
  readonly input: number;
  readonly matrix: number;
}

const FLOAT = 4;
/** The last layer has one output, padded. */
const OUTPUTS = 8;

const roundUp = (count: number, multiple: number): number => Math.ceil(count / multiple) * multiple;

/** A dense network with one output, trained on squared error. */
export class Network {
  readonly weightCount: number;
  private readonly layers: Layer[] = [];
  private readonly arena;
  private steps = 0;

  constructor(
    private readonly shape: Shape,
    random: Random,
  ) {
    const [rows, width] = [roundUp(shape.batch, 4), roundUp(shape.width, 8)];
    let [input, matrix] = [0, 0];
    for (let index = 0; index <= shape.layers; index++) {
      const fanIn = index === 0 ? shape.inputs : width;
      const [stride, outputs] = [roundUp(fanIn + 1, 4), index < shape.layers ? width : OUTPUTS];
      this.layers.push({ fanIn, stride, outputs, input, matrix });
      input += rows * stride;
      matrix += stride * outputs;
    }
    this.weightCount = matrix;
    this.arena = kernels({
      weights: [Float32Array, 4 * matrix],
      units: [Float32Array, input],
      output: [Float32Array, rows * OUTPUTS],
      errors: [Float32Array, 2 * rows * width],
      transposed: [Float32Array, width * width],
    });
    this.layers.forEach((layer, index) => {
      for (let row = 0; row < rows; row++)
        this.arena.units[layer.input + row * layer.stride + layer.fanIn] = 1;
      this.initialize(
        layer,
        index === 0 ? shape.inputs : shape.width,
        index < shape.layers ? shape.width : 1,
        random,
      );
    });
  }

  /** One step of Adam on some rows, at most a batch. Gives their sum of squared errors before the step. */
  train(points: Points, targets: Float64Array, rows: Int32Array, rate: number, decay: number): number {
    const { output, weights, kernels } = this.arena;
    for (let i = 0; i < rows.length; i++) this.load(points, rows[i], i);
    const padded = this.forward(rows.length);
    let squares = 0;
    for (let i = 0; i < padded; i++) {
      const error = i < rows.length ? output[i * OUTPUTS] - targets[rows[i]] : 0;
      squares += error * error;
      output[i * OUTPUTS] = error / rows.length;
    }
    this.backward(padded);
    const unbiased = Math.sqrt(1 - 0.999 ** ++this.steps) / (1 - 0.9 ** this.steps);
    kernels.adam(weights.byteOffset, this.weightCount * FLOAT, rate * unbiased, 1 - rate * decay);
    return squares;
  }

  predict(points: Points): Float64Array {
    const values = new Float64Array(points.count);
    for (let start = 0; start < points.count; start += this.shape.batch) {
      const count = Math.min(this.shape.batch, points.count - start);
      for (let i = 0; i < count; i++) this.load(points, start + i, i);
      this.forward(count);
      for (let i = 0; i < count; i++) values[start + i] = this.arena.output[i * OUTPUTS];
    }
    return values;
  }

  /** Uniform weights, scaled so that signals neither fade nor swell. */
  private initialize({ fanIn, outputs, matrix }: Layer, from: number, to: number, random: Random): void {
    // Glorot's smaller weights suit ReLU, but would leave tanh almost straight on a few inputs.
    const limit = Math.sqrt(this.shape.smooth ? 3 / (from + 1) : 6 / (from + to));
    for (let i = 0; i <= from; i++) {
      const row = matrix + (i < from ? i : fanIn) * outputs;
      for (let j = 0; j < to; j++) this.arena.weights[row + j] = limit * (2 * random() - 1);
    }
  }

  private load({ dims, values }: Points, row: number, slot: number): void {
    const { units } = this.arena;
    const start = slot * this.layers[0].stride;
    for (let dim = 0; dim < dims; dim++) units[start + dim] = values[row * dims + dim];
  }

  /** Gives the number of rows with their padding. */
  private forward(count: number): number {
    const { units, weights, output, kernels } = this.arena;
    const rows = roundUp(count, 4);
    for (let index = 0; index < this.layers.length; index++) {
      const { fanIn, stride, outputs, input, matrix } = this.layers[index];
      const next = this.layers.at(index + 1);
      const out = next ? units.byteOffset + next.input * FLOAT : output.byteOffset;
      const outStride = (next?.stride ?? OUTPUTS) * FLOAT;
      const from = units.byteOffset + input * FLOAT;
      const factors = weights.byteOffset + matrix * FLOAT;
      const width = outputs * FLOAT;
      kernels.multiply(out, outStride, from, stride * FLOAT, FLOAT, factors, width, rows, width, fanIn + 1);
      if (next) kernels.activate(out, outStride, rows, width, +this.shape.smooth);
    }
    return rows;
  }

  /** Carries the errors in `output` back, and leaves the gradients behind the weights. */
  private backward(rows: number): void {
    const { units, weights, output, errors, transposed, kernels } = this.arena;
    let error = output.byteOffset;
    for (let index = this.layers.length - 1; index >= 0; index--) {
      const { fanIn, stride, outputs, input, matrix } = this.layers[index];
      const from = units.byteOffset + input * FLOAT;
      const gradient = weights.byteOffset + (this.weightCount + matrix) * FLOAT;
      const width = outputs * FLOAT;
      kernels.multiply(gradient, width, from, FLOAT, stride * FLOAT, error, width, stride, width, rows);
      if (index === 0) return;
      const earlier = errors.byteOffset + ((index % 2) * errors.byteLength) / 2;
      const span = fanIn * FLOAT;
      const depth = index === this.shape.layers ? 1 : outputs;
      kernels.transpose(transposed.byteOffset, weights.byteOffset + matrix * FLOAT, fanIn, outputs);
      kernels.multiply(earlier, span, error, width, FLOAT, transposed.byteOffset, span, rows, span, depth);
      kernels.applySlope(earlier, from, stride * FLOAT, rows, span, +this.shape.smooth);
      error = earlier;
    }
  }
}
