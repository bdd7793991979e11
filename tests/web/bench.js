// Prints the page's size, its time to a first frame, and its time from a key to a frame.
const fs = require("node:fs");
const { gzipSync } = require("node:zlib");
const { DESKTOP, PHONE, SITE, Tab, filesIn, launchBrowser, serveSite } = require("./harness");

const LOADS = 7;
const KEYS = 100;
const LEVEL = "redux/reef/mutual-admiration";

function summary(times) {
    const sorted = times.toSorted((a, b) => a - b);
    const at = (share) => sorted[Math.floor(share * (sorted.length - 1))].toFixed(1);
    return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms`;
}

function printSize() {
    const sizes = filesIn(SITE).map((name) => [
        name,
        gzipSync(fs.readFileSync(`${SITE}/${name}`)).length / 1024,
    ]);
    const total = sizes.reduce((sum, [, size]) => sum + size, 0);
    const large = sizes.filter(([, size]) => size > 5);
    const parts = large.map(([name, size]) => `${name} ${size.toFixed(0)}`).join(", ");
    console.log(`Size, gzipped: ${total.toFixed(0)} KiB (${parts})`);
}

/** From the start of navigation, with an empty cache, until the title screen has been drawn. */
async function timeFirstFrame(context, url) {
    const page = await context.newPage();
    const devtools = await context.newCDPSession(page);
    await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
    await page.goto(url);
    const mark = () => performance.getEntriesByName("first-frame")[0]?.startTime;
    const wall = await (await page.waitForFunction(mark)).jsonValue();
    const { metrics } = await devtools.send("Performance.getMetrics");
    return { wall, processor: 1000 * metrics.find(({ name }) => name === "ProcessTime").value };
}

/** From the key's event until the move is played, saved, and rasterised on the canvas. */
async function timeKeys(context, url) {
    const tab = new Tab(await context.newPage());
    await tab.page.goto(`${url}#play=${LEVEL}`);
    await tab.see(/move 0/);
    await tab.page.evaluate(() => {
        globalThis.times = [];
        const canvas = isyou.screen.canvas.getContext("2d");
        addEventListener("keydown", (event) => {
            canvas.getImageData(0, 0, 1, 1); // which makes it finish drawing
            globalThis.times.push(performance.now() - event.timeStamp);
        });
    });
    for (let i = 0; i < KEYS; i++) {
        await tab.press(["ArrowRight", "z", "ArrowDown", "z"][i % 4]);
        await tab.page.waitForTimeout(100);
    }
    return tab.page.evaluate(() => globalThis.times);
}

async function main() {
    printSize();
    const [browser, server] = await Promise.all([launchBrowser(), serveSite()]);
    async function measure(device, time) {
        const context = await browser.newContext(device);
        return time(context, server.url).finally(() => context.close());
    }
    try {
        const loads = [];
        while (loads.length < LOADS) loads.push(await measure(DESKTOP, timeFirstFrame));
        console.log(`First frame: ${summary(loads.map((load) => load.wall))}`);
        console.log(`Its processor time: ${summary(loads.map((load) => load.processor))}`);
        for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE }))
            console.log(`Key to frame, ${name}: ${summary(await measure(device, timeKeys))}`);
    } finally {
        await browser.close();
        server.close();
    }
}

main();
