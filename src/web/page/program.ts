// One run of the C program, as a process: arguments and files in, output and a status out.
// This is the page's side of host.h.
import instantiate, { type Instance } from "isyou-wasm";
import { type Files, HOME, Mirror, putFile } from "./disk";
import { janssonImports } from "./jansson";
import { Pipe, Socket } from "./socket";
import { type Home, LEVELS } from "./storage";
import { zlibImports } from "./zlib";

/** As HostInput in host.h. */
export interface Input {
    type: "key" | "press" | "drag" | "release" | "wheel" | "size" | "quit";
    key?: string;
    x?: number;
    y?: number;
    value?: number;
}

export interface Frame {
    glyphs: Uint32Array; // four numbers each: character, foreground, background and attributes
    clusters: string[]; // letters with combining marks
    width: number;
    height: number;
    caret: { x: number; y: number }; // x is negative while it is hidden
}

/** What a program shows itself on. */
export interface Terminal {
    open(): void;
    size(): { columns: number; rows: number };
    show(frame: Frame): void;
    repaint(): void;
    sound(sound: string | number): void; // its name, or a MIDI note
    copy(text: string): void;
    print(line: string): void;
    room(room: number): void;
}

export interface Launch {
    words: string[];
    files?: Files;
    environment?: Record<string, string>;
}

export interface Exit {
    status: number;
    errors: string;
}

const SHIPPED = "/usr/share/isyou/levels";
const KEY_NAME = 24;
const CLUSTER_RUNES = 5;
const STDIN = 0;

async function download(name: string): Promise<Response> {
    const response = await fetch(name);
    if (!response.ok) throw new Error(`${name} cannot be loaded: error ${response.status}.`);
    return response;
}

let assets: Promise<[WebAssembly.Module, Record<string, string>]> | undefined;

function loadAssets(): NonNullable<typeof assets> {
    // Not compileStreaming, which fails on a host that does not know the type of a .wasm file.
    return (assets ??= Promise.all([
        download("isyou.wasm").then(async (file) => WebAssembly.compile(await file.arrayBuffer())),
        download("levels.json").then((file) => file.json() as Promise<Record<string, string>>),
    ]));
}

/** Thrown through the program's stack, to end it. */
class Exited extends Error {
    constructor(readonly status: number) {
        super();
    }
}

export class Program {
    readonly stdin = new Pipe(() => this.wake());
    readonly exited: Promise<Exit>;

    private wasm!: Instance;
    private mirror?: Mirror;
    private socket?: Socket;
    private finish!: (exit: Exit) => void;
    private readonly inputs: Input[] = [];
    private readonly errors: string[] = [];
    private resume?: () => void; // set while it sleeps
    private timer?: number;
    private readonly soon = new MessageChannel(); // a timer of 0 would be held to 4 ms

    constructor(
        launch: Launch,
        private readonly terminal: Terminal,
        private readonly home: Home,
    ) {
        this.exited = new Promise((resolve) => (this.finish = resolve));
        this.soon.port1.onmessage = () => this.wake();
        this.start(launch).catch((error: unknown) => this.end(error));
    }

    send(input: Input): void {
        this.inputs.push(input);
        this.wake();
    }

    /** As a hang-up: the program saves what it must, and exits. */
    stop(): Promise<Exit> {
        this.inputs.push({ type: "quit" });
        this.stdin.end();
        return this.exited;
    }

    private async start(launch: Launch): Promise<void> {
        const [module, levels] = await loadAssets();
        const wasm = (): Instance => this.wasm;
        const environment = { HOME, ISYOU_LEVELS: SHIPPED, USER: "", ...launch.environment };
        this.wasm = await new Promise<Instance>((resolve, reject) => {
            instantiate({
                imports: { ...this.imports(), ...zlibImports(wasm), ...janssonImports(wasm) },
                preRun: [(instance) => Object.assign(instance.ENV, environment)],
                print: (line) => this.terminal.print(line),
                printErr: (line) => this.errors.push(line),
                instantiateWasm(imports, receive) {
                    WebAssembly.instantiate(module, imports).then(receive, reject);
                    return {};
                },
            }).then(resolve, reject);
        });

        const { FS } = this.wasm;
        const encoder = new TextEncoder();
        for (const [path, text] of Object.entries(levels))
            putFile(FS, `${SHIPPED}/${path}`, encoder.encode(text));
        launch.files?.forEach((bytes, path) => putFile(FS, path, bytes));
        FS.mkdirTree(`${HOME}/${LEVELS}`);
        FS.chdir(`${HOME}/${LEVELS}`);
        this.mirror = new Mirror(FS, this.home);

        const words = ["isyou", ...launch.words].map((word) => this.wasm.allocateUTF8(word));
        const list = this.wasm._malloc(4 * (words.length + 1));
        this.wasm.HEAPU32.set([...words, 0], list / 4);
        this.wasm._start(words.length, list);
    }

