// The private half of an interface: it listens to the input, and hands lines to questions.
"use strict";

const { addAbortListener } = require("node/events/listeners");
const { Subscriptions, abortError } = require("node/events/waiting");
const { StringDecoder } = require("node/string_decoder");
const { AbortError } = require("support/errors");

const LINE_ENDING = /\r\n|[\n\r\u2028\u2029]/;

class Session {
  #rl;
  #subscriptions = new Subscriptions();
  #decoder = new StringDecoder("utf8");
  #editor = null;
  #partialLine = "";
  #returnTime = null; // When a "\r" came, if it was the last thing to come.
  #question = null;

  /** `complete(line, callback)` asks the interface's completer. */
  constructor(rl, complete) {
    this.#rl = rl;
    this.complete = complete;
  }

  get editor() {
    return (this.#editor ??= new (require("node/readline/editor"))(this.#rl, this));
  }

  open() {
    const rl = this.#rl;
    const { input, output } = rl;
    const subscriptions = this.#subscriptions;
    subscriptions.add(input, "error", (error) => rl.emit("error", error));
    if (rl.terminal) {
      require("node/readline/keys").emitKeypressEvents(input, rl);
      subscriptions.add(input, "keypress", (text, key) => rl._ttyWrite(text, key));
      if (output?.on) subscriptions.add(output, "resize", () => rl._refreshLine());
      input.setRawMode?.(true);
    } else {
      subscriptions.add(input, "data", (data) => this.receive(data));
    }
    subscriptions.add(input, "end", () => {
      const rest = rl.terminal ? rl.line : this.#partialLine + this.#decoder.end();
      if (rest !== "") rl.emit("line", rest);
      rl.close();
    });
    input.resume();
  }

  close() {
    this.#subscriptions.clear();
    if (this.#rl.terminal) this.#rl.input.setRawMode?.(false);
  }

  noteReturn() {
    this.#returnTime = Date.now();
  }

  /** Whether a "\n" that comes now belongs to the "\r" before it. */
  takeReturn() {
    const time = this.#returnTime;
    this.#returnTime = null;
    return time !== null && Date.now() - time <= this.#rl.crlfDelay;
  }

  /** Input that is not from a terminal. */
  receive(data) {
    let text = data === undefined ? "" : this.#decoder.write(data);
    if (text === "") return;
    if (this.takeReturn() && text[0] === "\n") text = text.slice(1);
    if (text.endsWith("\r")) this.noteReturn();
    const lines = text.split(LINE_ENDING);
    lines[0] = this.#partialLine + lines[0];
    this.#partialLine = lines.pop();
    for (const line of lines) this.#rl._onLine(line);
  }

  deliver(line) {
    if (this.#question) this.#withdrawQuestion().answer(line);
    else this.#rl.emit("line", line);
  }

  /** `refuse` is called if there will be no answer. */
  ask(query, signal, answer, refuse) {
    const rl = this.#rl;
    if (signal?.aborted) {
      refuse?.(abortError(signal));
      return;
    }
    rl._checkOpen();
    if (!this.#question) {
      const forget = signal && addAbortListener(signal, () => this.#abort(signal))[Symbol.dispose];
      this.#question = { answer, refuse, forget, prompt: rl.getPrompt() };
      rl.setPrompt(query);
    }
    rl.prompt();
  }

  #withdrawQuestion() {
    const question = this.#question;
    this.#question = null;
    question.forget?.();
    this.#rl.setPrompt(question.prompt);
    return question;
  }

  #abort(signal) {
    const { refuse } = this.#withdrawQuestion();
    this.#rl.clearLine();
    refuse?.(abortError(signal));
  }

  interrupt(keys) {
    this.#rl.close();
    this.#question?.refuse?.(new AbortError(`Aborted with ${keys}`));
  }
}

module.exports = Session;
