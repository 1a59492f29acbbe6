// Line editing. https://nodejs.org/api/readline.html#tty-keybindings
"use strict";

const { clearScreenDown, cursorTo } = require("node/readline/cursor");
const { placeCursor, tabulate } = require("node/readline/screen");
const { show } = require("support/errors");

const MAX_UNDOS = 2048;
const MAX_KILLS = 32;

const wordBefore = ({ line, cursor }) =>
  cursor - /^\s*(?:[^\w\s]+|\w+)?/.exec([...line.slice(0, cursor)].reverse().join(""))[0].length;
const wordAfter = ({ line, cursor }) =>
  cursor + /^(?:\s+|[^\w\s]+|\w+)?\s*/.exec(line.slice(cursor))[0].length;
const characterBefore = ({ line, cursor }) =>
  Math.max(0, cursor - (line.codePointAt(cursor - 2) > 0xffff ? 2 : 1));
const characterAfter = ({ line, cursor }) => cursor + (line.codePointAt(cursor) > 0xffff ? 2 : 1);
const lineStart = () => 0;
const lineEnd = ({ line }) => line.length;

const move = (target) => (editor, rl) => placeCursor(rl, target(rl));
const erase = (target) => (editor, rl) => editor.erase(target(rl));
const kill = (target) => (editor, rl) => editor.kill(target(rl));

// What each key does, by its modifiers and name.
const BINDINGS = {
  __proto__: null,
  left: move(characterBefore),
  right: move(characterAfter),
  home: move(lineStart),
  end: move(lineEnd),
  backspace: erase(characterBefore),
  delete: erase(characterAfter),
  up: (editor) => editor.recall(1),
  down: (editor) => editor.recall(-1),
  escape() {},
  "ctrl a": move(lineStart),
  "ctrl e": move(lineEnd),
  "ctrl b": move(characterBefore),
  "ctrl f": move(characterAfter),
  "ctrl left": move(wordBefore),
  "ctrl right": move(wordAfter),
  "ctrl h": erase(characterBefore),
  "ctrl w": erase(wordBefore),
  "ctrl backspace": erase(wordBefore),
  "ctrl delete": erase(wordAfter),
  "ctrl u": kill(lineStart),
  "ctrl k": kill(lineEnd),
  "ctrl shift backspace": kill(lineStart),
  "ctrl shift delete": kill(lineEnd),
  "ctrl p": (editor) => editor.recall(1),
  "ctrl n": (editor) => editor.recall(-1),
  "ctrl y": (editor) => editor.yank(),
  "ctrl c": (editor, rl) => rl.emit("SIGINT") || editor.quit("Ctrl+C"),
  "ctrl d": (editor, rl) =>
    rl.line === "" ? editor.quit("Ctrl+D") : editor.erase(characterAfter(rl)),
  "ctrl z": (editor, rl) => rl.emit("SIGTSTP"),
  "ctrl l"(editor, rl) {
    cursorTo(rl.output, 0, 0);
    clearScreenDown(rl.output);
    rl._refreshLine();
  },
  "meta b": move(wordBefore),
  "meta f": move(wordAfter),
  "meta d": erase(wordAfter),
  "meta delete": erase(wordAfter),
  "meta backspace": erase(wordBefore),
  "meta y": (editor) => editor.yankEarlier(),
};

function chordOf({ ctrl, meta, shift, name }) {
  if (ctrl) return shift ? `ctrl shift ${name}` : `ctrl ${name}`;
  return meta ? `meta ${name}` : name;
}

function commonPrefix(words) {
  const sorted = words.toSorted();
  const [first, last] = [sorted[0] ?? "", sorted.at(-1)];
  let length = 0;
  while (length < first.length && first[length] === last[length]) length++;
  return first.slice(0, length);
}

class Editor {
  #rl;
  #session;
  #undos = [];
  #redos = [];
  #kills = []; // The newest first.
  #yanked = -1; // Which of them the last key has inserted.
  #searchPrefix = null; // What was typed before Up or Down.
  #previousName;

  constructor(rl, session) {
    this.#rl = rl;
    this.#session = session;
  }

  press(text, key = {}) {
    const rl = this.#rl;
    const chord = chordOf(key);
    const previousName = this.#previousName;
    this.#previousName = key.name;
    if (chord !== "meta y") this.#yanked = -1;
    if ((chord === "up" || chord === "down") && !key.shift) {
      this.#searchPrefix ??= rl.line.slice(0, rl.cursor);
    } else if (this.#searchPrefix !== null) {
      this.#searchPrefix = null;
      if (rl.historyIndex === rl.history.length) rl.historyIndex = -1;
    }
    const followsReturn = this.#session.takeReturn();
    if (key.sequence === "\x1f") this.#restore(this.#undos, this.#redos);
    else if (key.sequence === "\x1e") this.#restore(this.#redos, this.#undos);
    else if (chord in BINDINGS) BINDINGS[chord](this, rl);
    else if (chord === "return") this.#submit(true);
    else if (chord === "enter") followsReturn || this.#submit(false);
    else if (chord === "tab" && rl.completer && rl.isCompletionEnabled)
      this.#complete(previousName === "tab");
    else if (!key.ctrl && !key.meta && typeof text === "string") this.#type(text);
  }

