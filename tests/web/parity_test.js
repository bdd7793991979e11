// The page's program against the native one: the same commands must print the same.
// That also holds the stand-ins for inih, zlib and Jansson to the real libraries.
const assert = require("node:assert/strict");
const { createHash } = require("node:crypto");
const fs = require("node:fs");
const { test } = require("node:test");
const { gzipSync } = require("node:zlib");
const { SITE, TOP, filesIn, level, suite, writeOriginalWorld } = require("./harness");

const begin = suite();

/** The page is given the files in the test's folder, at the same paths. */
async function runInPage(site, tab, words) {
    const files = filesIn(site.folder)
        .map((name) => `${site.folder}/${name}`)
        .map((path) => [path, [...fs.readFileSync(path)]]);
    return tab.page.evaluate(
        ([words, files]) => {
            const bytes = files.map(([path, list]) => [path, Uint8Array.from(list)]);
            return isyou.capture({ words, files: new Map(bytes) });
        },
        [words, files],
    );
}

async function assertSame(site, tab, ...words) {
    const { status, stdout, stderr } = site.native(...words);
    const expected = { status, output: stdout, errors: stderr.replace(/\n$/, "") };
    assert.deepEqual(await runInPage(site, tab, words), expected);
    return expected;
}

test("every shipped solution ends on the same hash", async (t) => {
    const site = await begin(t);
    const tab = await site.open();
    const finalHash = (json) => createHash("sha256").update(json).digest("hex");
    let count = 0;
    for (const name of filesIn(`${TOP}/levels`)) {
        const text = fs.readFileSync(`${TOP}/levels/${name}`, "utf8");
        const moves = /^solution *=(.*(?:\n[ \t]+\S.*)*)/m.exec(text)?.[1];
        if (!moves) continue;
        const words = ["replay", "--json", name, moves.replace(/\s;.*/g, "")];
        const native = site.native(...words);
        const page = await tab.page.evaluate(async (words) => {
            const { status, output } = await isyou.capture({ words });
            return [status, output.trimEnd().split("\n").pop()];
        }, words);
        const last = native.stdout.trimEnd().split("\n").pop();
        assert.deepEqual([page[0], finalHash(page[1])], [native.status, finalHash(last)], name);
        if (native.status === 0) count++;
    }
    assert(count >= 182, `only ${count} solutions won`);
});

test("the solver finds the same answer for the same work", async (t) => {
    const site = await begin(t);
    const words = ["solve", "--shortest", "classic/garden/follow-the-arrows"];
    const page = await runInPage(site, await site.open(), words);
    assert.deepEqual([page.status, page.output], [0, site.native(...words).stdout]);
});

test("INI files read alike", async (t) => {
    const site = await begin(t);
    const keys = [
        "name: colon = equals",
        "name = a ; comment",
        "name ; comment = no key",
        "name;x = y",
        "= no key",
        ": none",
        "no separator",
        "#name = x",
        ";name = x",
        "[name = x",
        "\tNa me\t=\tx",
        `name = ${"long ".repeat(90)}`,
        `${"k".repeat(196)}= x`,
        `${"k".repeat(197)}= x`,
        "name =",
        "name = a\n  continued\n  hint = b",
        "é = ü",
        "name\t; c = x",
        "\ufeffname = x",
    ];
    keys.forEach((line, i) => site.write(`${i}.ini`, level(undefined, line)));
    for (const name of filesIn(`${TOP}/tests/fuzz/seeds/level`))
        site.write(`${name}.ini`, fs.readFileSync(`${TOP}/tests/fuzz/seeds/level/${name}`));
    const { errors } = await assertSame(site, await site.open(), "check", site.folder);
    assert.match(errors, /cannot read 'no separator'/);
});

test("compressed data reads and writes alike", async (t) => {
    const site = await begin(t);
    const tab = await site.open();
    const { output } = await assertSame(site, tab, "share", "--solution", "us/after-you");
    const code = output.trim();
    for (const each of [code, code.slice(0, 90), code + "AAAA", code.replace(/(.{60})./, "$1_")])
        await assertSame(site, tab, "import", each);

    const file = `${writeOriginalWorld(`${site.folder}/world`)}/1level.l`;
    assert.equal((await assertSame(site, tab, "import", file)).status, 0);
    const bytes = fs.readFileSync(file);
    bytes[bytes.indexOf("MAIN") + 12] ^= 0xff;
    fs.writeFileSync(file, bytes);
    assert.match((await assertSame(site, tab, "import", file)).errors, /damaged/);
});

test("a level exported by the page has the same bytes", async (t) => {
    const site = await begin(t);
    const tab = await site.open();
    const source = site.write("a.ini", level());
    const exported = await tab.page.evaluate(async (text) => {
        const files = new Map([["/a.ini", new TextEncoder().encode(text)]]);
        await isyou.capture({ words: ["export", "/a.ini", "a.l"], files });
        return isyou.home.files.get("levels/a.l").data;
    }, level());
    site.native("export", source, "a.l");
    assert.equal(exported, fs.readFileSync(`${site.folder}/a.l`, "latin1"));
});

test("JSON reads alike", async (t) => {
    const site = await begin(t);
    const tab = await site.open();
    const ascii = "_____\n_B12_\n_F13_\n_b.f_\n_____";
    const levels = [7, "seven", "seven", "constructor", -1, 1.5, null].map((id) => ({
        id,
        ascii,
        name: "é",
        author: 3,
        solution: "rr",
    }));
    const set = site.write("set.json", "\ufeff" + JSON.stringify({ levels: [...levels, [], 4] }));
    assert.match((await assertSame(site, tab, "check", set)).output, /seven-3: ok/);
    await assertSame(site, tab, "import", `${set}/7`);
    await assertSame(site, tab, "check", site.write("set.json", '{"levels": {}}'));
    const broken = await runInPage(site, tab, ["check", site.write("set.json", "{")]);
    assert.match(broken.errors, /not valid JSON/);
});

test("the whole site is at most 600 KiB gzipped", () => {
    const sizes = filesIn(SITE).map((name) => gzipSync(fs.readFileSync(`${SITE}/${name}`)).length);
    assert(sizes.reduce((sum, size) => sum + size) <= 600 << 10, String(sizes));
});
