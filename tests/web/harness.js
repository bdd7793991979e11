// What the browser tests share: Chromium, the page served under a sub-path, and the native program.
const assert = require("node:assert/strict");
const { spawn, spawnSync } = require("node:child_process");
const fs = require("node:fs");
const http = require("node:http");
const net = require("node:net");
const os = require("node:os");
const path = require("node:path");
const { chromium } = require("playwright-core");

const TOP = path.resolve(__dirname, "../..");
const SITE = path.join(TOP, "build/web");
const ISYOU = process.env.ISYOU ?? path.join(TOP, "isyou");
const PATIENCE = Number(process.env.PATIENCE ?? 120) * 1000; // only a failure waits this long

const DESKTOP = { viewport: { width: 1280, height: 720 } };
const TOUCH = { hasTouch: true, isMobile: true, deviceScaleFactor: 2.625 };
const PHONE = { ...TOUCH, viewport: { width: 390, height: 740 } };
const PHONE_ON_ITS_SIDE = { ...TOUCH, viewport: { width: 800, height: 360 } };

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** BABA IS YOU and FLAG IS WIN above the given rows; R3 wins the usual ones. */
function level(rows = "b..f...", keys = "name = Three Steps") {
    const legend = "B = text_baba\n= = text_is\nY = text_you\nF = text_flag\n! = text_win";
    return `[level]\n${keys}\n[legend]\n${legend}\nb = baba\nf = flag\n[map]\nB=Y.F=!\n${rows}\n`;
}

function launchBrowser() {
    const folders = process.env.PATH.split(path.delimiter);
    const found = folders.map((folder) => path.join(folder, "chromium")).find(fs.existsSync);
    assert(process.env.CHROMIUM ?? found, "Chromium is missing: run 'make web-test-deps'");
    return chromium.launch({
        executablePath: process.env.CHROMIUM ?? found,
        args: ["--disable-gpu", "--disable-quic"],
        timeout: 3 * PATIENCE,
    });
}

/** Resolves to the server, with the page's address in `url`. */
async function serveSite(base = "/some/sub-path/") {
    const server = http.createServer((request, response) => {
        const name =
            request.url.startsWith(base) && (request.url.slice(base.length) || "index.html");
        if (!fs.readdirSync(SITE).includes(name)) return response.writeHead(404).end();
        const type = name.endsWith(".svg") ? "image/svg+xml" : TYPES[path.extname(name)];
        response.writeHead(200, { "Content-Type": type ?? "application/octet-stream" });
        response.end(fs.readFileSync(path.join(SITE, name)));
    });
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    return Object.assign(server, { url: `http://127.0.0.1:${server.address().port}${base}` });
}

/** Retries until `check` stops throwing. */
async function eventually(check) {
    for (const deadline = Date.now() + PATIENCE; ;) {
        try {
            return await check();
        } catch (error) {
            if (Date.now() > deadline) throw error;
            await new Promise((resolve) => setTimeout(resolve, 50));
        }
    }
}

async function freePort() {
    const server = net.createServer();
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    const { port } = server.address();
    await new Promise((resolve) => server.close(resolve));
    return port;
}

/** One tab, as a player uses it. */
class Tab {
    constructor(page) {
        this.page = page;
    }

    text() {
        return this.page.evaluate(() => globalThis.isyou?.screen.text ?? "");
    }

    /** Waits for the game's screen, or else an element, to match. */
    see(pattern, selector) {
        const read = () => (selector ? this.page.locator(selector).innerText() : this.text());
        return eventually(async () => assert.match(await read(), pattern));
    }

    async press(...keys) {
        for (const key of keys) await this.page.keyboard.press(key);
    }

    /** Presses the keys for a solo move string. */
    async play(moves) {
        const keys = { U: "ArrowUp", D: "ArrowDown", L: "ArrowLeft", R: "ArrowRight", W: "Space" };
        for (const [, letter, count] of moves.matchAll(/([UDLRW])(\d*)/g))
            await this.press(...Array(Number(count || 1)).fill(keys[letter]));
    }

    button(name) {
        return this.page.getByRole("button", { name }).filter({ visible: true }).last();
    }

    async fromMenu(name) {
        await this.button("More").click();
        await this.button(name).click();
    }

