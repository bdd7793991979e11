// The page: what its address, its buttons and dropped files make the program do.
import { closeDialogs, copyLink, element, field, showDialog, showLink, showMessage } from "./dom";
import { type Chosen, chosenFiles, droppedFiles, offerDownload, readChosen } from "./files";
import type { Launch } from "./program";
import { linkTo, Shell, showFailure } from "./shell";
import { fromBytes, LEVELS, toBytes } from "./storage";

const CODE = /^isyou\d+-/;
const [SMALLEST_ZOOM, LARGEST_ZOOM] = [-4, 12];
const FIRST_REPEAT_MS = 400;
const NEXT_REPEAT_MS = 120;

const shell = new Shell();
const { home, preferences } = shell;
const seatBeforeReload: unknown = history.state; // its room's invitation
let current: Launch = { words: ["play"] };

// Running

/** `fragment` is what a reload should come back to. */
async function run(launch: Launch, fragment = ""): Promise<void> {
    current = launch;
    history.replaceState(null, "", linkTo(fragment));
    element("copy-level").hidden = !copyableLevel();
    const exit = await shell.run(launch);
    if (!exit) return;
    const wasTitle = launch.words.length === 1;
    if (!wasTitle || exit.status === 0) void run({ words: ["play"] });
    if (exit.errors) showMessage("The game says", exit.errors.replace(/^isyou: /gm, ""));
    else if (wasTitle) showDialog("menu");
}

function play(level: string, fragment: string): void {
    void run({ words: ["play", "--", level] }, fragment);
}

function fragmentOf(values: Record<string, string>): string {
    const given = Object.entries(values).filter(([, value]) => value);
    return new URLSearchParams(given).toString().replaceAll("%2F", "/");
}

function followAddress(): void {
    const fragment = location.hash.slice(1);
    const asked = new URLSearchParams(fragment);
    const [level, edited, room] = ["play", "edit", "room"].map((name) => asked.get(name));
    closeDialogs();
    if (asked.has("plain")) setPreferences({ plain: true });
    if (CODE.test(fragment)) return play(fragment, fragment);
    if (level) return play(level, fragment);
    if (edited) return edit(edited, []);
    void run({ words: ["play"] }, room ? fragment : "");
    if (room) askToJoin(room, asked.get("server") ?? "");
    else if (fragment && !asked.has("plain"))
        showMessage("This link is damaged", "What follows its # is not a level's code or a room.");
}

// The editor

function edit(name: string, options: string[]): void {
    const file = name.replaceAll("/", "-").replace(/(\.ini)?$/, ".ini");
    const isNew = !home.files.has(LEVELS + file);
    void run(
        { words: ["edit", ...(isNew ? options : []), "--", file] },
        fragmentOf({ edit: file }),
    );
}

function ownLevelRow(name: string): HTMLElement {
    const row = document.createElement("li");
    row.appendChild(document.createElement("span")).textContent = name;
    const choices: Record<string, () => void> = {
        Edit: () => edit(name, []),
        Play: () => play(`./${name}`, fragmentOf({ play: `./${name}` })),
        Download: () => offerDownload(name, toBytes(home.files.get(LEVELS + name)?.data ?? "")),
    };
    for (const [label, action] of Object.entries(choices)) {
        const button = row.appendChild(document.createElement("button"));
        Object.assign(button, {
            type: "button",
            textContent: label,
            ariaLabel: `${label} ${name}`,
        });
        button.onclick = () => (closeDialogs(), action());
    }
    return row;
}

function askToEdit(): void {
    const paths = [...home.files.keys()].filter((path) => /^levels\/[^/]+\.ini$/.test(path));
    const names = paths.map((path) => path.slice(LEVELS.length)).sort();
    element("own-levels").replaceChildren(...names.map(ownLevelRow));
    field("level-name").value = home.freePath(`${LEVELS}my-level.ini`).slice(LEVELS.length, -4);
    showDialog("make");
}

/** The shared or opened level that is being played, if there is one. */
function copyableLevel(): string | undefined {
    const level = current.words[0] === "play" ? (current.words[2] ?? "") : "";
    const opened = current.files?.has(level) && /\.(ini|l)$/i.test(level);
    return opened || CODE.test(level) ? level : undefined;
}

async function editCopy(): Promise<void> {
    const level = copyableLevel() ?? "";
    let bytes = /\.ini$/i.test(level) ? current.files?.get(level) : undefined;
    if (!bytes) {
        const result = await shell.capture({ ...current, words: ["import", "--", level] });
        if (result.status) throw new Error(result.errors);
        bytes = new TextEncoder().encode(result.output);
    }
    const path = home.freePath(`${LEVELS}${/([^/]+)\.(ini|l)$/i.exec(level)?.[1] ?? "shared"}.ini`);
    home.add(path, { time: Date.now(), data: fromBytes(bytes) });
    home.store();
    edit(path.slice(LEVELS.length), []);
}

// Co-op

/** The gateway that serves the page takes WebSockets at the same address. */
function ownServer(): string {
    return new URL(".", location.href).href.replace(/^http/, "ws");
}

/** A link can name any server, so nothing is sent until the player has seen it and agreed. */
function askToJoin(room: string, server: string): void {
    field("player-name").value = preferences.values.name;
    field("room").value = room;
    field("server").value = server || ownServer();
    showDialog("together");
}

