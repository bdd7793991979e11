// Runs one program at a time on the page's screen, or on its transcript in plain mode.
import { element, field, showLink, showMessage } from "./dom";
import { followField, keyName } from "./keys";
import { Pointer } from "./pointer";
import { type Exit, type Frame, type Input, type Launch, Program, type Terminal } from "./program";
import { Screen } from "./screen";
import { playSound } from "./sound";
import { Home, Preferences } from "./storage";

const MAX_TRANSCRIPT_LINES = 1000;

/** This page's address with another fragment. */
export function linkTo(fragment: string): string {
    return `${location.href.split("#")[0]}${fragment ? "#" : ""}${fragment}`;
}

export class Shell implements Terminal {
    readonly home = new Home((problem) => {
        if (element("storage-problem").textContent === problem) return;
        element("storage-problem").textContent = problem;
        element("storage").hidden = !problem;
    });
    readonly preferences = new Preferences(this.home);
    readonly screen = new Screen(element("screen"), () => this.send({ type: "size" }));

    /** Hears of each co-op room entered, and 0 for none. */
    onRoom?: (room: number) => void;

    private program?: Program;
    private launches = 0;
    private background = "";

    constructor() {
        this.screen.setZoom(this.preferences.values.zoom);
        new Pointer(element("stage"), this.screen, (input) => this.send(input));
        addEventListener("keydown", (event) => this.keyDown(event));
        followField(field("typing"), (key) => this.press(key));
        for (const dialog of document.querySelectorAll("dialog"))
            dialog.addEventListener("close", () => this.focus());
        element("prompt").addEventListener("submit", (event) => {
            event.preventDefault();
            this.enterLine(field("line").value);
            field("line").value = "";
        });
    }

    /** Ends the running program first. Undefined if this one is in turn ended for another. */
    async run(launch: Launch): Promise<Exit | undefined> {
        const number = ++this.launches;
        await this.program?.stop();
        if (number !== this.launches) return undefined;
        const command = launch.words[0];
        const plain = this.preferences.values.plain && command !== "edit";
        const words = plain ? [command, "--plain", ...launch.words.slice(1)] : launch.words;
        document.body.dataset.command = command;
        document.body.classList.toggle("plain", plain);
        element("transcript").replaceChildren();
        this.focus();
        this.program = new Program({ ...launch, words }, this, this.home);
        const exit = await this.program.exited;
        this.room(0);
        return number === this.launches ? exit : undefined;
    }

    stop(): void {
        this.launches++;
        void this.program?.stop();
    }

    /** Runs a command that needs no screen, beside the running program. */
    async capture(launch: Launch): Promise<Exit & { output: string }> {
        let output = "";
        const terminal = Object.create(this) as Terminal;
        terminal.print = (line) => (output += `${line}\n`);
        const program = new Program(launch, terminal, this.home);
        return { ...(await program.stop()), output };
    }

    press(key: string): void {
        this.send({ type: "key", key });
    }

    /** Gives the keyboard to the game, unless a dialog has it. */
    private focus(): void {
        if (document.querySelector("dialog[open]")) return;
        if (document.body.classList.contains("plain")) field("line").focus();
        else (document.activeElement as HTMLElement | null)?.blur();
    }

    private send(input: Input): void {
        if (!document.body.classList.contains("plain")) this.program?.send(input);
    }

    private keyDown(event: KeyboardEvent): void {
        const target = event.target as HTMLElement;
        if (document.querySelector("dialog[open]") || document.body.classList.contains("plain"))
            return;
        if (target.closest("button") && ["Enter", " ", "Tab"].includes(event.key)) return;
        const key = keyName(event, this.screen.typing);
        if (!key) return;
        event.preventDefault();
        this.press(key);
    }

    private enterLine(line: string): void {
        this.appendLine(`> ${line}`).setAttribute("aria-hidden", "true");
        this.program?.stdin.write(new TextEncoder().encode(`${line}\n`));
    }

    private appendLine(text: string): HTMLElement {
        const transcript = element("transcript");
        const line = transcript.appendChild(document.createElement("div"));
        line.textContent = text;
        if (transcript.childElementCount > MAX_TRANSCRIPT_LINES) transcript.firstChild?.remove();
        queueMicrotask(() => (transcript.scrollTop = transcript.scrollHeight));
        return line;
    }

    // As a Terminal

    open(): void {
        this.screen.fit();
        this.screen.repaint();
    }

    size(): { columns: number; rows: number } {
        return this.screen;
    }

    show(frame: Frame): void {
        const wasTyping = this.screen.typing;
        if (!this.screen.shown) {
            performance.mark("first-frame");
            element("loading").hidden = true;
        }
        this.screen.show(frame);

        // Dead keys and input methods need a field. On a phone it waits for the Keys button.
        if (this.screen.typing !== wasTyping && matchMedia("(pointer: fine)").matches)
            field("typing")[wasTyping ? "blur" : "focus"]();
        const { colour, light } = this.screen.background;
        if (colour === this.background) return;
        document.documentElement.style.setProperty("--background", (this.background = colour));
        document.documentElement.classList.toggle("light", light);
    }

    repaint(): void {
        this.screen.repaint();
    }

    sound(sound: string | number): void {
        if (this.preferences.values.sound) playSound(sound);
    }

    /** All that the program copies is a level's code, which a page offers as a link. */
    copy(code: string): void {
        showLink("A link to this level", linkTo(code));
    }

    /** The program's prompt comes at the start of its next line; the page has its own. */
    print(line: string): void {
        this.appendLine(line.replace(/^(> )+/, ""));
    }

    room(room: number): void {
        this.onRoom?.(room);
    }
}

export function showFailure(error: unknown): void {
    showMessage("That did not work", error instanceof Error ? error.message : String(error));
}
