// One comparison's games, shared out among workers.

import { type Core, wasStopped } from "../core/core.ts";
import type { Files, Job } from "../core/protocol.ts";

/** A range should take about this long, so that progress shows and the workers end together. */
const RANGE_MS = 300;

export class Trial {
  /** By the number of their first game. */
  #ranges = new Map<number, { to: number; tallies: string }>();
  #next = 0;
  isOver = false;

  /** The files are those of the moment, so that an edit cannot change the rules half-way. */
  constructor(
    readonly job: Job,
    readonly files: Files,
    private readonly cores: Core[],
  ) {}

  /** From the first game up to the first that is missing. Any others would favour short games. */
  get played(): { games: number; tallies: string[] } {
    const played = { games: 0, tallies: [] as string[] };
    for (let range = this.#ranges.get(0); range; range = this.#ranges.get(range.to)) {
      played.games = range.to;
      played.tallies.push(range.tallies);
    }
    return played;
  }

  /** Ends when all are played, or it is stopped. */
  async run(progress: () => void): Promise<void> {
    try {
      await Promise.all(this.cores.map((core) => this.#work(core, progress)));
      this.isOver = true;
    } catch (error) {
      this.stop();
      if (!wasStopped(error)) throw error;
    }
  }

  stop(): void {
    this.isOver = true;
    for (const core of this.cores) core.stop();
  }

  async #work(core: Core, progress: () => void): Promise<void> {
    const { job, files } = this;
    let size = 1;
    while (!this.isOver && this.#next < job.games) {
      const [from, to] = [this.#next, Math.min(this.#next + size, job.games)];
      const started = performance.now();
      this.#next = to;
      this.#ranges.set(from, { to, tallies: await core.ask("simulate", { job, from, to }, files) });
      size = Math.ceil(size * Math.min(4, RANGE_MS / (performance.now() - started + 1)));
      progress();
    }
  }
}
