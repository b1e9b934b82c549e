// The table's own page in a frame. It takes this module for its WebSocket, so a trial plays as a real table does.

import { el } from "../static/dom.js";

/** @typedef {import("./engine.js").Json} Json */
/** @typedef {{readyState: number, send(text: string): void, close(): void, onmessage?: Function | null}} Socket */

export class TableFrame {
  /** @type {HTMLIFrameElement} */
  element = el("iframe", { src: "table/seat.html", title: "The table", class: "trial-table" });
  /** @type {Socket | undefined} */
  #socket;
  /** @type {Json | undefined} */
  #shown;
  /** @type {string[]} The actions that the page has in its log. */
  #log = [];

  /** @param {(request: Json) => Promise<Json>} answer Carries out a request of the table's page. */
  constructor(answer) {
    const openSocket = () => {
      /** @param {string} text */
      const send = async (text) => {
        const request = JSON.parse(text);
        this.#send({ reply: { ...(await answer(request)), id: request.id } });
      };
      this.#socket = { readyState: WebSocket.OPEN, send, close() {} };
      this.#log = [];
      // The page listens only once it has the socket.
      setTimeout(() => this.#shown && this.show(this.#shown));
      return this.#socket;
    };
    Object.assign(this.element, { openSocket });
  }

  /** @param {Json} shown The table's `sections`, and its whole `log`. */
  show(shown) {
    this.#shown = shown;
    /** @type {[number, unknown][]} */
    const actions = shown.log;
    const [before, now] = [this.#log, actions.map((action) => JSON.stringify(action))];
    let same = 0;
    while (same < now.length && now[same] === before[same]) same++;
    this.#log = now;
    const from = same > 0 ? actions[same - 1][0] + 1 : 0;
    this.#send({ sections: shown.sections, log: { from, actions: actions.slice(same) } });
  }

  /** Turns to the open question, and gives it the focus. */
  showQuestion() {
    const page = this.element.contentDocument;
    page?.getElementById("play-tab")?.click();
    /** @type {HTMLElement | null | undefined} */ (page?.querySelector("#dock [tabindex]"))?.focus();
  }

  /** Closes a form that was opened in another trial. */
  closeDialog() {
    this.element.contentDocument?.querySelector("dialog")?.close();
  }

  /** @param {Json} message */
  #send(message) {
    this.#socket?.onmessage?.({ data: JSON.stringify(message) });
  }
}
