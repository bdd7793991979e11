// Keyboard events, as the names that key_parse reads.

const NAMED: Record<string, string | undefined> = {
    ArrowRight: "Right",
    ArrowUp: "Up",
    ArrowLeft: "Left",
    ArrowDown: "Down",
    Enter: "Enter",
    Escape: "Esc",
    Tab: "Tab",
    Backspace: "Backspace",
    Delete: "Delete",
    Insert: "Insert",
    Home: "Home",
    End: "End",
    PageUp: "PageUp",
    PageDown: "PageDown",
    F1: "F1",
};

/** What a US keyboard has at each position besides the letters, without and with Shift. */
const US_LAYOUT: Record<string, string | undefined> = {
    Backquote: "`~",
    Minus: "-_",
    Equal: "=+",
    BracketLeft: "[{",
    BracketRight: "]}",
    Backslash: "\\|",
    Semicolon: ";:",
    Quote: "'\"",
    Comma: ",<",
    Period: ".>",
    Slash: "/?",
    Digit1: "1!",
    Digit2: "2@",
    Digit3: "3#",
    Digit4: "4$",
    Digit5: "5%",
    Digit6: "6^",
    Digit7: "7&",
    Digit8: "8*",
    Digit9: "9(",
    Digit0: "0)",
};

/** With Ctrl, these letters are the game's; the rest stay the browser's, as Ctrl-R does. */
const CONTROL_LETTERS = "asu";

/** Letters go by position, so that WASD is one shape on every layout. A sign goes by what is
 * printed on its key, since layouts put signs in too many places for a position to mean one. */
function characterInPlay(event: KeyboardEvent): string {
    const letter = /^Key([A-Z])$/.exec(event.code)?.[1];
    const isSign = /^[ -@[-`{-~]$/.test(event.key);
    const modified = event.shiftKey || event.getModifierState("AltGraph");
    if (isSign && (!letter || modified)) return event.key;
    if (letter) return event.shiftKey ? letter : letter.toLowerCase();
    return US_LAYOUT[event.code]?.[Number(event.shiftKey)] ?? event.key;
}

/** Undefined for a key that is left to the browser. `typing` is whether text is being entered. */
export function keyName(event: KeyboardEvent, typing: boolean): string | undefined {
    const altGraph = event.getModifierState("AltGraph");
    const control = event.ctrlKey && !altGraph;
    if (event.metaKey || event.isComposing || (event.altKey && !altGraph && !typing))
        return undefined;
    const named = NAMED[event.key];
    if (named) return `${control ? "Ctrl-" : ""}${event.shiftKey ? "Shift-" : ""}${named}`;
    const character = typing ? event.key : characterInPlay(event);
    if ([...character].length !== 1) return undefined;
    if (!control) return character;
    return CONTROL_LETTERS.includes(character) ? `Ctrl-${character}` : undefined;
}

/** An on-screen keyboard or an input method sends no keys: it edits a field. This turns each edit
 * of a hidden field into the keys that would make it. */
export function followField(field: HTMLInputElement, press: (key: string) => void): void {
    const PADDING = " ".repeat(8); // something for Backspace to delete
    let before: string[] = [];
    const reset = (): void => {
        field.value = PADDING;
        before = [...PADDING];
    };
    field.addEventListener("focus", reset);
    field.addEventListener("compositionend", reset);
    field.addEventListener("input", (event) => {
        const after = [...field.value];
        let kept = 0;
        while (kept < before.length && before[kept] === after[kept]) kept++;
        const keys = [...before.slice(kept).map(() => "Backspace"), ...after.slice(kept)];
        before = after;
        if (!(event as InputEvent).isComposing) reset();
        keys.forEach(press);
    });
}
