// The game in its worker. To the table it is a transport, and it gives the room its clock.

import type { Deck, FaceInfo, FromRoom, ToRoom, View } from "../../table/protocol.js";
import type { Listener, Transport } from "../../table/transport.js";
import { type Core, Ended, wasStopped } from "../core/core.ts";
import type { Completions, Files, KeptGame, LineNews, News, Trouble } from "../core/protocol.ts";
import { freshGame, hasLostWork } from "./kept.ts";
import { Pictures } from "./pictures.ts";

const SLOW_MS = 1000;

export interface GameWatcher {
  /** Anything about it may have changed. */
  changed(): void;
  /** `isByHand` unless only the bots have moved, or it was dealt or replayed. */
  keep(game: KeptGame, isByHand: boolean): void;
  wrote(files: Files): void;
}

export interface Remark {
  words: string;
  details?: string | undefined;
}

/** What a piece of news comes of. */
type Cause = "deal" | "edit" | "person" | "bots";

const now = () => Math.round(performance.now());

export class Game implements Transport {
  unheard: ("rate" | "flag")[] = ["rate"];
  /** As far as the worker has confirmed it, so it outlasts the worker. */
  kept: KeptGame = freshGame("", 0);
  /** Why there is no table. */
  failure: unknown = null;
  trouble: Trouble | null = null;
  remark: Remark | null = null;
  mover: string | null = null;
  isSlow = false;
  isPaused = false;

  #listener: Listener | null = null;
  #deck: Deck | null = null;
  #view: View | null = null;
  #pictures = new Pictures();
  /** The files that the game is being played under. */
  #soundFiles: Files | undefined;
  /** All the moves of a game that a replay has cut short. They are tried again until play goes on. */
  #cutOff: { moves: string[]; by: Cause } | null = null;
  #wake: number | null = null;
  #alarm = 0;
  #isDealing = false;
  #dealt: Promise<void> = Promise.resolve();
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
    const { table, you, seats } = this.#view ?? {};
    const isMyMove = table?.players.some(
      ({ seat, awaited }) => awaited && seat === you?.seat && !seats?.[seat]?.bot,
    );
    return this.isPaused && this.failure === null && this.#wake !== null && !isMyMove;
  }

  get isOver(): boolean {
    return this.#view?.table?.phase !== "playing";
  }

  /** With any moves that a replay has cut off. */
  get whole(): KeptGame {
    return { ...this.kept, moves: this.#cutOff?.moves ?? this.kept.moves };
  }

  open(listener: Listener): void {
    this.#listener = listener;
  }

  send(message: ToRoom): void {
    if (message.type !== "check" && message.type !== "flag") this.pause(false);
    void this.#follow(this.core.ask("say", { message: JSON.stringify(message), now: now() }), "person");
  }

  picture(key: string): string {
    return this.#pictures.at(key) ?? "";
  }

  /** The picture of the card that commands call by this name, if the table has one. */
  pictureOfCard(name: string): string | undefined {
    return this.#pictures.at(this.#faceNamed(name)?.picture ?? "");
  }

  hasColorInPlay(card: string): boolean {
    return this.#faceNamed(card)?.color === this.#view?.table?.color;
  }

  #faceNamed(name: string): FaceInfo | undefined {
    return this.#deck?.faces.find((face) => face.name === name);
  }

  /** In a game that has begun, the bots wait, so that it is seen as it was left. */
  deal(kept: KeptGame, files = this.core.files(), remark: Remark | null = null): Promise<void> {
    this.#dealt = this.#deal(kept, files, remark);
    return this.#dealt;
  }

  async #deal(kept: KeptGame, files: Files, remark: Remark | null): Promise<void> {
    // A copy, by which a later deal is told from this one.
    const game = { ...kept };
    // Whatever it is busy with belongs to the last game.
    if (this.core.isBusy) this.core.stop();
    Object.assign(this, {
      kept: game,
      isPaused: remark !== null || game.moves.length > 1,
      remark,
      trouble: null,
    });
    this.#wake = this.#cutOff = null;
    this.#isDealing = true;
    try {
      const news = await this.core.ask("deal", { game, now: now() }, files);
      this.failure = null;
      this.#soundFiles = files;
      this.#hear(news, "deal");
    } catch (error) {
      if (this.kept !== game) return;
      this.failure = error;
    }
    this.#isDealing = false;
    this.watcher.changed();
  }

  /** After the files have changed. */
  async reload(): Promise<void> {
    while (this.#isDealing) await this.#dealt;
    if (this.failure !== null) return this.deal(this.whole);
    const files = this.core.files();
    const news = await this.#follow(this.core.ask("reload", { now: now() }), "edit");
    if (!news || news.trouble?.isEdit) return;
    this.#soundFiles = files;
    // The worker tries again only for the moves that it has once made.
    if (this.#cutOff?.by === "deal") await this.deal(this.whole);
  }

  async run(text: string): Promise<LineNews> {
    if (this.failure !== null) throw this.failure;
    const news = this.core.ask("line", { text, now: now() });
    await this.#follow(news, "person");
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
    if (!wasDealing)
      void this.deal(this.whole, this.#soundFiles, { words: "Stopped. The game is as it was before." });
  }

  async #follow(asked: Promise<News>, cause: Cause): Promise<News | null> {
    try {
      this.#hear(await asked, cause);
      return asked;
    } catch (error) {
      if (wasStopped(error) || this.#isDealing || !(error instanceof Error)) return null;
      this.remark = { words: "That could not be done.", details: error.message };
      if (error instanceof Ended) void this.deal(this.whole, this.#soundFiles, this.remark);
      this.watcher.changed();
      return null;
    }
  }

  #hear(news: News, cause: Cause): void {
    this.#pictures.replace(news.pictures, () => {
      for (const letter of news.letters) this.#pass(JSON.parse(letter));
    });
    const hasMoved = news.game.moves.length !== this.kept.moves.length;
    if (cause === "deal" || cause === "edit") this.#judgeReplay(news, cause);
    else if (hasMoved) this.#cutOff = this.remark = null;
    Object.assign(this, { kept: news.game, mover: news.mover, trouble: news.trouble });
    this.#wake = news.wake;
    this.#setAlarm();
    this.watcher.keep(this.whole, cause === "person" && hasMoved);
    if (news.written && Object.keys(news.written).length > 0) this.watcher.wrote(news.written);
    this.watcher.changed();
  }

  #pass(message: FromRoom): void {
    if (message.type === "deck") this.#deck = message;
    if (message.type === "view") this.#view = message;
    this.#listener?.hear(message);
  }

  #judgeReplay({ game, remark }: News, cause: Cause): void {
    const { moves } = this.whole;
    this.#cutOff = hasLostWork(moves, game) ? { moves, by: this.#cutOff?.by ?? cause } : null;
    // A bot's move would make the cut final.
    this.isPaused ||= this.#cutOff !== null;
    if (!remark) return;
    const usual = cause === "edit" ? "Your change is in play." : "The game is not quite as it was left.";
    const words = this.#cutOff ? "The game has gone back, since later moves are now illegal." : usual;
    this.remark = { words, details: remark };
  }

  #setAlarm(): void {
    window.clearTimeout(this.#alarm);
    if (this.#wake === null || this.isPaused || this.#isTicking) return;
    this.#alarm = window.setTimeout(() => void this.#tick(), this.#wake - now());
  }

  async #tick(): Promise<void> {
    if (this.#isDealing || this.failure !== null) return;
    this.#isTicking = true;
    await this.#follow(this.core.ask("tick", { now: now() }), "bots");
    this.#isTicking = false;
    this.#setAlarm();
  }
}
