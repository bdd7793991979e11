// The player's home folder, kept in the browser's storage with one item for each file.
// Each tab is then as one more process on the same disk, which the game's saves already allow.

export interface StoredFile {
    time: number; // of its last change, in milliseconds
    data: string; // one character for each byte
}

type Listener = (path: string, file: StoredFile | undefined) => void;

const FORMAT = 1;
const PREFIX = `isyou:${FORMAT}:`;

/** Where the editor keeps the player's levels. */
export const LEVELS = "levels/";

/** A co-op seat belongs to one tab, as it does to one process. */
const SEATS = ".local/state/isyou/seats/";

export function toBytes(data: string): Uint8Array<ArrayBuffer> {
    const bytes = new Uint8Array(data.length);
    for (let i = 0; i < data.length; i++) bytes[i] = data.charCodeAt(i);
    return bytes;
}

export function fromBytes(bytes: Uint8Array): string {
    let data = "";
    for (let at = 0; at < bytes.length; at += 4096)
        data += String.fromCharCode(...bytes.subarray(at, at + 4096));
    return data;
}

function parseItem(item: string | null): StoredFile | undefined {
    const match = /^(\d+)\n/.exec(item ?? "");
    return match ? { time: Number(match[1]), data: match.input.slice(match[0].length) } : undefined;
}

function isFile(path: string, file: unknown): file is StoredFile {
    const { time, data } = (file ?? {}) as Partial<StoredFile>;
    const plainPath = path.split("/").every((part) => !["", ".", ".."].includes(part));
    return plainPath && Number.isSafeInteger(time) && Number(time) >= 0 && typeof data === "string";
}

/** The members of a JSON object; none for any other text. */
function parseObject(text: string): Record<string, unknown> {
    try {
        return { ...(JSON.parse(text) as object) };
    } catch {
        return {};
    }
}

function parseBackup(text: string): [string, StoredFile][] {
    const { isyou_backup: format, files } = parseObject(text.replace(/^\ufeff/, ""));
    if (typeof format === "number" && format > FORMAT)
        throw new Error(`That backup has format ${format}; this page reads format ${FORMAT}.`);
    const entries = Object.entries(files ?? {});
    if (format !== FORMAT || !files || !entries.every(([path, file]) => isFile(path, file)))
        throw new Error("That file is not a backup of isyou's saves, or it is damaged.");
    return entries as [string, StoredFile][];
}

export class Home {
    /** By path within the folder. It is whole even when the browser stores nothing. */
    readonly files = new Map<string, StoredFile>();

    /** Each hears of changes that the running program did not make. */
    readonly listeners = new Set<Listener>();

    private readonly unstored = new Set<string>();

    /** `report` is told why files are not being stored, and "" once they are. */
    constructor(private readonly report: (problem: string) => void) {
        this.attempt(() => {
            for (const area of [localStorage, sessionStorage])
                for (const key of Object.keys(area)) this.receive(key, area.getItem(key));
        });
        addEventListener("storage", (event) => {
            if (event.key) this.receive(event.key, event.newValue);
        });
    }

    /** Notes a change by the program; `undefined` is a removal. Call `store` afterwards. */
    change(path: string, file: StoredFile | undefined): void {
        if (file) this.files.set(path, file);
        else this.files.delete(path);
        this.unstored.add(path);
    }

    /** Removals go first, to make room. What fails is tried again with the next change. */
    store(): void {
        const paths = [...this.unstored];
        paths.sort((a, b) => Number(this.files.has(a)) - Number(this.files.has(b)));
        for (const path of paths) this.attempt(() => this.storeFile(path));
        if (paths.length && !this.unstored.size) this.report("");
    }

    /** A path like `path` that no file has. */
    freePath(path: string): string {
        let free = path;
        for (let n = 2; this.files.has(free); n++) free = path.replace(/(\.\w+)?$/, `-${n}$1`);
        return free;
    }

    add(path: string, file: StoredFile): void {
        this.change(path, file);
        this.listeners.forEach((listener) => listener(path, file));
    }

    backup(): string {
        const files = [...this.files].filter(([path]) => !path.startsWith(SEATS));
        return JSON.stringify({ isyou_backup: FORMAT, files: Object.fromEntries(files) }, null, 1);
    }

    /** Merges a backup, and returns how many files it added. Throws if it is not one. */
    restore(text: string): number {
        let count = 0;
        for (const [path, { time, data }] of parseBackup(text)) {
            const present = this.files.get(path);
            const isLevel = path.startsWith(LEVELS); // of which both versions are kept
            if (present && (present.data === data || (!isLevel && present.time >= time))) continue;
            this.add(isLevel ? this.freePath(path) : path, { time, data });
            count++;
        }
        this.store();
        return count;
    }

    private receive(key: string, item: string | null): void {
        const path = key.slice(PREFIX.length);
        if (!key.startsWith(PREFIX) || this.unstored.has(path)) return;
        const file = parseItem(item);
        if (file) this.files.set(path, file);
        else this.files.delete(path);
        this.listeners.forEach((listener) => listener(path, file));
    }

    private storeFile(path: string): void {
        const area = path.startsWith(SEATS) ? sessionStorage : localStorage;
        const file = this.files.get(path);
        if (file) area.setItem(PREFIX + path, `${file.time}\n${file.data}`);
        else area.removeItem(PREFIX + path);
        this.unstored.delete(path);
    }

    private attempt(action: () => void): void {
        try {
            action();
        } catch (error) {
            const full = error instanceof DOMException && error.name === "QuotaExceededError";
            this.report(full ? "This browser's storage is full." : "This browser refuses storage.");
        }
    }
}

/** The page's own settings, which are a file in the home folder too. */
export class Preferences {
    private static readonly PATH = ".config/isyou/page.json";
    private static readonly DEFAULTS = { format: 1, sound: true, plain: false, zoom: 0, name: "" };

    constructor(private readonly home: Home) {}

    get values(): typeof Preferences.DEFAULTS {
        const values: Record<string, unknown> = { ...Preferences.DEFAULTS };
        const stored = parseObject(this.home.files.get(Preferences.PATH)?.data ?? "");
        for (const [name, value] of Object.entries(stored))
            if (typeof value === typeof values[name]) values[name] = value;
        return values as typeof Preferences.DEFAULTS;
    }

    set(changes: Partial<typeof Preferences.DEFAULTS>): void {
        const data = JSON.stringify({ ...this.values, ...changes });
        this.home.change(Preferences.PATH, { time: Date.now(), data });
        this.home.store();
    }
}
