// The form in which the wasm travels. Opcodes, locals, offsets and constants each compress far better
// among their own kind, so `pack` deals a module's bytes into one stream for each, at build time, and
// `unpack` gathers them again. The streams are the custom sections of an otherwise empty module.

enum Stream {
  Sections,
  Declarations,
  Opcodes,
  Locals,
  Labels,
  Alignments,
  LoadOffsets,
  StoreOffsets,
  HighOffsets,
  Integers,
  Longs,
  Floats,
  Decimals,
  Addresses,
  Count,
}

const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const CODE_SECTION = 10;
const LOCAL_GET = 0x20;
const LOCAL_TEE = 0x22;
const I32_CONST = 0x41;
const F64_CONST = 0x44;

// These opcodes are unused in wasm, and stand for something longer.
/** Gets the first local that its function tees, which holds the address of the stack frame. */
const FRAME_GET = 0x27;
/** Ends a function, in place of the size before it. */
const FUNCTION_END = 0xff;
/** A float that people would write with two decimals or none: see `fromDecimal`. */
const DECIMAL_CONST = 0xfe;
/** The address of a constant, as a step from the last one. They are laid out in the order of their use. */
const ADDRESS_CONST = 0xfa;
/** Constants start here, above the stack, and an address of up to twice this is four bytes of LEB128. */
const DATA_START = 1 << 20;

/** Moves one byte between the module and a stream, and returns it. */
type Move = (stream: Stream) => number;

export function pack(wasm: Uint8Array): Uint8Array {
  const streams = Array.from({ length: Stream.Count }, (): number[] => []);
  let lastAddress = DATA_START;
  const view = new DataView(wasm.buffer, wasm.byteOffset);
  let at = HEADER.length;
  const skip = () => wasm[at++] ?? cutShort();
  const put = (stream: Stream, byte: number) => streams[stream]?.push(byte);
  const move: Move = (stream) => {
    const byte = skip();
    put(stream, byte);
    return byte;
  };

  function putShort(opcode: number, stream: Stream, operand: number): void {
    put(Stream.Opcodes, opcode);
    for (const byte of leb128(operand)) put(stream, byte);
  }

  function packFunction(): void {
    const end = moveNumber(skip, Stream.Sections) + at;
    let frame: number | undefined;
    moveDeclarations(move);
    while (at < end) {
      const decimal = wasm[at] === F64_CONST ? toDecimal(view.getFloat64(at + 1, true)) : undefined;
      let peek = at + 1;
      const integer = wasm[at] === I32_CONST ? moveNumber(() => wasm[peek++] ?? 0, Stream.Integers) : 0;
      if (peek === at + 5 && integer >= DATA_START && integer < 2 * DATA_START) {
        putShort(ADDRESS_CONST, Stream.Addresses, ((integer - lastAddress) << 1) ^ ((integer - lastAddress) >> 31));
        lastAddress = integer;
        at = peek;
      } else if (wasm[at] === LOCAL_GET && wasm[at + 1] === frame) {
        put(Stream.Opcodes, FRAME_GET);
        at += 2;
      } else if (decimal !== undefined) {
        putShort(DECIMAL_CONST, Stream.Decimals, decimal);
        at += 9;
      } else {
        if (wasm[at] === LOCAL_TEE) frame ??= wasm[at + 1];
        moveOperands(move, move(Stream.Opcodes));
      }
    }
    put(Stream.Opcodes, FUNCTION_END);
  }

  while (at < wasm.length) moveSection(move, packFunction);
  // Each section has the id 0, a size, and an empty name.
  return Uint8Array.from([HEADER, ...streams.flatMap((bytes) => [[0, ...leb128(bytes.length + 1), 0], bytes])].flat());
}

