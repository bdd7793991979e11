// The streams that the program reads: its standard input, and a WebSocket to a co-op server.

/** Bytes that have arrived and are not yet read. */
export class Pipe {
    private chunks: Uint8Array[] = [];
    private ended = false;

    constructor(private readonly notify: () => void) {}

    get readable(): boolean {
        return this.ended || this.chunks.length > 0;
    }

    write(bytes: Uint8Array): void {
        if (bytes.length) this.chunks.push(bytes);
        this.notify();
    }

    end(): void {
        this.ended = true;
        this.notify();
    }

    /** As read(2): 0 at the end, and -1 if nothing has arrived yet. */
    read(into: Uint8Array): number {
        const chunk = this.chunks.shift();
        if (!chunk) return this.ended ? 0 : -1;
        if (chunk.length > into.length) this.chunks.unshift(chunk.subarray(into.length));
        into.set(chunk.subarray(0, into.length));
        return Math.min(chunk.length, into.length);
    }
}

/** Binary messages carry the protocol's bytes, split anywhere. */
export class Socket {
    readonly incoming: Pipe;
    private readonly socket: WebSocket;
    private unsent: Uint8Array[] = [];
    private partialLine = "";

    /** Throws if the browser refuses the URL. `onRoom` hears each room entered, or 0. */
    constructor(
        url: string,
        notify: () => void,
        private readonly onRoom: (room: number) => void,
    ) {
        this.incoming = new Pipe(notify);
        this.socket = new WebSocket(url);
        this.socket.binaryType = "arraybuffer";
        this.socket.onopen = () => this.unsent.splice(0).forEach((bytes) => this.send(bytes));
        this.socket.onclose = () => this.incoming.end();
        this.socket.onmessage = ({ data }: MessageEvent<unknown>) => {
            if (!(data instanceof ArrayBuffer)) return;
            this.followRoom(new TextDecoder().decode(data));
            this.incoming.write(new Uint8Array(data));
        };
    }

    send(bytes: Uint8Array): void {
        if (this.socket.readyState === WebSocket.CONNECTING) this.unsent.push(bytes);
        else if (this.socket.readyState === WebSocket.OPEN) this.socket.send(bytes);
    }

    close(): void {
        this.socket.onclose = this.socket.onmessage = null;
        this.socket.close();
    }

    private followRoom(text: string): void {
        const lines = (this.partialLine + text).split("\n");
        this.partialLine = lines.pop() ?? "";
        for (const line of lines) {
            const match = /^(?:entered (\d+)|left)(?: |$)/.exec(line);
            if (match) this.onRoom(Number(match[1] ?? 0));
        }
    }
}