    /** The middle of the first place where the screen shows the text, in CSS pixels. */
    async place(text) {
        const rows = (await this.text()).split("\n").slice(0, -1);
        const y = rows.findIndex((row) => row.includes(text));
        assert(y >= 0, `no '${text}' in\n${rows.join("\n")}`);
        const x = [...rows[y].split(text)[0]].length + text.length / 2;
        const box = await this.page.locator("#screen").boundingBox();
        return [
            box.x + (x / [...rows[y]].length) * box.width,
            box.y + ((y + 0.5) / rows.length) * box.height,
        ];
    }

    async swipe(letter) {
        const [dx, dy] = { R: [1, 0], L: [-1, 0], U: [0, -1], D: [0, 1] }[letter];
        this.devtools ??= await this.page.context().newCDPSession(this.page);
        const start = Date.now() / 1000;
        const touch = (type, step) =>
            this.devtools.send("Input.dispatchTouchEvent", {
                type,
                timestamp: start + 0.02 * step,
                touchPoints: step > 3 ? [] : [{ x: 150 + 30 * step * dx, y: 150 + 30 * step * dy }],
            });
        // All at once, or on a slow machine the finger would rest long enough to be a long press.
        const types = ["touchStart", "touchMove", "touchMove", "touchMove", "touchEnd"];
        await Promise.all(types.map(touch));
    }
}

/** Registers the hooks of a test file, and returns `begin`, which each test calls first. */
function suite() {
    const { before, after } = require("node:test");
    let browser, server;
    before(async () => ([browser, server] = await Promise.all([launchBrowser(), serveSite()])));
    after(() => Promise.all([browser?.close(), server?.close()]));

    return async function begin(test, device = DESKTOP) {
        const context = await browser.newContext(device);
        const folder = fs.mkdtempSync(path.join(os.tmpdir(), "isyou-"));
        const options = {
            cwd: folder,
            env: { PATH: process.env.PATH, HOME: folder, XDG_RUNTIME_DIR: folder, LANG: "C.UTF-8" },
        };
        const [faults, children] = [[], []];
        context.setDefaultTimeout(PATIENCE);
        context.on("weberror", (error) => faults.push(error.error().stack));
        test.after(async () => {
            await context.close();
            children.forEach((child) => child.kill());
            fs.rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
            assert.deepEqual(faults, []);
        });
        return {
            context,
            folder,
            url: server.url,
            /** Any request outside the page's own folder, or that fails, fails the test. */
            async open(fragment = "", url = server.url) {
                const page = await context.newPage();
                page.on("request", (request) => {
                    if (
                        !request
                            .url()
                            .replace(/^blob:.*/, url)
                            .startsWith(url)
                    )
                        faults.push(`asked for ${request.url()}`);
                });
                page.on("console", (message) => {
                    if (/Content Security|404/.test(message.text())) faults.push(message.text());
                });
                await page.goto(url + fragment);
                return new Tab(page);
            },
            write(name, contents) {
                fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
                fs.writeFileSync(path.join(folder, name), contents);
                return path.join(folder, name);
            },
            native: (...words) =>
                spawnSync(ISYOU, words, { ...options, encoding: "utf8", maxBuffer: 1 << 28 }),
            start(program, ...words) {
                const child = Object.assign(spawn(program, words, options), { output: "" });
                for (const stream of [child.stdout, child.stderr])
                    stream.on("data", (data) => (child.output += data));
                child.see = (pattern) => eventually(() => assert.match(child.output, pattern));
                children.push(child);
                return child;
            },
        };
    };
}

/** A world's folder in the original editor's format, with one level that R2 wins. */
function writeOriginalWorld(folder) {
    const script = `import sys, import_test as t
sys.stdout.buffer.write(t.binary(t.layer(t.WINNABLE)))`;
    const { stdout } = spawnSync("python3", ["-Bc", script], { cwd: path.join(TOP, "tests/cli") });
    fs.mkdirSync(folder);
    fs.writeFileSync(path.join(folder, "1level.l"), stdout);
    fs.writeFileSync(path.join(folder, "1level.ld"), "[general]\nname=from afar\n");
    fs.writeFileSync(path.join(folder, "world_data.txt"), "[general]\nname=far world\n");
    return folder;
}

/** Every file under a folder, by its path from there. */
function filesIn(folder) {
    const names = fs.readdirSync(folder, { recursive: true }).sort();
    return names.filter((name) => fs.statSync(path.join(folder, name)).isFile());
}

module.exports = {
    DESKTOP,
    ISYOU,
    PHONE,
    PHONE_ON_ITS_SIDE,
    SITE,
    TOP,
    Tab,
    eventually,
    filesIn,
    freePort,
    launchBrowser,
    level,
    serveSite,
    suite,
    writeOriginalWorld,
};
