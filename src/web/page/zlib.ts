// include/zlib.h, on pako.
import type { Instance } from "isyou-wasm";
import crc32 from "pako/lib/zlib/crc32.js";
import { deflate, deflateInit, deflateSetDictionary } from "pako/lib/zlib/deflate.js";
import { inflate, inflateInit, inflateSetDictionary } from "pako/lib/zlib/inflate.js";
import ZStream from "pako/lib/zlib/zstream.js";

type Call<Argument> = (stream: PakoStream, argument: Argument) => number;

export function zlibImports(wasm: () => Instance): object {
    const streams = new Map<number, PakoStream>(); // by the address of the z_stream

    /** Runs a call on the stream, with the fields of the z_stream copied in and out. */
    const bridge =
        <Argument>(call: Call<Argument>) =>
        (address: number, argument: Argument): number => {
            const stream = streams.get(address) ?? new ZStream();
            const fields = wasm().HEAPU32.subarray(address / 4, address / 4 + 4);
            streams.set(address, stream);
            stream.input = stream.output = wasm().HEAPU8;
            [stream.next_in, stream.avail_in, stream.next_out, stream.avail_out] = fields;
            const status = call(stream, argument);
            fields.set([stream.next_in, stream.avail_in, stream.next_out, stream.avail_out]);
            return status;
        };
    const withBytes = (call: Call<Uint8Array>) => (address: number, at: number, length: number) =>
        bridge(call)(address, wasm().HEAPU8.slice(at, at + length));
    const end = (address: number): number => (streams.delete(address), 0);

    return {
        crc32: (crc: number, at: number, length: number) => crc32(crc, wasm().HEAPU8, length, at),
        deflateInit: bridge(deflateInit),
        deflateSetDictionary: withBytes(deflateSetDictionary),
        deflate: bridge(deflate),
        deflateEnd: end,
        inflateInit: bridge(inflateInit),
        inflateSetDictionary: withBytes(inflateSetDictionary),
        inflate: bridge(inflate),
        inflateEnd: end,
    };
}
