import { isSame, stored } from "./dom.js";

const RECONNECT_MILLISECONDS = 500;
const SILENCE_MILLISECONDS = 3000;

/** The server's state as last heard, and the options that this page wants it to have. */
export class Connection {
  state = null;
  /** "open", "silent" while the server misses its heartbeats, or "closed". */
  link = "open";
  #socket;
  #silence;
  #onChange;
  #unconfirmed = null;
  #sending = Promise.resolve();
  #listeners = [];
  #hasRestored = false;

  constructor(onChange) {
    this.#onChange = onChange;
    this.#connect();
  }

  get options() {
    return this.#unconfirmed ?? this.state.options;
  }

  /** Whether the state is the answer to the options on the page. */
  get isAnswered() {
    return !this.#unconfirmed && this.link === "open";
  }

  choose(options) {
    if (isSame(options, this.options)) return;
    this.#unconfirmed = options;
    this.#storedEdits.write({ launch: this.state.launch.options, options });
    this.#sending = this.#sending.then(async () => {
      const response = await fetch("options", { method: "PUT", body: JSON.stringify(options) }).catch(
        () => null,
      );
      const state = response?.ok ? await response.json() : this.state;
      if (this.#unconfirmed === options) this.#unconfirmed = null;
      this.#receive(state.revision > this.state.revision ? state : this.state);
    });
    this.#onChange();
  }

  /** Resolves to the state once the options on the page have been loaded. It rejects if they cannot be. */
  async whenReady() {
    while (this.link !== "closed" && (this.#unconfirmed || this.state.phase === "loading")) {
      await new Promise((resolve) => this.#listeners.push(resolve));
    }
    if (this.link === "closed") throw new Error("The preview has ended");
    if (this.state.phase === "failed") throw new Error("Mend the error first");
    return this.state;
  }

  /** The next reload paints this moment on its way through the scene. */
  tellPlayhead(seconds) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(seconds);
  }

  #connect() {
    this.#socket = new WebSocket(new URL("states", location.href).href.replace("http", "ws"));
    this.#socket.onmessage = ({ data }) => {
      clearTimeout(this.#silence);
      this.#silence = setTimeout(() => this.#receive(this.state, "silent"), SILENCE_MILLISECONDS);
      const state = JSON.parse(data) ?? this.state; // a heartbeat is null
      if (this.state && state.launch.id !== this.state.launch.id) return location.reload();
      this.#receive(state.revision < this.state?.revision ? this.state : state, "open");
    };
    this.#socket.onclose = () => {
      clearTimeout(this.#silence);
      this.#receive(this.state, "closed");
      setTimeout(() => this.#connect(), RECONNECT_MILLISECONDS);
    };
  }

  #receive(state, link = this.link) {
    if (!state) return;
    Object.assign(this, { state, link });
    if (state.controls.length && !this.#hasRestored) {
      this.#hasRestored = true;
      if (!state.has_edits) this.#restoreEdits();
    }
    for (const listener of this.#listeners.splice(0)) listener();
    this.#onChange();
  }

  get #storedEdits() {
    return stored("localStorage", `options ${this.state.launch.place}`);
  }

  /** Gives a new server the options that the last one ended with, except where its command line differs. */
  async #restoreEdits() {
    const saved = this.#storedEdits.read();
    if (!saved) return;
    const launch = this.state.launch.options;
    const restored = () => {
      const options = { ...launch };
      for (const { name } of this.state.controls) {
        if (isSame(saved.launch[name], launch[name])) options[name] = saved.options[name];
      }
      return JSON.parse(JSON.stringify(options));
    };
    const hasOtherScene = restored().class !== launch.class;
    this.choose(restored());
    // Another scene has other controls, which are known once it has loaded.
    if (hasOtherScene && (await this.whenReady().catch(() => null))) this.choose(restored());
  }
}
