// One editor and the piece of a file that it shows. Where both have changed, the learner chooses.

import { keepDraft, takeDraft } from "./drafts.js";
import { Editor } from "./editor.js";

// The server leaves the blank lines around a piece out of it.
const bare = (text) => text?.replace(/^\s*\n|\s+$/g, "");
const isSame = (first, second) => bare(first) === bare(second);

// Fires "edit" when the learner changes the text, "reload" when the file does, and "check" on the key.
export class Piece extends EventTarget {
  editor = null;
  base = null; // the file's text, from which the editor's was made
  sent = null; // what a save that has had no answer yet may have put in its place
  theirs = null; // the file's text now; null if the file has no such piece
  hasConflict = false;
  firstLine = 1;

  constructor(element) {
    super();
    this.element = element;
    this.name = element.dataset.piece;
    element.querySelector("[data-keep=mine]").onclick = () => this.#settle(this.editor.text);
    element.querySelector("[data-keep=theirs]").onclick = () => this.#settle(this.theirs ?? "");
    addEventListener("pagehide", () => this.editor && this.#showState());
  }

  get isEdited() {
    return this.editor !== null && this.editor.text !== (this.base ?? "");
  }

  // Takes in the file's text, and its path.
  load(theirs, path) {
    const isFirst = this.editor === null;
    if (isFirst) this.#open(theirs);
    const before = this.editor.text;
    [this.theirs, this.path] = [theirs, path];
    const isOurs = theirs !== null && [this.base, this.sent, before].some((text) => isSame(text, theirs));
    this.hasConflict = this.isEdited && !isOurs;
    if (!this.hasConflict) {
      if (!this.isEdited) this.editor.text = theirs ?? "";
      this.base = theirs;
    }
    this.#showState();
    if (!isFirst && this.editor.text !== before) this.dispatchEvent(new Event("reload"));
  }

  reveal() {
    this.editor.view.focus();
    this.element.closest(".exercise").scrollIntoView();
  }

  sending() {
    this.sent = this.editor.text;
    this.#showState();
    return this.sent;
  }

  saved() {
    this.base = this.theirs = this.sent;
    this.sent = null;
    this.#showState();
  }

  refused(why) {
    this.element.querySelector(".saved").textContent = `Not saved. ${why}`;
  }

  #open(theirs) {
    const { text, base, sent } = takeDraft(this.name) ?? { text: theirs ?? "", base: theirs, sent: null };
    [this.base, this.sent] = [base, sent];
    this.editor = new Editor(this.element.querySelector(".editor"), {
      text,
      label: this.element.dataset.label,
      kind: this.element.dataset.kind,
      onEdit: () => this.#edited(),
      onCheck: () => this.dispatchEvent(new Event("check")),
    });
  }

  #settle(text) {
    [this.base, this.hasConflict, this.editor.text] = [this.theirs, false, text];
    this.editor.view.focus();
    this.#edited();
  }

  #edited() {
    this.#showState();
    this.dispatchEvent(new Event("edit"));
  }

  #showState() {
    const { element, isEdited, theirs } = this;
    keepDraft(this.name, isEdited ? { text: this.editor.text, base: this.base, sent: this.sent } : null);
    (element.closest(".top") ?? element).hidden = theirs === null && !isEdited;
    element.querySelector(".conflict").hidden = !this.hasConflict;
    element.querySelector(".conflict pre").textContent = theirs ?? "no such answer. Reset puts its stub back.";
    element.querySelector("[data-keep=mine]").hidden = theirs === null;
    element.querySelector(".saved").textContent = isEdited ? "Not saved yet" : `Saved in ${this.path}`;
  }
}