    private wake(): void {
        const resume = this.resume;
        this.resume = undefined;
        clearTimeout(this.timer);
        try {
            resume?.();
        } catch (error) {
            this.end(error);
        }
    }

    private sleep(timeout: number, resume: () => void): void {
        this.mirror?.flush();
        this.resume = resume;
        if (timeout === 0) this.soon.port2.postMessage(null);
        else if (timeout > 0) this.timer = setTimeout(() => this.wake(), timeout);
    }

    /** Takes whatever the program threw. */
    private end(thrown: unknown): void {
        const status = thrown instanceof Exited ? thrown.status : -1;
        if (status < 0) this.errors.push(`The game cannot run. ${String(thrown)}`);
        this.mirror?.close();
        this.socket?.close();
        this.soon.port1.close();
        this.finish({ status, errors: this.errors.join("\n") });
    }

    private readFrame([at, width, height, x, y, firstCluster, clusterCount]: number[]): Frame {
        const words = (address: number, count: number): Uint32Array =>
            this.wasm.HEAPU32.subarray(address / 4, address / 4 + count);
        const clusters = Array.from({ length: clusterCount }, (_, index) => {
            const runes = words(firstCluster + 4 * CLUSTER_RUNES * index, CLUSTER_RUNES);
            return String.fromCodePoint(...runes.filter(Boolean));
        });
        return { glyphs: words(at, 4 * width * height), clusters, width, height, caret: { x, y } };
    }

    private takeInput(address: number): void {
        const { type, key = "", x = 0, y = 0, value = 0 } = this.inputs.shift() ?? { type: "quit" };
        this.wasm.HEAPU32.set([type.charCodeAt(0), x, y, value], address / 4);
        this.wasm.stringToUTF8(key, address + 16, KEY_NAME);
    }

    private connect(url: string): boolean {
        try {
            this.socket = new Socket(
                url,
                () => this.wake(),
                (room) => this.terminal.room(room),
            );
            return true;
        } catch {
            return false;
        }
    }

    private imports(): object {
        const terminal = this.terminal;
        const text = (address: number): string => this.wasm.UTF8ToString(address);
        const bytes = (at: number, length: number) => this.wasm.HEAPU8.subarray(at, at + length);
        const pipe = (fd: number) => (fd === STDIN ? this.stdin : this.socket?.incoming);
        return {
            host_sleep: (timeout: number, resume: () => void) => this.sleep(timeout, resume),
            host_exit(status: number) {
                throw new Exited(status);
            },
            host_open_screen: () => terminal.open(),
            host_columns: () => terminal.size().columns,
            host_rows: () => terminal.size().rows,
            host_show: (...fields: number[]) => terminal.show(this.readFrame(fields)),
            host_repaint: () => terminal.repaint(),
            host_has_input: () => this.inputs.length > 0,
            host_take_input: (address: number) => this.takeInput(address),
            host_sound: (name: number) => terminal.sound(text(name)),
            host_note: (note: number) => terminal.sound(note),
            host_copy: (address: number) => terminal.copy(text(address)),
            host_can_read: (fd: number) => pipe(fd)?.readable ?? true,
            host_read: (fd: number, at: number, room: number) =>
                pipe(fd)?.read(bytes(at, room)) ?? 0,
            host_connect: (url: number) => this.connect(text(url)),
            host_send: (at: number, length: number) => this.socket?.send(bytes(at, length).slice()),
            host_disconnect: () => this.socket?.close(),
        };
    }
}
