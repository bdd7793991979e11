// Draws the program's grid of characters on a canvas, whose pixels are the device's own.
import type { Frame } from "./program";
import { SHAPES } from "./shapes";

// As term/canvas.h and term/colour.h have them.
const [BOLD, DIM, UNDERLINE, REVERSE] = [1, 2, 4, 8];
const [COLOUR_RGB, COLOUR_ANSI] = [1 << 24, 1 << 25];
const FIRST_CLUSTER = 0x110000;

const DEFAULT_FOREGROUND = 0xd8d8d8;
const DEFAULT_BACKGROUND = 0x101218;
const ANSI = [
    0x101218, 0xd9504a, 0x5fb85a, 0xd0a53c, 0x5583e0, 0xb565c9, 0x45b5bd, 0xc8c8c8, 0x6b7080,
    0xff7b72, 0x8be07f, 0xffd866, 0x82aaff, 0xe39bf5, 0x7de3e8, 0xffffff,
];
const FONT = `"DejaVu Sans Mono", ui-monospace, Menlo, Consolas, "Roboto Mono", monospace`;
const FONT_ADVANCE = 0.602; // of its size; the widest of those fonts
const TEXT_STYLE = "\ufe0e"; // asks for a symbol as text, not as an emoji

function rgb(colour: number, otherwise: number): number {
    if (colour & COLOUR_RGB) return colour & 0xffffff;
    return colour & COLOUR_ANSI ? ANSI[colour & 15] : otherwise;
}

function css(colour: number): string {
    return `#${colour.toString(16).padStart(6, "0")}`;
}

function colours(glyphs: Uint32Array, at: number): [number, number] {
    let fore = rgb(glyphs[at + 1], DEFAULT_FOREGROUND);
    const back = rgb(glyphs[at + 2], DEFAULT_BACKGROUND);
    if (glyphs[at + 3] & DIM) fore = ((fore & 0xfefefe) + (back & 0xfefefe)) >> 1;
    return glyphs[at + 3] & REVERSE ? [back, fore] : [fore, back];
}

function isSymbol(code: number): boolean {
    return code >= 0x2100 && code < 0x2c00;
}

function character({ clusters }: Frame, code: number): string {
    return code < FIRST_CLUSTER ? String.fromCodePoint(code) : clusters[code - FIRST_CLUSTER];
}

/** In CSS pixels: small enough for about 160 x 45 cells, which show sprites, yet readable. */
function usualCellWidth(width: number, height: number): number {
    const smallest = width < 520 ? 5.4 : height < 520 ? 6 : 8; // for a phone, either way up
    return Math.max(smallest, Math.min(width / 160, height / 90, 16));
}

export class Screen {
    columns = 80;
    rows = 24;

    /** The latest frame, in a copy. */
    shown?: Frame;

    private cellWidth = 8; // in device pixels; a cell is twice as high, so half blocks are square
    private zoom = 0;
    private whole = true; // the next frame is drawn in full
    private readonly context: CanvasRenderingContext2D;

    /** The canvas fills its parent. `onResize` is called when it needs a new frame. */
    constructor(
        readonly canvas: HTMLCanvasElement,
        private readonly onResize: () => void,
    ) {
        const context = canvas.getContext("2d", { alpha: false });
        if (!context) throw new Error("This browser cannot draw on a canvas.");
        this.context = context;
        new ResizeObserver(() => this.fit()).observe(this.frame);
        canvas.addEventListener("contextrestored", () => (this.repaint(), onResize()));
        this.watchPixelRatio();
    }

    private get frame(): HTMLElement {
        return this.canvas.parentElement ?? this.canvas;
    }

    /** Whether the program is reading text, rather than keys. */
    get typing(): boolean {
        return (this.shown?.caret.x ?? -1) >= 0;
    }

    setZoom(zoom: number): void {
        this.zoom = zoom;
        this.fit();
    }

    fit(): void {
        const { width, height } = this.frame.getBoundingClientRect();
        if (!width || !height) return;
        const ratio = devicePixelRatio;
        const wanted = Math.max(4, usualCellWidth(width, height) + this.zoom);
        const cellWidth = Math.max(2, Math.round(wanted * ratio));
        const columns = Math.max(1, Math.floor((width * ratio) / cellWidth));
        const rows = Math.max(1, Math.floor((height * ratio) / (2 * cellWidth)));
        const [pixelsWide, pixelsHigh] = [columns * cellWidth, rows * 2 * cellWidth];
        this.canvas.style.width = `${pixelsWide / ratio}px`;
        this.canvas.style.height = `${pixelsHigh / ratio}px`;
        if (
            cellWidth === this.cellWidth &&
            pixelsWide === this.canvas.width &&
            pixelsHigh === this.canvas.height
        )
            return;
        Object.assign(this, { cellWidth, columns, rows });
        Object.assign(this.canvas, { width: pixelsWide, height: pixelsHigh });
        this.repaint();
        this.onResize();
    }

    repaint(): void {
        this.whole = true;
    }

