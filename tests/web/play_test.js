// Playing in the page: keys, touch, hints, drawing, sound and plain mode.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { DESKTOP, PHONE, PHONE_ON_ITS_SIDE, TOP, eventually, level, suite } = require("./harness");

const begin = suite();
const FIRST = "classic/garden/follow-the-arrows";
const SOLUTION = /^solution = (.*)/m.exec(fs.readFileSync(`${TOP}/levels/${FIRST}.ini`, "utf8"))[1];

async function openLevel(site, text) {
    const tab = await site.open(
        "#" + site.native("share", site.write("a.ini", text)).stdout.trim(),
    );
    await tab.see(/move 0/);
    return tab;
}

test("a level is won by keyboard, from the title screen", async (t) => {
    const tab = await (await begin(t)).open();
    await tab.see(/Play.*\n[^]*Glossary/);
    await tab.press("Enter");
    await tab.see(/Follow the Arrows.*move 0/);
    await tab.press("ArrowUp");
    await tab.see(/move 1\b/);
    await tab.press("z");
    await tab.see(/move 0/);
    await tab.play(SOLUTION);
    await tab.see(/Won with U2R2/);
});

for (const [name, device] of Object.entries({ upright: PHONE, "on its side": PHONE_ON_ITS_SIDE }))
    test(`a level is won by touch, on a phone ${name}`, async (t) => {
        const tab = await (await begin(t, device)).open();
        await tab.see(/Glossary/);
        await tab.page.touchscreen.tap(...(await tab.place("Play")));
        await tab.see(/move 0/);
        for (const label of ["Undo", "Wait", "Hint", "Menu"]) {
            const { x, y, width, height } = await tab.button(label).boundingBox();
            assert(Math.min(width, height) >= 44, `${label} is too small for a thumb`);
            assert(x + width <= device.viewport.width && y + height <= device.viewport.height);
        }
        await tab.swipe("U");
        await tab.see(/move 1\b/);
        await tab.button("Undo").tap();
        await tab.see(/move 0/);
        await tab.button("Hint").tap();
        await tab.see(/Hint: /);
        for (const [, letter, count] of SOLUTION.matchAll(/(\D)(\d*)/g))
            for (let i = 0; i < Number(count || 1); i++) await tab.swipe(letter);
        await tab.see(/Won with/);
        await tab.button("Menu").tap();
        await tab.see(/Settings/);
    });

test("a tap walks, and turning the phone lays the board out again", async (t) => {
    const site = await begin(t, PHONE);
    const tab = await openLevel(site, level());
    await tab.page.setViewportSize(PHONE_ON_ITS_SIDE.viewport);
    await eventually(async () => assert((await tab.text()).indexOf("\n") > 90));
    await tab.page.setViewportSize(PHONE.viewport);
    await eventually(async () => assert((await tab.text()).indexOf("\n") < 85));

    const field = await openLevel(site, level(".......\n".repeat(8) + "b.....f"));
    await field.page.locator("#screen").tap();
    await field.see(/move [4-9]/);
});

test("a map is walked by touch, and keeps its progress", async (t) => {
    const site = await begin(t, PHONE);
    const legend = "[legend]\n1 = level:link(a):open, cursor\n2 = level:link(b)\n- = line:path";
    site.write("p/pack.ini", "[pack]\nname = Isle\nstart = map\nlevel = a\nlevel = b\n");
    site.write("p/map.ini", `[level]\nname = Small Isle\n${legend}\n[map]\n1-2\n`);
    site.write("p/a.ini", level("bf.....", "name = Near"));
    site.write("p/b.ini", level("bf.....", "name = Far"));
    const tab = await site.open();
    const enter = (name) =>
        eventually(async () => {
            if (/Small Isle/.test((await tab.text()).split("\n")[0]))
                await tab.button("Enter").tap();
            assert.match(await tab.text(), new RegExp(`${name}.*move 0`));
        });
    await tab.page.setInputFiles("#folder", `${site.folder}/p`);
    await enter("Near");
    await tab.swipe("R");
    await tab.see(/Won with R/);
    await tab.page.reload();
    await tab.page.setInputFiles("#folder", `${site.folder}/p`);
    await tab.see(/Small Isle/);
    for (const letter of "RR") await tab.swipe(letter);
    await enter("Far");
});

test("keys go by position, and text by the layout", async (t) => {
    const tab = await openLevel(await begin(t), level(".......\nb.....f"));
    const press = (key, code, shiftKey) =>
        tab.page.dispatchEvent("body", "keydown", { key, code, shiftKey });
    await press("в", "KeyD"); // Russian
    await press("e", "KeyD"); // Dvorak
    await press("z", "KeyW"); // AZERTY, where z would be undo
    await tab.see(/move 3/);
    await press("w", "KeyZ");
    await tab.see(/move 2/);
    await press("?", "KeyM", true);
    await tab.see(/this help/);
    await tab.press("Escape", "g");
    await eventually(async () => assert(await tab.page.evaluate(() => isyou.screen.typing)));
    await press("q", "KeyA");
    await tab.page.keyboard.insertText("é漢x\u0301"); // as an input method does
    await tab.see(/qé漢x\u0301/);
});

