// pako's port of zlib's own low-level calls, which it ships without types.
interface PakoStream {
    input: Uint8Array;
    next_in: number;
    avail_in: number;
    output: Uint8Array;
    next_out: number;
    avail_out: number;
}

declare module "pako/lib/zlib/zstream.js" {
    const ZStream: new () => PakoStream;
    export default ZStream;
}

declare module "pako/lib/zlib/crc32.js" {
    export default function crc32(
        crc: number,
        bytes: Uint8Array,
        length: number,
        at: number,
    ): number;
}

declare module "pako/lib/zlib/deflate.js" {
    export function deflateInit(stream: PakoStream, level: number): number;
    export function deflateSetDictionary(stream: PakoStream, dictionary: Uint8Array): number;
    export function deflate(stream: PakoStream, flush: number): number;
}

declare module "pako/lib/zlib/inflate.js" {
    export function inflateInit(stream: PakoStream): number;
    export function inflateSetDictionary(stream: PakoStream, dictionary: Uint8Array): number;
    export function inflate(stream: PakoStream, flush: number): number;
}
