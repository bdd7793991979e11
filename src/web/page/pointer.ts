// The mouse, and fingers: a swipe is an arrow key, a tap a click, and a long press a right click.
import type { Input } from "./program";
import type { Screen } from "./screen";

const [LEFT_BUTTON, RIGHT_BUTTON] = [1, 3];

// In CSS pixels. One flick is one step; a slow, long drag walks on.
const FIRST_STEP = 24;
const NEXT_STEP = 48;
const WHEEL_NOTCH = 40;

const NEXT_STEP_MS = 220;
const LONG_PRESS_MS = 500;

interface Touch {
    id: number;
    x: number; // where it began, or last stepped
    y: number;
    acted?: number; // when it last did something, so that it is no longer a tap
    timer: number;
}

export class Pointer {
    private touch?: Touch;
    private held = 0; // the mouse button that is down
    private lastCell = "";
    private wheel = 0;

    constructor(
        area: HTMLElement,
        private readonly screen: Screen,
        private readonly send: (input: Input) => void,
    ) {
        area.addEventListener("pointerdown", (event) => {
            area.setPointerCapture(event.pointerId);
            if (event.pointerType === "touch") this.beginTouch(event);
            else this.mouse("press", event, (this.held = event.button + 1));
        });
        area.addEventListener("pointermove", (event) => {
            if (this.touch?.id === event.pointerId) this.moveTouch(this.touch, event);
            else if (this.held) this.mouse("drag", event, this.held);
        });
        area.addEventListener("pointerup", (event) => this.lift(event));
        area.addEventListener("pointercancel", (event) => this.lift(event));
        area.addEventListener("contextmenu", (event) => event.preventDefault());
        area.addEventListener("wheel", (event) => this.turnWheel(event), { passive: true });
    }

    private mouse(type: Input["type"], event: MouseEvent, value: number): void {
        const { x, y } = this.screen.cellAt(event);
        if (type !== "drag" || `${x},${y}` !== this.lastCell) this.send({ type, x, y, value });
        this.lastCell = `${x},${y}`;
    }

    private click(event: MouseEvent, button: number): void {
        this.mouse("press", event, button);
        this.mouse("release", event, button);
    }

    private beginTouch(event: PointerEvent): void {
        if (this.touch) return;
        const timer = setTimeout(() => {
            touch.acted = event.timeStamp;
            this.click(event, RIGHT_BUTTON);
        }, LONG_PRESS_MS);
        const touch: Touch = { id: event.pointerId, x: event.clientX, y: event.clientY, timer };
        this.touch = touch;
    }

    private moveTouch(touch: Touch, event: PointerEvent): void {
        const [dx, dy] = [event.clientX - touch.x, event.clientY - touch.y];
        const first = touch.acted === undefined;
        const resting = event.timeStamp - (touch.acted ?? -Infinity) < NEXT_STEP_MS;
        if (!resting && Math.hypot(dx, dy) < (first ? FIRST_STEP : NEXT_STEP)) return;
        Object.assign(touch, { x: event.clientX, y: event.clientY });
        if (resting) return;
        clearTimeout(touch.timer);
        touch.acted = event.timeStamp;
        const [across, down] = [dx > 0 ? "Right" : "Left", dy > 0 ? "Down" : "Up"];
        this.send({ type: "key", key: Math.abs(dx) > Math.abs(dy) ? across : down });
    }

    private lift(event: PointerEvent): void {
        const touch = this.touch;
        if (touch?.id === event.pointerId) {
            clearTimeout(touch.timer);
            this.touch = undefined;
            if (touch.acted === undefined && event.type === "pointerup")
                this.click(event, LEFT_BUTTON);
        } else if (this.held) {
            this.mouse("release", event, this.held);
            this.held = 0;
        }
    }

    private turnWheel(event: WheelEvent): void {
        this.wheel += event.deltaMode ? Math.sign(event.deltaY) * WHEEL_NOTCH : event.deltaY;
        if (event.ctrlKey || Math.abs(this.wheel) < WHEEL_NOTCH) return;
        this.mouse("wheel", event, Math.sign(this.wheel));
        this.wheel = 0;
    }
}
