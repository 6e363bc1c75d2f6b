const MAX_KEPT_BYTES = 128e6;

/** The frames of one revision. They are fetched one at a time, so that a drag never queues up behind itself. */
export class Frames {
  #pngs = new Map();
  #playhead;
  #keptBytes = 0;
  #isFetching = false;
  #askedMilliseconds = null;
  problems = new Map();
  lagSeconds = 0;

  constructor(revision, playhead) {
    this.revision = revision;
    this.#playhead = playhead;
    this.frameAtLoad = playhead.frame;
  }

  png(frame) {
    return this.#pngs.get(frame);
  }

  has(frame) {
    return this.#pngs.has(frame) || this.problems.has(frame);
  }

  /** How long the page has been waiting for a frame. */
  get waitedSeconds() {
    return this.#askedMilliseconds === null ? 0 : (performance.now() - this.#askedMilliseconds) / 1000;
  }

  /** Resolves to whether anything new is known. */
  async fetch(frame) {
    if (this.#isFetching) return false;
    this.#isFetching = true;
    const started = performance.now();
    this.#askedMilliseconds ??= started;
    try {
      const response = await fetch(
        `frame?t=${this.#playhead.middleSeconds(frame)}&revision=${this.revision}`,
      );
      if (response.ok) this.#keep(frame, await response.blob());
      else if (response.status === 500) this.problems.set(frame, await response.json());
    } catch {
      // The server has gone, and the page hears of that from its socket.
    }
    this.lagSeconds += ((performance.now() - started) / 1000 - this.lagSeconds) / 3;
    this.#isFetching = false;
    if (this.has(frame)) this.#askedMilliseconds = null;
    return this.has(frame);
  }

  #keep(frame, png) {
    this.#pngs.set(frame, png);
    this.#keptBytes += png.size;
    for (const [oldest, { size }] of this.#pngs) {
      if (this.#keptBytes <= MAX_KEPT_BYTES || oldest === frame) break;
      this.#pngs.delete(oldest);
      this.#keptBytes -= size;
    }
  }
}
