// What web.mk has Emscripten export.
declare module "isyou-wasm" {
    export interface FileSystem {
        mkdirTree(path: string): void;
        chdir(path: string): void;
        readFile(path: string): Uint8Array;
        writeFile(path: string, bytes: Uint8Array): void;
        utime(path: string, accessed: number, modified: number): void;
        lookupPath(path: string): { path: string };
        analyzePath(path: string): { object: { timestamp: number; mode: number } | null };
        isFile(mode: number): boolean;
        write(stream: { path: string }, ...rest: unknown[]): number;
        ftruncate(descriptor: number, length: number): void;
        getStream(descriptor: number): { path: string };
        rename(from: string, to: string): void;
        unlink(path: string): void;
    }

    export interface Instance {
        FS: FileSystem;
        ENV: Record<string, string>;
        HEAPU8: Uint8Array;
        HEAPU32: Uint32Array;
        UTF8ToString(address: number): string;
        stringToUTF8(text: string, address: number, room: number): void;
        allocateUTF8(text: string): number;
        _malloc(size: number): number;
        _free(address: number): void;
        _start(count: number, words: number): void;
    }

    export interface Settings {
        imports: object;
        preRun: ((instance: Instance) => void)[];
        print(line: string): void;
        printErr(line: string): void;
        instantiateWasm(
            imports: WebAssembly.Imports,
            receive: (instance: WebAssembly.Instance) => void,
        ): object;
    }

    export default function instantiate(settings: Settings): Promise<Instance>;
}