    cellAt(event: MouseEvent): { x: number; y: number } {
        const { left, top, width, height } = this.canvas.getBoundingClientRect();
        const within = (share: number, count: number): number =>
            Math.max(0, Math.min(Math.floor(share * count), count - 1));
        return {
            x: within((event.clientX - left) / width, this.columns),
            y: within((event.clientY - top) / height, this.rows),
        };
    }

    /** Draws the part of each row that differs from the last frame. */
    show(frame: Frame): void {
        const { glyphs, width, height, caret } = frame;
        const sameSize = this.shown?.width === width && this.shown.height === height;
        const sameClusters = this.shown?.clusters.join() === frame.clusters.join();
        const before = sameSize && sameClusters && !this.whole ? this.shown : undefined;
        for (let y = 0; y < height; y++) {
            let [first, last] = [4 * y * width, 4 * (y + 1) * width - 1];
            if (before && y !== caret.y && y !== before.caret.y) {
                while (first <= last && glyphs[first] === before.glyphs[first]) first++;
                while (first <= last && glyphs[last] === before.glyphs[last]) last--;
            }
            if (first <= last) this.drawSpan(frame, y, (first >> 2) % width, (last >> 2) % width);
        }
        if (caret.x >= 0) this.drawCaret(frame);
        this.whole = false;
        this.shown = { ...frame, glyphs: glyphs.slice() };
    }

    /** The colours of the bottom left cell, for the page around the canvas to match. */
    get background(): { colour: string; light: boolean } {
        const { glyphs, width, height } = this.shown ?? {};
        const back = glyphs && width && height ? colours(glyphs, 4 * width * (height - 1))[1] : 0;
        return { colour: css(back), light: ((back >> 8) & 0xff) > 0x80 };
    }

    /** What is on the screen, as lines of text. */
    get text(): string {
        if (!this.shown) return "";
        const { glyphs, width } = this.shown;
        let text = "";
        for (let i = 0; 4 * i < glyphs.length; i++) {
            if (glyphs[4 * i]) text += character(this.shown, glyphs[4 * i]);
            if ((i + 1) % width === 0) text += "\n";
        }
        return text;
    }

    private drawSpan(frame: Frame, y: number, first: number, last: number): void {
        const { glyphs, width } = frame;
        const { context, cellWidth } = this;
        const row = glyphs.subarray(4 * y * width, 4 * (y + 1) * width);
        const [top, height] = [2 * y * cellWidth, 2 * cellWidth];

        // A letter may spill into its neighbours' cells, so those are cleared, and theirs redrawn.
        const [from, to] = [Math.max(0, first - 3), Math.min(width, last + 4)];
        context.save();
        context.beginPath();
        context.rect((first - 1) * cellWidth, top, (last - first + 3) * cellWidth, height);
        context.clip();
        for (let x = from, end = x; x < to; x = end) {
            const back = colours(row, 4 * x)[1];
            while (end < to && colours(row, 4 * end)[1] === back) end++;
            context.fillStyle = css(back);
            context.fillRect(x * cellWidth, top, (end - x) * cellWidth, height);
        }
        context.textAlign = "center";
        let [pen, weight] = [-1, -1];
        for (let x = from; x < to; x++) {
            const [code, attributes] = [row[4 * x], row[4 * x + 3]];
            if (!code || (code === 0x20 && !(attributes & UNDERLINE))) continue;
            const [fore, back] = colours(row, 4 * x);
            const w = row[4 * x + 4] === 0 ? 2 * cellWidth : cellWidth;
            const cell = { x: x * cellWidth, y: top, w, h: height };
            const shape = SHAPES.get(code);
            if (fore !== pen) context.fillStyle = css((pen = fore));
            if (shape) {
                shape(context, cell, css(back));
            } else {
                if ((attributes & BOLD) !== weight) this.setFont((weight = attributes & BOLD));
                const text = character(frame, code) + (isSymbol(code) ? TEXT_STYLE : "");
                context.fillText(text, cell.x + w / 2, top + Math.round(0.76 * height), 1.25 * w);
            }
            if (attributes & UNDERLINE)
                context.fillRect(cell.x, top + height - 2 * this.stroke, w, this.stroke);
        }
        context.restore();
    }

    private setFont(bold: number): void {
        this.context.font = `${bold ? "bold " : ""}${this.cellWidth / FONT_ADVANCE}px ${FONT}`;
    }

    private get stroke(): number {
        return Math.ceil(this.cellWidth / 8);
    }

    private drawCaret({ glyphs, width, caret }: Frame): void {
        const size = this.cellWidth;
        this.context.fillStyle = css(colours(glyphs, 4 * (caret.y * width + caret.x))[0]);
        this.context.fillRect(caret.x * size, 2 * caret.y * size, 2 * this.stroke, 2 * size);
    }

    /** Moving to another monitor changes the ratio, and not the size. */
    private watchPixelRatio(): void {
        const changed = (): void => (this.fit(), this.watchPixelRatio());
        const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
        query.addEventListener("change", changed, { once: true });
    }
}
