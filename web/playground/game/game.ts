// The game in its worker. To the table it is a transport, and it gives the room its clock.

import type { Deck, FromRoom, ToRoom } from "../../table/protocol.js";
import type { Listener, Transport } from "../../table/transport.js";
import { type Core, Ended } from "../core/core.ts";
import type { Completions, Files, KeptGame, LineNews, News, Remark } from "../core/protocol.ts";

/** Short enough to read out to a friend. */
const SEEDS = 1_000_000;
const SLOW_MS = 1000;

export interface GameWatcher {
  /** Anything about it may have changed. */
  changed(): void;
  /** `isByHand` unless only the bots have moved, or it was dealt. */
  kept(game: KeptGame, isByHand: boolean): void;
  wrote(files: Files): void;
}

export function freshGame(deck: string, players: number, bots: string[] = []): KeptGame {
  return {
    deck,
    players: [`${players}`],
    seed: `${Math.floor(Math.random() * SEEDS)}`,
    bots,
    moves: ["deal"],
  };
}

const now = () => Math.round(performance.now());

export class Game implements Transport {
  unheard: ("rate" | "flag")[] = ["rate"];
  /** As far as the worker has confirmed it, so it outlasts the worker. */
  kept: KeptGame = freshGame("", 0);
  /** Why there is no table. */
  failure: unknown = null;
  remark: Remark | null = null;
  mover: string | null = null;
  isSlow = false;
  isPaused = false;

  #listener: Listener | null = null;
  #deck: Deck | null = null;
  #pictures = new Map<string, string>();
  #wake: number | null = null;
  #alarm = 0;
  #isDealing = false;
  #isMyMove = false;
  #isTicking = false;

  constructor(
    private readonly core: Core,
    private readonly watcher: GameWatcher,
  ) {
    window.setInterval(() => {
      const wasSlow = this.isSlow;
      this.isSlow = core.delay > SLOW_MS;
      if (this.isSlow !== wasSlow) watcher.changed();
    }, SLOW_MS / 4);
  }

  /** Whether the pause holds anything up. */
  get areBotsWaiting(): boolean {
    return this.isPaused && this.failure === null && this.#wake !== null && !this.#isMyMove;
  }

  open(listener: Listener): void {
    this.#listener = listener;
  }

  send(message: ToRoom): void {
    if (message.type !== "check" && message.type !== "flag") this.pause(false);
    const said = this.core.ask("say", { message: JSON.stringify(message), now: now() });
    void this.#follow(said, message.type !== "check");
  }

  picture(key: string): string {
    return this.#pictures.get(key) ?? "";
  }

  /** The picture of the card that commands call by this name, if the table has one. */
  pictureOfCard(name: string): string | undefined {
    return this.#pictures.get(this.#deck?.faces.find((face) => face.name === name)?.picture ?? "");
  }

  /** In a game that has begun, the bots wait, so that it is seen as it was left. */
  async deal(kept: KeptGame, remark: Remark | null = null): Promise<void> {
    // A copy, by which a later deal is told from this one.
    const game = { ...kept };
    // Whatever it is busy with belongs to the last game.
    if (this.core.isBusy) this.core.stop();
    Object.assign(this, { kept: game, isPaused: remark !== null || game.moves.length > 1, remark });
    this.#wake = null;
    this.#isDealing = true;
    try {
      const news = await this.core.ask("deal", { game, now: now() });
      this.failure = null;
      this.#hear(news, false);
    } catch (error) {
      if (this.kept !== game) return;
      this.failure = error;
    }
    this.#isDealing = false;
    this.watcher.changed();
  }

  /** After the files have changed. */
  async reload(): Promise<void> {
    if (this.failure !== null || this.#isDealing) return this.deal(this.kept);
    if (this.remark?.isFault) this.remark = null;
    await this.#follow(this.core.ask("reload", { now: now() }), false);
  }

  async run(text: string): Promise<LineNews> {
    if (this.failure !== null) throw this.failure;
    const news = this.core.ask("line", { text, now: now() });
    await this.#follow(news, true);
    return news;
  }

  complete(line: string): Promise<Completions> {
    return this.core.ask("complete", { line });
  }

  pause(isPaused: boolean): void {
    this.isPaused = isPaused;
    this.#setAlarm();
    this.watcher.changed();
  }

  /** Ends work that takes too long, and takes the game up where it last stood. */
  stop(): void {
    const wasDealing = this.#isDealing;
    this.core.stop();
    if (!wasDealing) this.#recover("Stopped. The game is as it was before.");
  }

  #recover(text: string): void {
    void this.deal(this.kept, { text, isFault: true });
  }

  async #follow(asked: Promise<News>, isByHand: boolean): Promise<void> {
    try {
      this.#hear(await asked, isByHand);
    } catch (error) {
      if (error instanceof Ended && error.crash !== null && !this.#isDealing) this.#recover(error.message);
    }
  }

  #hear(news: News, isByHand: boolean): void {
    const outdated = this.#takePictures(news.pictures);
    for (const letter of news.letters) {
      const message: FromRoom = JSON.parse(letter);
      if (message.type === "deck") this.#deck = message;
      if (message.type === "view")
        this.#isMyMove =
          message.table?.players.some(
            ({ seat, awaited }) => awaited && seat === message.you.seat && !message.seats[seat]?.bot,
          ) ?? false;
      this.#listener?.hear(message);
    }
    outdated.forEach(URL.revokeObjectURL);
    const hasMoved = news.game.moves.length !== this.kept.moves.length;
    if (hasMoved && isByHand && !this.remark?.isFault) this.remark = null;
    this.remark = news.remark ?? this.remark;
    this.kept = news.game;
    this.mover = news.mover;
    this.#wake = news.wake;
    this.#setAlarm();
    this.watcher.kept(news.game, isByHand && hasMoved);
    if (Object.keys(news.written ?? {}).length > 0) this.watcher.wrote(news.written ?? {});
    this.watcher.changed();
  }

  /** Gives the addresses that the table no longer needs. */
  #takePictures(svgs: Record<string, string>): string[] {
    const entries = Object.entries(svgs);
    if (entries.every(([key]) => this.#pictures.has(key))) return [];
    const outdated = [...this.#pictures.values()];
    const address = (svg: string) => URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    this.#pictures = new Map(entries.map(([key, svg]) => [key, address(svg)]));
    return outdated;
  }

  #setAlarm(): void {
    window.clearTimeout(this.#alarm);
    if (this.#wake === null || this.isPaused || this.#isTicking) return;
    this.#alarm = window.setTimeout(() => void this.#tick(), this.#wake - now());
  }

  async #tick(): Promise<void> {
    if (this.#isDealing || this.failure !== null) return;
    this.#isTicking = true;
    await this.#follow(this.core.ask("tick", { now: now() }), false);
    this.#isTicking = false;
    this.#setAlarm();
  }
}
