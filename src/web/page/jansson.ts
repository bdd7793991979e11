// include/jansson.h, on JSON.parse. Values last as long as the program.
import type { Instance } from "isyou-wasm";

const ERROR_TEXT_OFFSET = 8;
const ERROR_TEXT_SIZE = 160;

function isObject(value: unknown): value is Record<string, unknown> {
    return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function janssonImports(wasm: () => Instance): object {
    const values: unknown[] = [undefined]; // a json_t pointer is an index here, so NULL is none
    const strings = new Map<string, number>();
    const handle = (value: unknown): number => (value === undefined ? 0 : values.push(value) - 1);
    const items = (array: number): unknown[] => (Array.isArray(values[array]) ? values[array] : []);

    return {
        json_loadb(at: number, length: number, _flags: number, error: number): number {
            try {
                const decoder = new TextDecoder("utf-8", { fatal: true });
                return handle(JSON.parse(decoder.decode(wasm().HEAPU8.subarray(at, at + length))));
            } catch (problem) {
                wasm().HEAPU8.fill(0, error, error + ERROR_TEXT_OFFSET);
                const text = (problem as Error).message;
                wasm().stringToUTF8(text, error + ERROR_TEXT_OFFSET, ERROR_TEXT_SIZE);
                return 0;
            }
        },
        json_decref: () => undefined,
        json_object: () => handle(Object.create(null)),
        json_null: () => handle(null),
        json_object_get(object: number, key: number): number {
            const [value, name] = [values[object], wasm().UTF8ToString(key)];
            return isObject(value) && Object.hasOwn(value, name) ? handle(value[name]) : 0;
        },
        json_object_set_new(object: number, key: number, member: number): number {
            const value = values[object];
            if (!isObject(value)) return -1;
            value[wasm().UTF8ToString(key)] = values[member];
            return 0;
        },
        json_array_size: (array: number) => items(array).length,
        json_array_get: (array: number, index: number) => handle(items(array)[index]),
        json_is_integer: (value: number) => Number.isSafeInteger(values[value]),
        json_integer_number: (value: number) => values[value],
        json_string_value(value: number): number {
            const text = values[value];
            if (typeof text !== "string") return 0;
            const address = strings.get(text) ?? wasm().allocateUTF8(text);
            strings.set(text, address);
            return address;
        },
    };
}
