// Keeps a page's editors and their files the same. A save names the version that it replaces.

import { Refusal, request } from "./server.js";

const CHANGED_ELSEWHERE = 409;
const ATTEMPTS = 3;

export class Files {
  #documents = null;
  #queue = Promise.resolve();

  constructor(address, pieces) {
    this.address = address;
    this.pieces = new Map(pieces.map((piece) => [piece.name, piece]));
  }

  load() {
    return this.#inTurn(() => this.#load());
  }

  save() {
    return this.#inTurn(async () => {
      for (let attempt = 1; ; attempt++) {
        try {
          for (const file of this.#documents ?? []) await this.#save(file);
          return;
        } catch (error) {
          if (error.status !== CHANGED_ELSEWHERE || attempt === ATTEMPTS) throw error;
          await this.#load();
        }
      }
    });
  }

  // A piece says for itself that it is not saved, and why.
  saveQuietly() {
    return this.save().catch((error) => error instanceof Refusal || reportError(error));
  }

  // One request at a time, or an old reading of a file could arrive after a newer save.
  #inTurn(job) {
    const done = this.#queue.then(job);
    this.#queue = done.catch(() => {});
    return done;
  }

  async #load() {
    const files = await request("GET", this.address);
    const versions = (items) => items?.map((file) => file.path + file.version).join();
    // Cutting the same text again could move a helper out of the editor in which it is being typed.
    if (versions(files) === versions(this.#documents)) return;
    this.#documents = files;
    for (const [name, piece] of this.pieces) {
      const file = files.find((item) => item.pieces.some((part) => part.name === name));
      piece.load(file?.pieces.find((part) => part.name === name).text ?? null, file?.path);
    }
    files.forEach((file) => this.#number(file));
  }

  async #save(file) {
    const edited = file.pieces.map((part) => this.pieces.get(part.name))
      .filter((piece) => piece?.isEdited && !piece.hasConflict);
    if (!edited.length) return;
    const texts = new Map(edited.map((piece) => [piece.name, piece.sending()]));
    const pieces = file.pieces.map((part, position) => {
      // The first answer takes the blank line above the next heading, which must keep one.
      const needsGap = !part.name && part.text.startsWith("#") && texts.has(file.pieces[position - 1]?.name);
      return { ...part, text: texts.get(part.name) ?? (needsGap ? "\n" : "") + part.text };
    });
    try {
      file.version = await request("PUT", "/files", { ...file, pieces });
    } catch (error) {
      if (error instanceof Refusal) edited.forEach((piece) => piece.refused(error.message));
      throw error;
    }
    file.pieces = pieces;
    edited.forEach((piece) => piece.saved());
    this.#number(file);
  }

  #number(file) {
    let line, cell;
    for (const part of file.pieces) {
      if (part.cell !== cell) [line, cell] = [1, part.cell];
      const piece = this.pieces.get(part.name);
      if (piece) piece.editor.firstLine = piece.firstLine = line;
      line += part.text.split("\n").length;
    }
  }
}
