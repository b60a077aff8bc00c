// One worker, as a function from requests to answers. Nothing that a mod does runs on the page's thread.

import type { Exchanges, Files, Problem, Reply } from "./protocol.ts";

/** The core has said no, and why. */
export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super([problem.message, ...problem.help].join("; "));
  }
}

/** The worker was ended, by choice or by a crash, before it answered. */
export class Ended extends Error {
  constructor(readonly crash: string | null) {
    super(crash === null ? "It was stopped." : `wildcraft gave up: ${crash}`);
  }
}

/** By the user, or for something newer. Nothing has gone wrong. */
export function wasStopped(error: unknown): boolean {
  return error instanceof Ended && error.crash === null;
}

interface Waiting {
  resolve(answer: unknown): void;
  reject(error: Error): void;
  since: number;
}

/** Far more than any sound deck needs to load, or to be drawn. */
export const ERRAND_SECONDS = 30;

let workerAddress: string | undefined;

export function compile(bytes: ReadableStream<Uint8Array>): Promise<WebAssembly.Module> {
  return WebAssembly.compileStreaming(
    new Response(bytes, { headers: { "content-type": "application/wasm" } }),
  );
}

export class Core {
  #worker: Worker | null = null;
  /** The worker answers in the order in which it is asked. */
  #waiting: Waiting[] = [];
  #sentFiles: Files | null = null;

  constructor(
    private readonly module: WebAssembly.Module,
    readonly files: () => Files,
    /** For work that has no button to stop it. */
    private readonly mostSeconds: number | null = null,
  ) {}

  get isBusy(): boolean {
    return this.#waiting.length > 0;
  }

  /** How long the oldest request has waited, in milliseconds. */
  get delay(): number {
    return performance.now() - (this.#waiting[0]?.since ?? performance.now());
  }

  /** `files` are the work's, unless a change is being tried out. */
  async ask<T extends keyof Exchanges>(
    type: T,
    fields: Exchanges[T][0],
    files = this.files(),
  ): Promise<Exchanges[T][1]> {
    const kept = files === this.#sentFiles ? null : this.#post({ type: "files", files });
    this.#sentFiles = files;
    const giveUp = () => this.stop(`it took more than ${this.mostSeconds} seconds`);
    const limit = this.mostSeconds === null ? 0 : window.setTimeout(giveUp, 1000 * this.mostSeconds);
    const [, answer] = await Promise.all([kept, this.#post({ ...fields, type })]).finally(() =>
      window.clearTimeout(limit),
    );
    return answer as Exchanges[T][1];
  }

  /** Ends whatever it is doing. The next request starts another worker. */
  stop(crash: string | null = null): void {
    if (this.#worker) Object.assign(this.#worker, { onmessage: null, onerror: null }).terminate();
    this.#worker = null;
    this.#sentFiles = null;
    for (const { reject } of this.#waiting.splice(0)) reject(new Ended(crash));
  }

  #post(request: object): Promise<unknown> {
    this.#worker ??= this.#start();
    // Half of an emoji is no text to the core.
    const whole = (_: string, value: unknown) =>
      typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
    this.#worker.postMessage(JSON.stringify(request, whole));
    return new Promise((resolve, reject) =>
      this.#waiting.push({ resolve, reject, since: performance.now() }),
    );
  }

  #start(): Worker {
    workerAddress ??= URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
    const worker = new Worker(workerAddress);
    worker.onmessage = ({ data }: MessageEvent<string>) => this.#hear(JSON.parse(data));
    worker.onerror = ({ message }) => this.stop(message || "its worker did not start");
    worker.postMessage(this.module);
    return worker;
  }

  #hear(reply: Reply | { crash: string }): void {
    if ("crash" in reply) this.stop(reply.crash);
    else if ("problem" in reply) this.#waiting.shift()?.reject(new Refusal(reply.problem));
    else this.#waiting.shift()?.resolve(reply.answer);
  }
}