function join(): void {
    const [name, room, server] = ["player-name", "room", "server"].map((id) => field(id).value);
    const invitation = (number: string): string =>
        fragmentOf({ room: number, server: server === ownServer() ? "" : server });
    preferences.set({ name });
    shell.onRoom = (entered) => {
        element("invite").hidden = !entered;
        const fragment = invitation(String(entered));
        if (entered) history.replaceState(fragment, "", linkTo(fragment));
    };

    // With no room named, the program takes back the seat that this tab had before a reload.
    const seated = room && invitation(room) === seatBeforeReload;
    const where = seated ? [] : room ? [`--room=${room}`] : ["--lobby"];
    void run(
        {
            words: ["join", `--socket=${server}`, `--name=${name}`, ...where],
            environment: { ISYOU_PASSWORD: field("password").value },
        },
        room && invitation(room),
    );
}

// Files

async function restore(file: File): Promise<void> {
    const count = home.restore(await file.text());
    void run({ words: ["play"] });
    showMessage("Saves restored", `${count} ${count === 1 ? "file was" : "files were"} added.`);
}

async function open(chosen: Chosen): Promise<void> {
    const [first] = chosen.values();
    if (chosen.size === 1 && /^\s*{\s*"isyou_backup"/.test(await first.slice(0, 64).text()))
        return restore(first);
    const { files, path } = await readChosen(chosen);
    closeDialogs();
    void run({ words: ["play", "--", path], files });
}

function onChoice(id: string, use: (files: File[]) => Promise<void>): void {
    field(id).addEventListener("change", () => {
        const files = [...(field(id).files ?? [])];
        field(id).value = "";
        if (files.length) use(files).catch(showFailure);
    });
}

// Buttons

function setPreferences(changes?: Partial<typeof preferences.values>): void {
    if (changes) preferences.set(changes);
    const { sound, plain, zoom } = preferences.values;
    const pressed = { sound, plain };
    for (const [action, state] of Object.entries(pressed))
        for (const button of document.querySelectorAll(`[data-action=${action}]`))
            button.ariaPressed = String(state);
    shell.screen.setZoom(zoom);
}

function zoomBy(step: number): void {
    const zoom = Math.max(SMALLEST_ZOOM, Math.min(preferences.values.zoom + step, LARGEST_ZOOM));
    setPreferences({ zoom });
}

const ACTIONS: Record<string, () => unknown> = {
    menu: () => showDialog("menu"),
    close: closeDialogs,
    play: () => (closeDialogs(), run({ words: ["play"] })),
    make: askToEdit,
    copyLevel: () => (closeDialogs(), editCopy()),
    together: () => askToJoin("", ""),
    invite: () => showLink("Invite a friend to this room", location.href),
    copyLink,
    openFiles: () => field("files").click(),
    openFolder: () => field("folder").click(),
    backup: () => offerDownload("isyou-saves.json", home.backup()),
    restore: () => field("backup").click(),
    smaller: () => zoomBy(-1),
    larger: () => zoomBy(1),
    keyboard: () =>
        field("typing")[document.activeElement === field("typing") ? "blur" : "focus"](),
    sound: () => setPreferences({ sound: !preferences.values.sound }),
    plain() {
        setPreferences({ plain: !preferences.values.plain });
        closeDialogs();
        return run(current, location.hash.slice(1));
    },
};

/** A button for one of the game's keys. Undo repeats while it is held. */
function bindKeyButton(button: HTMLElement): void {
    let timer = 0;
    const press = (delay: number): void => {
        shell.press(button.dataset.key ?? "");
        if ("repeats" in button.dataset) timer = setTimeout(() => press(NEXT_REPEAT_MS), delay);
    };
    button.addEventListener("pointerdown", () => press(FIRST_REPEAT_MS));
    button.addEventListener("click", (event) => {
        if (!event.detail) shell.press(button.dataset.key ?? ""); // no pointer made this click
    });
    for (const type of ["pointerup", "pointercancel", "pointerleave"])
        button.addEventListener(type, () => clearTimeout(timer));
}

function bindPage(): void {
    for (const button of document.querySelectorAll<HTMLElement>("[data-action]"))
        button.addEventListener("click", () => {
            Promise.resolve(ACTIONS[button.dataset.action ?? ""]()).catch(showFailure);
        });
    document.querySelectorAll<HTMLElement>("[data-key]").forEach(bindKeyButton);

    // A button must not keep the focus, or Space and Enter would press it again.
    element("bar").addEventListener("mousedown", (event) => event.preventDefault());
    element("bar").addEventListener("contextmenu", (event) => event.preventDefault());

    element("make").addEventListener("submit", () =>
        edit(field("level-name").value, field("kitchen").checked ? ["--kitchen"] : []),
    );
    element("together").addEventListener("submit", join);
    onChoice("files", (files) => open(chosenFiles(files)));
    onChoice("folder", (files) => open(chosenFiles(files)));
    onChoice("backup", (files) => restore(files[0]));
}

function bindWindow(): void {
    addEventListener("hashchange", followAddress);
    addEventListener("keydown", (event) => {
        if (event.key === "F2") showDialog("menu");
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
        event.preventDefault();
        if (event.dataTransfer) droppedFiles(event.dataTransfer).then(open).catch(showFailure);
    });
    addEventListener("paste", (event) => {
        const text = event.clipboardData?.getData("text") ?? "";
        const code = /^\s*(?:\S*#)?(isyou\d+-[\w\s-]+)$/.exec(text)?.[1];
        if (code && !(event.target instanceof HTMLInputElement))
            location.hash = code.replace(/\s/g, "");
    });

    // As a hang-up does in a terminal, this has the editor keep its unsaved work.
    addEventListener("pagehide", () => shell.stop());
    addEventListener("pageshow", (event) => {
        if (event.persisted) followAddress();
    });
}

bindPage();
bindWindow();
setPreferences();
followAddress();

// For the browser's console, and the tests.
Object.assign(globalThis, { isyou: shell });