export function unpack(packed: Uint8Array): Uint8Array<ArrayBuffer> {
  if (HEADER.some((byte, index) => packed[index] !== byte)) throw new Error("not wasm");
  let at = HEADER.length;
  const streams = Array.from({ length: Stream.Count }, () => {
    at++;
    const size = moveNumber(() => packed[at++] ?? cutShort(), Stream.Sections);
    at += size;
    return { next: at - size + 1, end: at };
  });
  const wasm = [...HEADER];
  let address = DATA_START;
  const take: Move = (stream) => {
    const span = streams[stream];
    return (span && span.next < span.end ? packed[span.next++] : undefined) ?? cutShort();
  };
  const move: Move = (stream) => {
    const byte = take(stream);
    wasm.push(byte);
    return byte;
  };

  function unpackFunction(): void {
    const start = wasm.length;
    let frame: number | undefined;
    moveDeclarations(move);
    for (let opcode = take(Stream.Opcodes); opcode !== FUNCTION_END; opcode = take(Stream.Opcodes)) {
      if (opcode === FRAME_GET) {
        wasm.push(LOCAL_GET, frame ?? 0);
      } else if (opcode === ADDRESS_CONST) {
        const zigzag = moveNumber(take, Stream.Addresses);
        address += (zigzag >> 1) ^ -(zigzag & 1);
        wasm.push(I32_CONST, ...leb128(address).map((byte) => byte | 0x80), 0);
      } else if (opcode === DECIMAL_CONST) {
        const float = Float64Array.of(fromDecimal(moveNumber(take, Stream.Decimals)));
        wasm.push(F64_CONST, ...new Uint8Array(float.buffer));
      } else {
        const operand = wasm.push(opcode);
        moveOperands(move, opcode);
        if (opcode === LOCAL_TEE) frame ??= wasm[operand];
      }
    }
    wasm.splice(start, 0, ...leb128(wasm.length - start));
  }

  while (streams[Stream.Sections]?.next !== streams[Stream.Sections]?.end) moveSection(move, unpackFunction);
  return new Uint8Array(wasm);
}

function moveSection(move: Move, moveFunction: () => void): void {
  const id = move(Stream.Sections);
  const size = moveNumber(move, Stream.Sections);
  if (id === CODE_SECTION) repeat(moveNumber(move, Stream.Sections), moveFunction);
  else repeat(size, () => move(Stream.Sections));
}

/** A function's locals, as pairs of a count and a type. */
function moveDeclarations(move: Move): void {
  repeat(2 * moveNumber(move, Stream.Declarations), () => moveNumber(move, Stream.Declarations));
}

/** Operands that are not named here are small, and pass for opcodes. */
function moveOperands(move: Move, opcode: number): void {
  if (opcode === 0x0c || opcode === 0x0d) moveNumber(move, Stream.Labels);
  else if (opcode === 0x0e) repeat(moveNumber(move, Stream.Labels) + 1, () => moveNumber(move, Stream.Labels));
  else if (opcode === 0x10 || opcode === 0x11 || opcode === 0xfc) moveNumber(move, Stream.Opcodes);
  else if (opcode >= LOCAL_GET && opcode <= LOCAL_TEE) moveNumber(move, Stream.Locals);
  else if (opcode >= 0x28 && opcode <= 0x3e) {
    move(Stream.Alignments);
    if (move(opcode < 0x36 ? Stream.LoadOffsets : Stream.StoreOffsets) > 0x7f) moveNumber(move, Stream.HighOffsets);
  } else if (opcode === I32_CONST) moveNumber(move, Stream.Integers);
  else if (opcode === 0x42) moveNumber(move, Stream.Longs);
  else if (opcode === 0x43 || opcode === F64_CONST) repeat(opcode === 0x43 ? 4 : 8, () => move(Stream.Floats));
}

/** Moves a LEB128 number, and returns it if it is unsigned and has up to 31 bits. */
function moveNumber(move: Move, stream: Stream): number {
  const byte = move(stream);
  return byte < 0x80 ? byte : (byte & 0x7f) | (moveNumber(move, stream) << 7);
}

/** The lowest bit is the sign, and the next says whether the rest counts hundredths. */
function fromDecimal(decimal: number): number {
  return ((decimal & 1 ? -1 : 1) * (decimal >> 2)) / (decimal & 2 ? 100 : 1);
}

function toDecimal(float: number): number | undefined {
  const [size, sign] = [Math.abs(float), Number(float < 0)];
  const guesses = [(size << 2) | sign, (Math.round(size * 100) << 2) | 2 | sign];
  return guesses.find((decimal) => decimal >= 0 && Object.is(fromDecimal(decimal), float));
}

function leb128(number: number): number[] {
  return number < 0x80 ? [number] : [(number & 0x7f) | 0x80, ...leb128(number >> 7)];
}

function repeat(times: number, action: () => void): void {
  for (let left = times; left > 0; left--) action();
}

function cutShort(): never {
  throw new Error("cut short, or from another release");
}
