// Levels that come as links and files, and those made in the page.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { level, suite, writeOriginalWorld } = require("./harness");

const begin = suite();

async function drop(tab, ...files) {
    const devtools = await tab.page.context().newCDPSession(tab.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
        await devtools.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
}

test("a link from the shell opens in the page", async (t) => {
    const site = await begin(t);
    const link = site.native("share", "--page", site.url, site.write("a.ini", level())).stdout;
    const tab = await site.open(link.trim().slice(site.url.length));
    await tab.see(/Three Steps/);
    await tab.play("R3");
    await tab.see(/Won with R3/);
    await tab.fromMenu("Edit a copy");
    await tab.see(/Editing/);
});

test("a level made in the page is kept, and its link opens in the shell", async (t) => {
    const site = await begin(t);
    const tab = await site.open();
    await tab.button("Make a level").click();
    await tab.button("Open the editor").click();
    await tab.see(/Editing/);
    for (const sentence of ["baba is you", "flag is win", "*baba . . *flag"])
        await tab.page.keyboard.type(`t${sentence}\n`);
    await tab.press("p");
    await tab.see(/Testing/);
    await tab.play("R3");
    await tab.see(/Recorded/);
    await tab.page.reload();
    await tab.see(/Unsaved work/);
    await tab.press("c", "s");
    await tab.see(/Saved my-level.ini/);
    await tab.press("&", "s");
    await tab.button("Copy").waitFor();
    const link = await tab.page.inputValue("#link-text");
    assert(link.startsWith(`${site.url}#isyou1-`));
    assert.match(site.native("check", link).stdout, /solution wins in 3 moves/);
    await (await site.open("#play=./my-level.ini")).see(/My level.*move 0/);
});

test("a damaged or oversized code is refused, and the game goes on", async (t) => {
    const site = await begin(t);
    const code = site.native("share", site.write("a.ini", level())).stdout.trim();
    const tab = await site.open();
    for (const [fragment, reason] of [
        [code.slice(0, -9), /damaged: its end is missing/],
        ["isyou1-" + "A".repeat(200000), /too long; the limit is 32000/],
        ["isyou7-AAAA", /has format 7/],
        [code.slice(3), /link is damaged/],
    ]) {
        await tab.page.goto(`${site.url}#${fragment}`);
        await tab.see(reason, "#message");
        await tab.see(/Glossary/);
    }
});

test("a level's text is never markup", async (t) => {
    const site = await begin(t);
    const markup = "<img src=x id=injected>";
    const code = site.native("share", site.write("a.ini", level(undefined, `name = ${markup}`)));
    const tab = await site.open(`#${code.stdout.trim()}`);
    await tab.see(new RegExp(markup));
    await tab.fromMenu("Plain mode");
    await tab.see(new RegExp(markup), "role=log");
    await drop(tab, site.write(`${markup}.ini`, `[level]\nrules = ${markup}\n`));
    await tab.see(new RegExp(`rules is '${markup}'`), "#message");
    assert.equal(await tab.page.locator("#injected").count(), 0);
});

test("dropped files and folders are played", async (t) => {
    const site = await begin(t);
    const world = writeOriginalWorld(`${site.folder}/world`);
    const tab = await site.open();
    await tab.see(/Glossary/);
    site.write("pack/pack.ini", "[pack]\nname = Mine\n");
    site.write("pack/a.ini", level(undefined, "name = In a Pack"));
    const utf16 = Buffer.from(`\ufeff${level().replaceAll("\n", "\r\n")}`, "utf16le");
    for (const [files, title, moves] of [
        [[`${world}/1level.ld`, `${world}/1level.l`], /from afar.*move 0/i, "R2"],
        [[site.write("a.ini", utf16)], /Three Steps.*move 0/, "R3"],
        [[world], /from afar.*move 0/i, "R2"],
        [[`${site.folder}/pack`], /In a Pack.*move 0/, "R3"],
    ]) {
        await drop(tab, ...files);
        await tab.see(title);
        await tab.play(moves);
        await tab.see(/Won with/);
    }
    await drop(tab, site.write("cat.png", "?"));
    await tab.see(/no level there/, "#message");
});
