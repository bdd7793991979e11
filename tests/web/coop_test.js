// A page and a terminal in one room, through each gateway.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { ISYOU, SITE, eventually, freePort, suite } = require("./harness");

const begin = suite();

const LEVEL = `[level]
name = Side by Side
[legend]
1 = spawn1
2 = spawn2
F = text_flag
= = text_is
! = text_win
f = flag
[map]
1.....f
2.....f
F=!....
`;

const GATEWAYS = {
    websocketd: (port, socket) => [
        "--binary",
        "--sameorigin",
        "--address=127.0.0.1",
        `--port=${port}`,
        `--staticdir=${SITE}`,
        ISYOU,
        "join",
        "--raw",
        "--socket",
        socket,
    ],
    websockify: (port, socket) => [`--web=${SITE}`, `--unix-target=${socket}`, `127.0.0.1:${port}`],
};

async function host(site, gateway) {
    const [socket, port] = [`${site.folder}/socket`, await freePort()];
    const url = `http://127.0.0.1:${port}/`;
    await site.start(ISYOU, "serve", "--socket", socket, site.write("a.ini", LEVEL)).see(/Serving/);
    site.start(gateway, ...GATEWAYS[gateway](port, socket));
    await eventually(() => fetch(url).then((response) => response.text()));
    return { url, join: (...words) => site.start(ISYOU, "join", "--socket", socket, ...words) };
}

async function joinAs(tab, name) {
    await tab.page.getByLabel("Your name").fill(name);
    await tab.button("Join").click();
}

for (const gateway of Object.keys(GATEWAYS))
    test(`a page and a terminal win together through ${gateway}`, async (t) => {
        const site = await begin(t);
        const { url, join } = await host(site, gateway);
        const ada = join("--name", "ada");
        await ada.see(/ada \(you\)/);
        const tab = await site.open("#room=1", url);
        await joinAs(tab, "web");
        await ada.see(/web/);
        await tab.see(/Side by Side/);
        await tab.page.keyboard.type("thello there\n");
        await ada.see(/hello there/);
        await tab.play("R");
        await ada.see(/moved right/);

        await tab.page.reload();
        await tab.button("Join").click();
        await tab.see(/Side by Side/);
        await tab.play("R2");
        ada.stdin.write("R3\n");
        await ada.see(/won|win!/i);
        await tab.see(/won|win!/i);
    });

test("an invitation from one page brings another to its room", async (t) => {
    const site = await begin(t);
    const { url } = await host(site, "websocketd");
    const first = await site.open("", url);
    await first.button("Play together").click();
    await joinAs(first, "ada");
    await first.see(/Side by Side/);
    await first.press("Enter");
    await first.button("Invite").click();
    assert.equal(await first.page.inputValue("#link-text"), `${url}#room=1`);
    const second = await site.open("#room=1&plain", url);
    await joinAs(second, "bob");
    await second.see(/bob \(you\)/, "role=log");
    await second.page.keyboard.type("say hello ada\n");
    await first.see(/hello ada/);
});

test("with no server behind it, the page says so", async (t) => {
    const tab = await (await begin(t)).open("#room=1");
    await joinAs(tab, "ada");
    await tab.see(/no isyou server answers/, "#message");
});
