// Block and line characters as rectangles on whole device pixels. A font's own leave seams.

export interface Box {
    x: number;
    y: number;
    w: number;
    h: number;
}

type Context = CanvasRenderingContext2D;

/** Each is indexed by its lit parts, as bits in reading order. */
const QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
const FIRST_SEXTANT = 0x1fb00;
const SEXTANTS = [...Array(63).keys()].filter((bits) => bits % 21 !== 0);

const SHADES = "░▒▓";
const LOWER_EIGHTHS = "▁▂▃▄▅▆▇";
const LEFT_EIGHTHS = "▏▎▍▌▋▊▉";

/** Light, rounded, heavy and double lines, indexed by their arms: right 1, up 2, left 4, down 8. */
const LINES = [" ╶╵└╴─┘┴╷┌│├┐┬┤┼", "   ╰  ╯  ╭  ╮   ", " ╺╹┗╸━┛┻╻┏┃┣┓┳┫╋", "   ╚ ═╝╩ ╔║╠╗╦╣╬"];
const HEAVY = 2;
const DOUBLE = 3;

/** Fills the part of the cell between two fractions each way. Neighbours round alike. */
function fillPart(context: Context, cell: Box, x0: number, y0: number, x1: number, y1: number) {
    const [left, top] = [Math.round(cell.w * x0), Math.round(cell.h * y0)];
    const [right, bottom] = [Math.round(cell.w * x1), Math.round(cell.h * y1)];
    context.fillRect(cell.x + left, cell.y + top, right - left, bottom - top);
}

function fillMosaic(context: Context, cell: Box, rows: number, bits: number): void {
    for (let row = 0; row < rows; row++, bits >>= 2) {
        const [left, right] = [bits & 1 ? 0 : 0.5, bits & 2 ? 1 : 0.5];
        if (bits & 3) fillPart(context, cell, left, row / rows, right, (row + 1) / rows);
    }
}

function fillArms(context: Context, cell: Box, arms: number, thickness: number): void {
    const [dx, dy] = [(cell.w - thickness) >> 1, (cell.h - thickness) >> 1];
    if (arms & 1) context.fillRect(cell.x + dx, cell.y + dy, cell.w - dx, thickness);
    if (arms & 2) context.fillRect(cell.x + dx, cell.y, thickness, dy + thickness);
    if (arms & 4) context.fillRect(cell.x, cell.y + dy, dx + thickness, thickness);
    if (arms & 8) context.fillRect(cell.x + dx, cell.y + dy, thickness, cell.h - dy);
}

function lineShape(weight: number, arms: number): Shape {
    return (context, cell, background) => {
        const thin = Math.max(1, Math.round(cell.w / 8));
        fillArms(context, cell, arms, thin * (weight < HEAVY ? 1 : weight));
        if (weight !== DOUBLE) return;
        const foreground = context.fillStyle;
        context.fillStyle = background;
        fillArms(context, cell, arms, thin);
        context.fillStyle = foreground;
    };
}

/** Draws in the context's fill colour, on a cell that already has its background. */
export type Shape = (context: Context, cell: Box, background: string) => void;

function allShapes(): Map<number, Shape> {
    const shapes = new Map<number, Shape>();
    const add = (characters: string, shape: (index: number) => Shape): void =>
        [...characters].forEach((each, index) => shapes.set(each.charCodeAt(0), shape(index)));
    add(LOWER_EIGHTHS, (i) => (context, cell) => fillPart(context, cell, 0, (7 - i) / 8, 1, 1));
    add(LEFT_EIGHTHS, (i) => (context, cell) => fillPart(context, cell, 0, 0, (i + 1) / 8, 1));
    add(QUADRANTS, (bits) => (context, cell) => fillMosaic(context, cell, 2, bits));
    add(SHADES, (i) => (context, cell) => {
        context.globalAlpha = (i + 1) / 4;
        fillPart(context, cell, 0, 0, 1, 1);
        context.globalAlpha = 1;
    });
    LINES.forEach((characters, weight) => add(characters, (arms) => lineShape(weight, arms)));
    SEXTANTS.forEach((bits, i) =>
        shapes.set(FIRST_SEXTANT + i, (context, cell) => fillMosaic(context, cell, 3, bits)),
    );
    shapes.set(" ".charCodeAt(0), () => undefined);
    return shapes;
}

/** By code point. */
export const SHAPES = allShapes();
