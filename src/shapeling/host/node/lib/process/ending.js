// How a process ends: its exit code, its last events, and the errors that nothing has caught.
"use strict";

const binding = require("node/bindings/process");
const { codedError, invalidArgType, show } = require("support/errors");
const { expectInteger } = require("support/expect");
const { nextTick } = require("support/tools");

let process;
let exitCode;
let captureCallback = null;
let takeInDomain = null;
const reportedPromises = new WeakSet();

function setExitCode(code) {
  const isNumeric = typeof code === "string" && code !== "" && !Number.isNaN(Number(code));
  exitCode = code == null ? undefined : expectInteger(isNumeric ? Number(code) : code, "code");
}

function emitExit() {
  if (!process._exiting) {
    process._exiting = true;
    process.emit("exit", exitCode ?? 0);
  }
  return exitCode ?? 0;
}

function takeException(error, origin) {
  process.emit("uncaughtExceptionMonitor", error, origin);
  if (takeInDomain?.(error)) return true;
  if (captureCallback === null) return process.emit("uncaughtException", error, origin);
  captureCallback(error);
  return true;
}

/** What a rejection is thrown as, if it is no error itself. */
function asError(reason) {
  if (Object(reason) === reason && Object.hasOwn(reason, "stack")) return reason;
  const shown = typeof reason === "string" ? reason : show(reason);
  const message =
    "This error originated either by throwing inside of an async function without a catch block, " +
    "or by rejecting a promise which was not handled with .catch(). " +
    `The promise rejected with the reason "${shown}".`;
  const error = codedError(Error, "ERR_UNHANDLED_REJECTION", message);
  return Object.assign(error, { name: "UnhandledPromiseRejection" });
}

function noticeHandler(promise) {
  const emit = () => process.emit("rejectionHandled", promise);
  // A tick that a job queues comes after all the jobs, and so after the handler.
  if (reportedPromises.delete(promise)) Promise.resolve().then(() => nextTick(emit));
}

const hostListeners = {
  beforeExit: () => process.emit("beforeExit", exitCode ?? 0),
  exit(status) {
    exitCode = status ?? exitCode;
    return emitExit();
  },
  uncaughtException: (error) => takeException(error, "uncaughtException"),
  unhandledRejection(reason, promise) {
    reportedPromises.add(promise);
    binding.watchLateHandling(noticeHandler);
    return (
      process.emit("unhandledRejection", reason, promise) ||
      takeException(asError(reason), "unhandledRejection")
    );
  },
};

const methods = {
  _exiting: false,
  exit(code) {
    if (code !== undefined) setExitCode(code);
    process.reallyExit(emitExit());
  },
  reallyExit(code) {
    binding.exit(code | 0);
  },
  hasUncaughtExceptionCaptureCallback: () => captureCallback !== null,
  setUncaughtExceptionCaptureCallback(callback) {
    if (callback !== null && typeof callback !== "function") {
      throw invalidArgType("fn", ["Function", "null"], callback);
    }
    if (callback !== null && captureCallback !== null) {
      const message =
        "`process.setupUncaughtExceptionCapture()` was called while a capture callback was " +
        "already active";
      throw codedError(Error, "ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET", message);
    }
    captureCallback = callback;
  },
};

/** `take(error)` is asked before any listener, and says whether it has dealt with the error. */
exports.routeExceptions = (take) => {
  takeInDomain = take;
};

/** Starts to hear from the host, and returns the methods to add. */
exports.install = (target) => {
  process = target;
  const accessor = { get: () => exitCode, set: setExitCode, enumerable: true };
  Object.defineProperty(process, "exitCode", accessor);
  binding.listen(hostListeners);
  return methods;
};
