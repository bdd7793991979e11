// Files that the player brings, and takes away.
import type { Files } from "./disk";

const FOLDER = "/opened";
const MAX_FILES = 5000;
const MAX_BYTES = 64 << 20;

/** All that the game reads; a world's sprites and music are passed over. */
const WANTED = /\.(ini|l|ld|json)$|(^|\/)world_data\.txt$/i;

/** By path, relative to what was dropped or chosen. */
export type Chosen = Map<string, File>;

export interface Opened {
    files: Files;
    path: string; // to play
}

async function gather(entry: FileSystemEntry, chosen: Chosen): Promise<void> {
    if (entry.isFile && WANTED.test(entry.name)) {
        const file = await new Promise<File>((resolve, reject) =>
            (entry as FileSystemFileEntry).file(resolve, reject),
        );
        chosen.set(entry.fullPath.slice(1), file);
    } else if (entry.isDirectory) {
        const reader = (entry as FileSystemDirectoryEntry).createReader();
        while (chosen.size <= MAX_FILES) {
            const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
                reader.readEntries(resolve, reject),
            );
            if (!batch.length) break;
            for (const inner of batch) await gather(inner, chosen);
        }
    }
}

export function chosenFiles(list: Iterable<File>): Chosen {
    const wanted = [...list].filter((file) => WANTED.test(file.name));
    return new Map(wanted.map((file) => [file.webkitRelativePath || file.name, file]));
}

export async function droppedFiles(transfer: DataTransfer): Promise<Chosen> {
    const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (!entries.some((entry) => entry.isDirectory)) return chosenFiles(transfer.files);
    const chosen: Chosen = new Map();
    for (const entry of entries) await gather(entry, chosen);
    return chosen;
}

/** One level or one folder is played as itself; anything more, as a pack. */
function pathToPlay(paths: string[]): string {
    const tops = new Set(paths.map((path) => path.split("/")[0].replace(/\.ld$/, ".l")));
    return tops.size === 1 ? `${FOLDER}/${[...tops][0]}` : FOLDER;
}

/** Throws, with a sentence for the player, if there is nothing to play. */
export async function readChosen(chosen: Chosen): Promise<Opened> {
    const size = [...chosen.values()].reduce((sum, file) => sum + file.size, 0);
    if (!chosen.size)
        throw new Error("There is no level there: expected an .ini, an .l and .ld, or a folder.");
    if (chosen.size > MAX_FILES || size > MAX_BYTES)
        throw new Error(
            `That is too much: the limit is ${MAX_FILES} files and ${MAX_BYTES >> 20} MiB.`,
        );
    const files: Files = new Map();
    for (const [path, file] of chosen)
        files.set(`${FOLDER}/${path}`, new Uint8Array(await file.arrayBuffer()));
    return { files, path: pathToPlay([...chosen.keys()]) };
}

export function offerDownload(name: string, contents: BlobPart): void {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
