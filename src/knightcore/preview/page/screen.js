const LOOK_AHEAD_SECONDS = 0.4;
const LATE_SECONDS = 0.5;
const MAX_SHOWN_PER_SECOND = 60;

/** Keeps the canvas on the playhead. Playing keeps to real time, and skips the frames that come too late. */
export class Screen {
  /** Those of the current code, or null while there are none. */
  frames = null;
  #shown = null;
  #isDrawing = false;
  #canvas;
  #playhead;
  #onChange;

  constructor(canvas, playhead, onChange) {
    this.#canvas = canvas;
    this.#playhead = playhead;
    this.#onChange = onChange;
  }

  get isBlank() {
    return !this.#shown;
  }

  get isCurrent() {
    return this.#shown?.frames === this.frames;
  }

  /** Whether the picture stands still for want of the frame under the playhead. */
  get isLate() {
    return this.frames?.waitedSeconds > LATE_SECONDS && !this.frames.has(this.#playhead.frame);
  }

  /** Why the frame under the playhead cannot be drawn. */
  get problem() {
    return this.frames?.problems.get(this.#playhead.frame);
  }

  update() {
    const { frames } = this;
    if (!frames) return;
    const due = this.#due(frames);
    if (frames.problems.has(due)) this.#playhead.step(due - this.#playhead.frame);
    else if (due !== undefined) this.#draw(frames, due);
    const wanted = this.#wanted(frames).find((frame) => !frames.has(frame));
    if (wanted !== undefined) this.#fetch(frames, wanted);
  }

  /** The frame under the playhead or, while playing, the latest before it that has come. */
  #due(frames) {
    const { frame, isPlaying, fps, speed } = this.#playhead;
    const shown = this.isCurrent && this.#shown.frame <= frame ? this.#shown.frame : 0;
    const earliest = isPlaying ? Math.max(shown, frame - fps * speed) : frame;
    for (let each = frame; each >= earliest; each--) if (frames.has(each)) return each;
  }

  #wanted(frames) {
    const playhead = this.#playhead;
    if (!playhead.isPlaying || !this.isCurrent) {
      // Reading ahead soon keeps the worker busy for a moment, so the first steps are fetched before that.
      const steps = playhead.frame === frames.frameAtLoad ? [0, -1, 1, -2, 2] : [0];
      return steps
        .map((step) => playhead.frame + step)
        .filter((frame) => frame >= 0 && frame < playhead.frameCount);
    }
    const rate = playhead.fps * playhead.speed;
    const stride = Math.max(1, Math.floor(rate / MAX_SHOWN_PER_SECOND));
    const first = Math.floor(Math.min(frames.lagSeconds, 1) * rate);
    const count = Math.ceil((LOOK_AHEAD_SECONDS * rate) / stride) + 1;
    const offGrid = (playhead.frame + first) % stride;
    return Array.from({ length: count }, (_, n) => playhead.frameAfter(first - offGrid + n * stride));
  }

  async #fetch(frames, frame) {
    if (!(await frames.fetch(frame))) return;
    if (this.#playhead.isPlaying && frames.png(frame)) return this.update();
    // A drag has moved on by now, but this is nearer to it than what is on screen.
    if (!frames.has(this.#playhead.frame) && frames.png(frame)) this.#draw(frames, frame);
    this.#onChange();
  }

  async #draw(frames, frame) {
    if (this.#isDrawing || (this.#shown?.frames === frames && this.#shown.frame === frame)) return;
    this.#isDrawing = true;
    try {
      const bitmap = await createImageBitmap(frames.png(frame), { colorSpaceConversion: "none" });
      if (frames === this.frames) {
        this.#shown = { frames, frame };
        this.#paint(bitmap);
        Object.assign(this.#canvas.dataset, { frame, revision: frames.revision });
      }
      bitmap.close();
    } finally {
      this.#isDrawing = false;
    }
    this.#onChange();
  }

  #paint(bitmap) {
    const canvas = this.#canvas;
    const { width, height } = bitmap;
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      canvas.parentElement.style.setProperty("--shape", width / height);
    }
    canvas.getContext("bitmaprenderer").transferFromImageBitmap(bitmap);
  }
}
