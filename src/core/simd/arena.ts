/** The part of the WebAssembly API in use here; TypeScript declares it only for browsers. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: unknown };
  Memory: new (limits: { initial: number }) => { buffer: ArrayBuffer };
};

const PAGE_BYTES = 65_536;
/** The start of memory holds a kernel's own constants, such as the tables behind `Math.exp`. */
const RESERVED_BYTES = 32_768;
const VECTOR_BYTES = 16;

type NumberArray = Float64Array | Float32Array | Int32Array | Int16Array | Uint8Array;
interface ArrayType<T extends NumberArray = NumberArray> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): T;
}
type Layout = Record<string, readonly [ArrayType, number]>;

/** Kernels bound to zeroed arrays in their own memory. Pass a kernel an array as its `byteOffset`. */
export type Arena<Kernels, L extends Layout> = { readonly kernels: Kernels } & {
  readonly [Name in keyof L]: L[Name][0] extends { prototype: infer T } ? T : never;
};

/**
 * Turns compiled kernels into a function that opens an arena, such as
 * `kernels({ rows: [Float32Array, n] })`. Memory never grows, so the arrays stay valid, and it is
 * collected with the arena. Each array is aligned and padded to a whole SIMD vector.
 */
export function defineKernels<Kernels>(base64: string): <L extends Layout>(layout: L) => Arena<Kernels, L> {
  let module: object | undefined;
  return <L extends Layout>(layout: L) => {
    module ??= new WebAssembly.Module(Buffer.from(base64, 'base64'));
    let end = RESERVED_BYTES;
    const placed = Object.entries(layout).map(([name, [Type, length]]) => {
      const start = end;
      end += Math.ceil((length * Type.BYTES_PER_ELEMENT) / VECTOR_BYTES) * VECTOR_BYTES;
      return { name, Type, start, length };
    });
    const memory = new WebAssembly.Memory({ initial: Math.ceil(end / PAGE_BYTES) });
    const { exports } = new WebAssembly.Instance(module, { env: { memory } });
    const arrays = placed.map(({ name, Type, start, length }) => [
      name,
      new Type(memory.buffer, start, length),
    ]);
    return { ...Object.fromEntries(arrays), kernels: exports } as Arena<Kernels, L>;
  };
}
