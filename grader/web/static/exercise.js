// An exercise's buttons, and the verdict beside its editor.

import { Refusal, request, show } from "./server.js";

// A browser has few connections, so functions ask in turn. Otherwise a slow one would hold up the saves.
let unjudged = Promise.resolve();

export class Exercise {
  #shownFor = null; // the text and place that the verdict is about
  #isBusy = false;
  #waiting = new Set(); // the actions to do once the present one has ended

  constructor(element, piece, files) {
    Object.assign(this, { element, piece, files, name: piece.name });
    this.isDerivation = element.matches(".derivation");
    const actions = { check: this.check, hint: this.#hint, solution: this.#solution, reset: this.#reset };
    for (const button of element.querySelectorAll("[data-action]")) {
      button.onclick = () => this.do(actions[button.dataset.action]);
    }
    piece.addEventListener("check", () => this.do(this.check));
    piece.addEventListener("edit", () => element.classList.add("edited"));
    piece.addEventListener("reload", () => (this.#shownFor = null));
  }

  get #state() {
    return `${this.piece.firstLine} ${this.piece.editor.text}`;
  }

  // Saves first, since every action is on the files.
  async do(action) {
    this.#waiting.add(action);
    if (this.#isBusy) return;
    this.#isBusy = true;
    for (const next of this.#waiting) {
      this.#waiting.delete(next);
      try {
        await this.files.save();
        await next.call(this);
      } catch (error) {
        this.#say(error.message);
        if (!(error instanceof Refusal)) reportError(error);
      }
    }
    this.#isBusy = false;
  }

  // After a change in the workspace. Code that is being typed is run only when the learner asks.
  async refresh(verdict, hints) {
    show(this.#part(".hints"), hints);
    if (this.#isBusy || this.piece.isEdited) return;
    const isCurrent = this.#shownFor === this.#state;
    // The verdict of a check has notes, which a remembered one lacks.
    if (verdict && !(isCurrent && verdict.badge === this.badge)) this.#show(verdict);
    else if (this.isDerivation && !isCurrent) this.do(() => this.#judge("verdict"));
    else if (this.#shownFor === null) unjudged = unjudged.then(() => this.do(this.#judgeOnce));
  }

  async #judgeOnce() {
    if (this.#shownFor === null) await this.#judge("verdict");
  }

  async check() {
    if (this.piece.hasConflict) return this.#say("First choose which text to keep.");
    this.#say(this.isDerivation ? "" : "Checking…");
    await this.#judge("check");
    this.#say("");
  }

  async #judge(action) {
    const state = this.#state;
    this.#show(await this.#post(action), state);
  }

  async #hint() {
    const state = this.#state;
    const { verdict, advice, hints } = await this.#post("hint");
    this.#show(verdict, state);
    this.#say(advice && `Start here: ${advice}`);
    show(this.#part(".hints"), hints);
  }

  async #solution() {
    const solution = this.#part(".solution");
    if (!solution.hidden) return void (solution.hidden = true);
    if (!(await this.#post("earned")) && !confirm(`${this.name} does not pass yet. Show its solution?`)) return;
    show(solution, await this.#post("solution"));
    solution.hidden = false;
    solution.focus();
  }

  async #reset() {
    const message = await this.#post("reset");
    await this.files.load();
    await this.#judge("verdict");
    this.#say(message);
  }

  #show({ status, badge, panel, marks }, state = this.#state) {
    const isNew = this.badge !== undefined && this.#shownFor !== state;
    [this.#shownFor, this.badge, this.element.dataset.status] = [state, badge, status];
    document.querySelectorAll(`[data-badge="${this.name}"]`).forEach((place) => show(place, badge));
    show(this.#part(".panel"), panel);
    // A formula that is too wide scrolls, and the keyboard must be able to scroll it.
    for (const line of this.element.querySelectorAll(".read")) {
      if (line.scrollWidth > line.clientWidth) line.tabIndex = 0;
    }
    this.element.classList.toggle("edited", state !== this.#state);
    if (state === this.#state) this.piece.editor.mark(marks);
    if (isNew && !this.isDerivation) document.dispatchEvent(new Event("verdict"));
  }

  #post(action) {
    return request("POST", `/exercises/${this.name}/${action}`);
  }

  #say(message) {
    this.#part(".message").textContent = message;
  }

  #part(selector) {
    return this.element.querySelector(selector);
  }
}