  quit(keys) {
    this.#session.interrupt(keys);
  }

  #type(text) {
    text.split(/\r\n|[\n\r\u2028\u2029]/).forEach((part, index) => {
      if (index > 0) this.#submit(false);
      if (part !== "") this.insert(part);
    });
  }

  #submit(isReturn) {
    const line = this.#remember();
    this.#undos = [];
    this.#redos = [];
    if (isReturn) this.#session.noteReturn();
    this.#rl.clearLine();
    this.#rl._onLine(line);
  }

  // ---- Changing the line

  #save() {
    const { line, cursor } = this.#rl;
    if (this.#undos.push({ line, cursor }) > MAX_UNDOS) this.#undos.shift();
  }

  #show(line, cursor = line.length) {
    Object.assign(this.#rl, { line, cursor })._refreshLine();
  }

  #restore(from, to) {
    if (from.length === 0) return;
    to.push({ line: this.#rl.line, cursor: this.#rl.cursor });
    const { line, cursor } = from.pop();
    this.#show(line, cursor);
  }

  #replace(start, end, text) {
    const { line } = this.#rl;
    this.#save();
    this.#show(line.slice(0, start) + text + line.slice(end), start + text.length);
  }

  insert(text) {
    const rl = this.#rl;
    if (rl.cursor < rl.line.length) {
      this.#replace(rl.cursor, rl.cursor, text);
      return;
    }
    this.#save();
    const { rows } = rl.getCursorPos();
    rl.line += text;
    rl.cursor += text.length;
    if (rl.getCursorPos().rows > rows) rl._refreshLine();
    else rl._writeToOutput(text);
  }

  /** Removes and returns what lies between the cursor and `index`. */
  erase(index) {
    const { line, cursor } = this.#rl;
    const [start, end] = [Math.min(cursor, index), Math.max(cursor, index)];
    const text = line.slice(start, end);
    if (text !== "") this.#replace(start, end, "");
    return text;
  }

  kill(index) {
    const text = this.erase(index);
    if (text === "" || text === this.#kills[0]) return;
    if (this.#kills.unshift(text) > MAX_KILLS) this.#kills.pop();
  }

  yank() {
    if (this.#kills.length === 0) return;
    this.#yanked = 0;
    this.insert(this.#kills[0]);
  }

  yankEarlier() {
    if (this.#yanked < 0) return;
    const { cursor } = this.#rl;
    const start = cursor - this.#kills[this.#yanked].length;
    this.#yanked = (this.#yanked + 1) % this.#kills.length;
    this.#replace(start, cursor, this.#kills[this.#yanked]);
  }

  // ---- History, whose newest line is first

  #remember() {
    const rl = this.#rl;
    const { line, history } = rl;
    if (rl.historySize === 0 || line.trim() === "") return line;
    if (history[0] !== line) {
      const twin = rl.removeHistoryDuplicates ? history.indexOf(line) : -1;
      if (twin >= 0) history.splice(twin, 1);
      if (history.unshift(line) > rl.historySize) history.pop();
    }
    rl.historyIndex = -1;
    rl.emit("history", history);
    return line;
  }

  /** Shows the next older (1) or newer (-1) line that starts with what was typed. */
  recall(step) {
    const rl = this.#rl;
    const { history } = rl;
    const prefix = this.#searchPrefix ?? "";
    let index = rl.historyIndex + step;
    if (history.length === 0 || index < -1 || index > history.length) return;
    while (index in history && (!history[index].startsWith(prefix) || history[index] === rl.line)) {
      index += step;
    }
    this.#save();
    rl.historyIndex = index;
    this.#show(history[index] ?? prefix);
  }

  // ---- Completion

  #complete(isRepeated) {
    const rl = this.#rl;
    rl.pause();
    this.#session.complete(rl.line.slice(0, rl.cursor), (error, result) => {
      if (rl.closed) return;
      rl.resume();
      if (error) rl._writeToOutput(`Tab completion error: ${show(error)}`);
      else this.#offer(result[0] ?? [], result[1], isRepeated);
    });
  }

  #offer(completions, stem, isRepeated) {
    const rl = this.#rl;
    if (completions.length === 0) return;
    const prefix = commonPrefix(completions.filter(Boolean));
    if (prefix.startsWith(stem) && prefix !== stem) {
      this.insert(prefix.slice(stem.length));
    } else if (!stem.startsWith(prefix)) {
      this.#replace(rl.cursor - stem.length, rl.cursor, prefix);
    } else if (isRepeated) {
      rl._writeToOutput(tabulate(completions, rl.columns));
      rl._refreshLine();
    }
  }
}

module.exports = Editor;
