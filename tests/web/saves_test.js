// Saves in the browser's storage.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { TOP, eventually, level, suite } = require("./harness");

const begin = suite();
const FIRST = "#play=classic/garden/follow-the-arrows";

async function playTwoMoves(site) {
    const tab = await site.open(FIRST);
    await tab.see(/move 0/);
    await tab.play("U2");
    await tab.see(/move 2/);
    return tab;
}

async function download(tab) {
    const started = tab.page.waitForEvent("download");
    await tab.fromMenu("Download saves");
    return fs.readFileSync(await (await started).path());
}

async function restore(tab, buffer) {
    await tab.page.setInputFiles("#backup", { name: "a.json", mimeType: "text/plain", buffer });
}

test("a reload resumes, with its history", async (t) => {
    const site = await begin(t);
    const tab = await playTwoMoves(site);
    await tab.page.reload();
    await tab.see(/move 2[^]*Resumed/);
    await tab.press("z");
    await tab.see(/move 1/);
    await tab.page.close();
    await (await site.open()).see(/Continue/);
});

test("two tabs lose nothing of each other's", async (t) => {
    const site = await begin(t);
    const code = site.native("share", site.write("a.ini", level("b..f...\n......."))).stdout.trim();
    const first = await site.open(`#${code}`);
    await first.see(/move 0/);
    await first.play("R");
    await first.see(/move 1/);
    const second = await site.open(`#${code}`);
    await second.see(/move 1/);
    await second.play("DR2U");
    await second.see(/Won with RDR2U/);
    await first.play("R2");
    await first.see(/Won with R3/);
    for (const tab of [first, second])
        await eventually(async () => {
            const wins = await tab.page.evaluate(
                (words) => isyou.capture({ words }),
                ["wins", "--all", code],
            );
            assert.equal(wins.output, "R3\nRDR2U\n");
        });
});

test("saves are downloaded, and restored in another browser", async (t) => {
    const backup = await download(await playTwoMoves(await begin(t)));
    const tab = await (await begin(t)).open();
    await tab.see(/Glossary/);
    await restore(tab, backup);
    await tab.see(/Saves restored/, "#message");
    await tab.page.goto(tab.page.url() + FIRST);
    await tab.page.reload();
    await tab.see(/move 2/);
});

test("a backup of format 1 is restored, and no level is written over", async (t) => {
    const tab = await (await begin(t)).open();
    const backup = fs.readFileSync(`${TOP}/tests/compat/web-backup-1.json`, "latin1");
    await restore(tab, Buffer.from(backup, "latin1"));
    await tab.see(/Continue/);
    await restore(tab, Buffer.from(backup.replace("Three Steps", "Another"), "latin1"));
    await tab.see(/1 file was added/, "#message");
    await tab.button("Close").click();
    await tab.fromMenu("Make a level");
    await tab.see(/mine-2\.ini[^]*mine\.ini/, "#own-levels");
});

test("what is not a backup is refused", async (t) => {
    const tab = await (await begin(t)).open();
    for (const [text, reason] of [
        ['{"isyou_backup": 1, "fil', /damaged/],
        ['{"isyou_backup": 2}', /has format 2/],
        ['{"isyou_backup": 1, "files": {"../a": {"time": 1, "data": ""}}}', /damaged/],
    ]) {
        await restore(tab, Buffer.from(text));
        await tab.see(reason, "#message");
    }
    assert.equal(await tab.page.evaluate(() => localStorage.length), 0);
});

test("when storage is refused, the page says so and plays on", async (t) => {
    const site = await begin(t);
    await site.context.addInitScript(() =>
        Object.defineProperty(globalThis, "localStorage", {
            get() {
                throw new DOMException("denied", "SecurityError");
            },
        }),
    );
    const tab = await playTwoMoves(site);
    await tab.see(/refuses storage/, "#storage");
    await tab.button("Play together").waitFor();
    await tab.fromMenu(/^Play$/);
    await tab.see(/Continue/);
    assert.match(String(await download(tab)), /attempt-/);
});

test("when storage is full, the page says so, and catches up once it is not", async (t) => {
    const tab = await playTwoMoves(await begin(t));
    await tab.page.evaluate(() => {
        let filler = "";
        for (let size = 1 << 23; size; size >>= 1)
            try {
                localStorage.setItem("filler", filler + "x".repeat(size));
                filler += "x".repeat(size);
            } catch {
                // Try half as much.
            }
    });
    await tab.play("R");
    await tab.see(/storage is full/, "#storage");
    await tab.see(/move 3/);
    await tab.page.evaluate(() => localStorage.removeItem("filler"));
    await tab.play("R");
    await tab.page.locator("#storage").waitFor({ state: "hidden" });
    await tab.page.reload();
    await tab.see(/move 4/);
});
