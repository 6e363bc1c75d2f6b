import { byId, element, setText, whenChanged } from "./dom.js";

const COPIED_MILLISECONDS = 1500;

/** The ways to take a figure away: its file, its command, and its entry for figures.toml. */
export class Exporter {
  /** "command" or "entry". */
  snippetKind = "command";
  #connection;
  #secondsOfStill;
  #copiedTimer;
  /** Why the last request was not started, and which files it would have replaced. */
  #refusal = null;

  constructor(connection, secondsOfStill, onChange) {
    this.#connection = connection;
    this.#secondsOfStill = secondsOfStill;
    byId("export").onsubmit = (event) => {
      event.preventDefault();
      this.#start([]).then(onChange);
    };
    byId("replace").onclick = () => this.#start(this.#refusal.existing).then(onChange);
    byId("export-name").oninput = byId("keep").onclick = () => {
      this.#refusal = null;
      onChange();
    };
    byId("cancel").onclick = () => fetch("export", { method: "DELETE" });
    byId("copy").onclick = () => this.#copy();
    for (const button of byId("snippet-kinds").children) {
      button.onclick = () => {
        this.snippetKind = button.value;
        onChange();
      };
    }
  }

  show() {
    const { state, link } = this.#connection;
    const { plan } = state;
    for (const button of byId("snippet-kinds").children)
      button.ariaPressed = button.value === this.snippetKind;
    if (plan) {
      setText("folder", `${plan.export.folder}/`);
      byId("export-name").placeholder = plan.export.stem;
      setText("export-canvas", canvasText(plan.export, plan.is_still));
      setText("snippet-canvas", canvasText(this.snippetKind === "entry" ? plan.export : plan, plan.is_still));
      showSnippet(this.#snippet(state));
    }
    this.#showOutcome(link === "closed" && state.export?.phase === "running" ? null : state.export);
  }

  #showOutcome(job) {
    const refusal = this.#refusal;
    const phase = refusal ? (refusal.existing?.length ? "asking" : "failed") : (job?.phase ?? "idle");
    byId("export").dataset.phase = phase;
    byId("start-export").disabled = job?.phase === "running";
    byId("progress").value = job?.share ?? 0;
    byId("download").hidden = !job?.is_file;
    setText("export-message", refusal?.title ?? job?.message ?? "Renders what is shown, at full quality.");
  }

  /** The name as typed, with the format's suffix. */
  #name({ stem, suffix }) {
    const typed = byId("export-name").value.trim() || stem;
    return typed.toLowerCase().endsWith(suffix) ? typed : typed + suffix;
  }

  #snippet({ plan, command }) {
    if (this.snippetKind === "command")
      return plan.is_still ? `${command} --at ${this.#secondsOfStill()}` : command;
    const moment = plan.is_still ? `at = ${this.#secondsOfStill()}\n` : "";
    return `${plan.entry}${moment}output = ${JSON.stringify(`${plan.export.folder}/${this.#name(plan.export)}`)}\n`;
  }

  /** What was typed just before the click is still on its way, so both of these wait for it. */
  async #start(replace) {
    try {
      const { revision, plan } = await this.#connection.whenReady();
      const request = { revision, replace, name: this.#name(plan.export), seconds: this.#secondsOfStill() };
      const response = await fetch("export", { method: "POST", body: JSON.stringify(request) });
      this.#refusal = response.ok ? null : await response.json();
    } catch (error) {
      this.#refusal = { title: error.message };
    }
  }

  async #copy() {
    const text = this.#connection
      .whenReady()
      .then((state) => new Blob([this.#snippet(state)], { type: "text/plain" }));
    clearTimeout(this.#copiedTimer);
    setText("copy", "…");
    // A browser lets only the click itself write to the clipboard, but takes a promise of the text.
    const writing = Promise.all([
      text,
      navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]),
    ]);
    setText(
      "copy",
      await writing.then(
        () => "Copied",
        () => "Not copied",
      ),
    );
    this.#copiedTimer = setTimeout(() => setText("copy", "Copy"), COPIED_MILLISECONDS);
  }
}

/** Each word is a box, or else a line could break inside "--size". */
const showSnippet = whenChanged((text) => {
  byId("snippet").replaceChildren(
    ...text.split(/(\s+)/).map((part, index) => (index % 2 ? part : element("span", {}, part))),
  );
});

function canvasText({ width, height, fps }, isStill) {
  return isStill ? `${width}×${height}` : `${width}×${height}, ${Number(fps.toFixed(2))} fps`;
}
