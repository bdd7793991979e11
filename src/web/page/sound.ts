// Small sounds, each a few notes on an oscillator.

interface Tune {
    wave: OscillatorType;
    notes: number[]; // in hertz
    seconds: number; // for each note
    volume: number;
    slide?: number; // what a note's pitch is multiplied by as it fades
}

/** By the names in web/term.c. */
const TUNES: Record<string, Tune> = {
    step: { wave: "triangle", notes: [196], seconds: 0.04, volume: 0.07, slide: 0.8 },
    push: { wave: "triangle", notes: [131], seconds: 0.08, volume: 0.14, slide: 0.7 },
    blocked: { wave: "sine", notes: [98], seconds: 0.06, volume: 0.12 },
    undo: { wave: "sine", notes: [294], seconds: 0.06, volume: 0.06, slide: 1.5 },
    transformed: { wave: "sine", notes: [392, 587, 494], seconds: 0.06, volume: 0.09 },
    broken: { wave: "triangle", notes: [494, 330], seconds: 0.09, volume: 0.1 },
    made: { wave: "triangle", notes: [440, 659], seconds: 0.09, volume: 0.1 },
    destroyed: { wave: "sawtooth", notes: [165], seconds: 0.18, volume: 0.06, slide: 0.3 },
    win: { wave: "triangle", notes: [392, 523, 659, 587, 784], seconds: 0.12, volume: 0.12 },
};

/** MIDI's note 69 is the A of 440 Hz. */
function tuneOfNote(note: number): Tune {
    return {
        wave: "triangle",
        notes: [440 * 2 ** ((note - 69) / 12)],
        seconds: 0.25,
        volume: 0.12,
    };
}

let audio: AudioContext | undefined;

// Safari lets sound start only within a gesture.
for (const gesture of ["pointerup", "keydown"])
    addEventListener(gesture, () => {
        if (audio?.state === "suspended") void audio.resume();
    });

function play({ wave, notes, seconds, volume, slide = 1 }: Tune): void {
    const context = (audio ??= new AudioContext());
    notes.forEach((frequency, index) => {
        const start = context.currentTime + index * seconds;
        const end = start + 1.6 * seconds;
        const oscillator = new OscillatorNode(context, { type: wave });
        const envelope = new GainNode(context, { gain: 0 });
        oscillator.frequency.setValueAtTime(frequency, start);
        oscillator.frequency.exponentialRampToValueAtTime(frequency * slide, end);
        envelope.gain.setValueAtTime(0, start);
        envelope.gain.linearRampToValueAtTime(volume, start + 0.005);
        envelope.gain.exponentialRampToValueAtTime(0.001, end);
        oscillator.connect(envelope).connect(context.destination);
        oscillator.start(start);
        oscillator.stop(end);
    });
}

/** It sounds after the frame, since opening the audio device can take longer than one. Before
 * the first key or tap a browser would hold sounds back, and then play them all at once. */
export function playSound(sound: string | number): void {
    if ("userActivation" in navigator && !navigator.userActivation.hasBeenActive) return;
    const tune = typeof sound === "string" ? TUNES[sound] : tuneOfNote(sound);
    requestAnimationFrame(() => setTimeout(() => play(tune)));
}
