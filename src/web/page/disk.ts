// The program's file system: Emscripten's, in memory, with its home folder mirrored in storage.
import type { FileSystem } from "isyou-wasm";
import { fromBytes, type Home, type StoredFile, toBytes } from "./storage";

export const HOME = "/home/player";

/** By absolute path. */
export type Files = Map<string, Uint8Array>;

function folderOf(path: string): string {
    return path.slice(0, path.lastIndexOf("/")) || "/";
}

export function putFile(fs: FileSystem, path: string, bytes: Uint8Array): void {
    fs.mkdirTree(folderOf(path));
    fs.writeFile(path, bytes);
}

export class Mirror {
    private readonly touched = new Set<string>();
    private receiving = false;

    constructor(
        private readonly fs: FileSystem,
        private readonly home: Home,
    ) {
        // Oldest first: the game takes a folder's time for when its level was last played.
        const files = [...home.files].sort(([, a], [, b]) => a.time - b.time);
        for (const [path, file] of files) this.receive(path, file);
        home.listeners.add(this.receive);
        this.watch();
    }

    /** Stores what the program has changed. It is called while the program waits, so a file that
     * is written and then renamed is stored once, whole. */
    flush(): void {
        if (!this.touched.size) return;
        for (const path of this.touched) this.home.change(path, this.read(`${HOME}/${path}`));
        this.touched.clear();
        this.home.store();
    }

    close(): void {
        this.flush();
        this.home.listeners.delete(this.receive);
    }

    private read(path: string): StoredFile | undefined {
        const node = this.fs.analyzePath(path).object;
        if (!node || !this.fs.isFile(node.mode)) return undefined;
        return { time: node.timestamp, data: fromBytes(this.fs.readFile(path)) };
    }

    private readonly receive = (name: string, file: StoredFile | undefined): void => {
        const path = `${HOME}/${name}`;
        this.receiving = true;
        try {
            if (file) {
                putFile(this.fs, path, toBytes(file.data));
                for (const each of [path, folderOf(path)])
                    this.fs.utime(each, file.time, file.time);
            } else {
                this.fs.unlink(path);
            }
        } catch {
            // It is gone already, or a file has the name of its folder.
        }
        this.receiving = false;
    };

    private touch(path: string): void {
        if (this.receiving) return;
        const slash = path.lastIndexOf("/");
        const folder = this.fs.lookupPath(slash < 0 ? "." : folderOf(path)).path;
        const whole = `${folder}/${path.slice(slash + 1)}`;
        if (whole.startsWith(`${HOME}/`)) this.touched.add(whole.slice(HOME.length + 1));
    }

    /** Emscripten has no hook for changes in a release build, so its own calls are wrapped. */
    private watch(): void {
        const fs = this.fs;
        const real = { ...fs };
        fs.write = (stream, ...rest) => (this.touch(stream.path), real.write(stream, ...rest));
        fs.ftruncate = (descriptor, length) => {
            real.ftruncate(descriptor, length);
            this.touch(fs.getStream(descriptor).path);
        };
        fs.rename = (from, to) => {
            real.rename(from, to);
            this.touch(from);
            this.touch(to);
        };
        fs.unlink = (path) => {
            real.unlink(path);
            this.touch(path);
        };
    }
}
