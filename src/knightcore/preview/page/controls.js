import { byId, element, isSame, setChildren, whenChanged } from "./dom.js";
import { widgetFor } from "./widgets.js";

const OPEN_AT_FIRST = ["Look", "Puzzle"];

/** The options' form. A row is built once and then refreshed, so that a reload takes nobody's typing away. */
export class Controls {
  #wereOpen = {};
  #connection;
  #rows = new Map();
  #sections = new Map();

  constructor(connection) {
    this.#connection = connection;
    byId("controls").onsubmit = (event) => event.preventDefault();
    byId("reset").onclick = () => connection.choose(connection.state.launch.options);
  }

  /** Whether each section is open, by its title. */
  get openSections() {
    return {
      ...this.#wereOpen,
      ...Object.fromEntries([...this.#sections].map(([title, { open }]) => [title, open])),
    };
  }

  set openSections(wereOpen) {
    this.#wereOpen = wereOpen;
  }

  /** `problem` is marked at the field of the option that it names. */
  show(problem) {
    const { options, state } = this.#connection;
    const sorted = (each) => Object.entries(each).sort();
    byId("reset").disabled = isSame(sorted(options), sorted(state.launch.options));
    const rowsBySection = { Scene: [], Export: [] };
    for (const control of state.controls) {
      const row = this.#row(control);
      row.refresh(control, options[control.name], problem?.option === control.name ? problem.title : "");
      (rowsBySection[control.section] ??= []).push(row.element);
    }
    const { Scene, Export, ...others } = rowsBySection;
    setChildren(byId("scene-slot"), Scene);
    setChildren(byId("format-slot"), Export);
    setChildren(
      byId("controls"),
      Object.entries(others).map(([title, rows]) => this.#section(title, rows)),
    );
    this.#reveal(problem?.option ? [problem.option, problem.title] : []);
  }

  set(name, value) {
    const options = { ...this.#connection.options, [name]: value };
    if (!value?.length && value !== true) delete options[name];
    // A quality sets the size and rate but keeps the shape, and a size has a shape of its own.
    if (name === "quality" && value) {
      const { plan } = this.#connection.state;
      if (options.size && plan) options.aspect ??= plan.aspect;
      delete options.size;
      delete options.fps;
    }
    if (name === "size" && value) delete options.aspect;
    this.#connection.choose(options);
  }

  #reveal = whenChanged(([name]) => {
    const row = name && byId(`option-${name}`);
    if (!row) return;
    row.closest("details")?.setAttribute("open", "");
    row.scrollIntoView({ block: "nearest" });
  });

  #row(control) {
    const key = JSON.stringify({ ...control, default: null });
    const set = (value) => this.set(control.name, value);
    if (!this.#rows.has(key)) this.#rows.set(key, newRow(control, set));
    return this.#rows.get(key);
  }

  #section(title, rows) {
    if (!this.#sections.has(title)) {
      const open = this.#wereOpen[title] ?? OPEN_AT_FIRST.includes(title);
      this.#sections.set(title, element("details", { open }, element("summary", {}, title), element("div")));
    }
    const section = this.#sections.get(title);
    setChildren(section.lastChild, rows);
    return section;
  }
}

/** A label, a widget, a button that unsets the option, and a line for what is wrong with its value. */
function newRow(control, set) {
  const { name, label, help } = control;
  const widget = widgetFor(control)(control, set);
  const unset = element(
    "button",
    {
      type: "button",
      className: "unset",
      title: "Back to the default",
      ariaLabel: `Unset ${label}`,
      onclick: () => set(),
    },
    "×",
  );
  const message = element("p", { className: "message", id: `message-${name}`, role: "alert" });
  const caption = element("label", { htmlFor: `field-${name}` }, label);
  const made = element(
    "div",
    { className: "row", id: `option-${name}`, title: help },
    caption,
    widget.element,
    unset,
    message,
  );
  const refresh = whenChanged(([fallback, value, complaint]) => {
    widget.refresh(value ?? undefined, fallback);
    made.classList.toggle("set", value !== undefined);
    made.classList.toggle("bad", Boolean(complaint));
    message.textContent = complaint.replace(`--${name}: `, "");
    made.querySelectorAll("input, select").forEach((field, index) => {
      Object.assign(
        field,
        { ariaLabel: label, ariaInvalid: Boolean(complaint) },
        index ? {} : { id: caption.htmlFor },
      );
      field.setAttribute("aria-describedby", message.id);
    });
  });
  return {
    element: made,
    refresh: (current, value, complaint) => refresh([current.default, value, complaint]),
  };
}
