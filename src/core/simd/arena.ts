import { Refusal } from '../refusal.js';

/** The part of the WebAssembly API in use here; TypeScript declares it only for browsers. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: unknown };
  Memory: new (limits: { initial: number; maximum: number }) => { buffer: ArrayBuffer };
};

const PAGE_BYTES = 65_536;
/** The start of a memory holds every kernel file's constants, each in the part that the build gave it. */
const RESERVED_BYTES = 8 * PAGE_BYTES;
const VECTOR_BYTES = 16;
/**
 * A memory reserves gigabytes of addresses, and Electron has room for only about a hundred in a process. So
 * arenas share memories of this size, whose pages cost nothing until they are used.
 */
const SLAB_BYTES = 256 * PAGE_BYTES;

type Memory = InstanceType<typeof WebAssembly.Memory>;
let slab: { readonly memory: Memory; free: number } | undefined;

function memoryOf(bytes: number): Memory {
  const pages = Math.ceil(bytes / PAGE_BYTES);
  try {
    return new WebAssembly.Memory({ initial: pages, maximum: pages });
  } catch {
    throw new Refusal(
      'There is not enough memory for this job. Under ulimit -v, set NODE_OPTIONS=--disable-wasm-trap-handler.',
    );
  }
}

/** Finds `bytes` that were never used. */
function allocate(bytes: number): { memory: Memory; start: number } {
  if (bytes > SLAB_BYTES / 2) return { memory: memoryOf(RESERVED_BYTES + bytes), start: RESERVED_BYTES };
  if (!slab || slab.free + bytes > SLAB_BYTES) slab = { memory: memoryOf(SLAB_BYTES), free: RESERVED_BYTES };
  slab.free += bytes;
  return { memory: slab.memory, start: slab.free - bytes };
}

type NumberArray = Float64Array | Float32Array | Int32Array | Int16Array | Uint8Array;
interface ArrayType<T extends NumberArray = NumberArray> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): T;
}
type Layout = Record<string, readonly [ArrayType, number]>;

/** Kernels bound to zeroed arrays of their own. Pass a kernel an array as its `byteOffset`. */
export type Arena<Kernels, L extends Layout> = { readonly kernels: Kernels } & {
  readonly [Name in keyof L]: L[Name][0] extends { prototype: infer T } ? T : never;
};

/**
 * Turns compiled kernels into a function that opens an arena, such as
 * `kernels({ rows: [Float32Array, n] })`. Memory never grows, so the arrays stay valid, and it is
 * collected with its last arena. Each array is aligned and padded to a whole SIMD vector.
 */
export function defineKernels<Kernels>(base64: string): <L extends Layout>(layout: L) => Arena<Kernels, L> {
  let module: object | undefined;
  return <L extends Layout>(layout: L) => {
    module ??= new WebAssembly.Module(Buffer.from(base64, 'base64'));
    let end = 0;
    const placed = Object.entries(layout).map(([name, [Type, length]]) => {
      const start = end;
      end += Math.ceil((length * Type.BYTES_PER_ELEMENT) / VECTOR_BYTES) * VECTOR_BYTES;
      return { name, Type, start, length };
    });
    const { memory, start: first } = allocate(end + VECTOR_BYTES);
    const { exports } = new WebAssembly.Instance(module, { env: { memory } });
    const arrays = placed.map(({ name, Type, start, length }) => [
      name,
      new Type(memory.buffer, first + start, length),
    ]);
    return { ...Object.fromEntries(arrays), kernels: exports } as Arena<Kernels, L>;
  };
}