test("the page answers while a hint is being sought", async (t) => {
    // The flag cannot be reached, and there are too many ways to push the words to prove it.
    const room = [
        "b......",
        ".B.F.Y.",
        "..Y.F..",
        ".=.B.Y.",
        ".......",
        ...Array(6).fill("......."),
    ];
    const rows = ["W=S...f", "#######", ...room].join("\n");
    const legend = "W = text_wall\nS = text_stop\n# = wall\n[map]";
    const site = await begin(t);
    const tab = await openLevel(site, level(rows).replace("[map]", legend));
    const framesWhileThinking = await tab.page.evaluate(async () => {
        let frames = 0;
        isyou.press("n");
        while (frames < 3) {
            await new Promise(requestAnimationFrame);
            if (!/thinking/i.test(isyou.screen.text)) break;
            frames++;
        }
        return frames;
    });
    assert.equal(framesWhileThinking, 3);
    await tab.press("ArrowDown");
    await tab.see(/move 1\b/);

    const easy = await openLevel(site, level());
    await easy.press("n");
    await easy.see(/Hint: /);
});

test("a theme is kept, and the page takes its colours", async (t) => {
    const tab = await (await begin(t)).open();
    await tab.see(/Settings/);
    await tab.page.mouse.click(...(await tab.place("Settings")));
    await tab.see(/Theme +dark/);
    await tab.press("Enter");
    await tab.page.waitForSelector("html.light", { state: "attached" });
    await tab.page.reload();
    await tab.page.waitForSelector("html.light", { state: "attached" });
});

for (const deviceScaleFactor of [1, 1.25, 1.5, 2.625])
    test(`blocks are seamless at a pixel ratio of ${deviceScaleFactor}`, async (t) => {
        const tab = await (await begin(t, { ...DESKTOP, deviceScaleFactor })).open();
        await tab.see(/Glossary/);
        const { colours, pixelsToOne } = await tab.page.evaluate(() => {
            const { canvas, columns: width, rows: height } = isyou.screen;
            const [white, black] = [0x1ffffff, 0x1000000];
            const glyphs = new Uint32Array(4 * width * height).map(
                (_, i) => [[..."█▀▄▌▐▚▟┼━"][(i >> 2) % 9].charCodeAt(0), white, black, 0][i % 4],
            );
            isyou.screen.show({ glyphs, clusters: [], width, height, caret: { x: -1, y: 0 } });
            const { data } = canvas
                .getContext("2d")
                .getImageData(0, 0, canvas.width, canvas.height);
            const shown = canvas.getBoundingClientRect().width * devicePixelRatio;
            return {
                colours: [...new Set(data)],
                pixelsToOne: Math.abs(shown - canvas.width) < 0.1,
            };
        });
        assert.deepEqual([colours.sort(), pixelsToOne], [[0, 255], true]);
    });

test("drawing only what changed gives the same picture as drawing it all", async (t) => {
    const tab = await (await begin(t)).open(`#play=${FIRST}`);
    await tab.see(/move 0/);
    await tab.play("U2R2D2");
    await tab.press("?", "Escape", "i", "ArrowLeft");
    await tab.see(/Column/);
    const [piecemeal, whole] = await tab.page.evaluate(() => {
        const before = isyou.screen.canvas.toDataURL();
        isyou.screen.repaint();
        isyou.screen.show(isyou.screen.shown);
        return [before, isyou.screen.canvas.toDataURL()];
    });
    assert(piecemeal === whole);
});

test("moves make sounds until they are muted", async (t) => {
    const site = await begin(t);
    await site.context.addInitScript(() => {
        globalThis.notes = 0;
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (when) {
            globalThis.notes++;
            start.call(this, when);
        };
    });
    const tab = await openLevel(site, level());
    const notes = () =>
        tab.page.evaluate(async () => {
            await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
            return globalThis.notes;
        });
    await tab.play("R");
    await eventually(async () => assert.equal(await notes(), 1));
    await tab.button("Sound").click();
    await tab.page.reload();
    await tab.see(/move 1/);
    await tab.play("R");
    await tab.see(/move 2/);
    assert.equal(await notes(), 0);
    await tab.button("Sound").click();
    await tab.play("R");
    await eventually(async () => assert.equal(await notes(), 5));
});

test("PLAY sounds its note each turn", async (t) => {
    const site = await begin(t);
    await site.context.addInitScript(() => {
        globalThis.values = [];
        const set = AudioParam.prototype.setValueAtTime;
        AudioParam.prototype.setValueAtTime = function (value, when) {
            globalThis.values.push(value);
            set.call(this, value, when);
        };
    });
    const legend = "P = text_play\nA = text_a\n5 = text_5\n[map]";
    const tab = await openLevel(site, level("BPA5...\nb.....f").replace("[map]", legend));
    await tab.play("W2");
    const pitches = () => tab.page.evaluate(() => globalThis.values.filter((hertz) => hertz > 500));
    await eventually(async () => assert.deepEqual(await pitches(), [880, 880]));
});

test("plain mode is a live log and a field, and is remembered", async (t) => {
    const tab = await (await begin(t)).open(`#play=${FIRST}`);
    await tab.see(/move 0/);
    await tab.page.getByRole("button").first().press("Enter");
    await tab.see(/BABA IS YOU/, "role=log");
    await tab.page.reload();
    await tab.see(/BABA IS YOU/, "role=log");
    for (const [line, answer] of [
        ["hint", /Hint: /],
        ["hint", /Hint: make/],
        [SOLUTION, /Won/],
    ]) {
        await tab.page.keyboard.type(`${line}\n`);
        await tab.see(answer, "role=log");
    }
});
