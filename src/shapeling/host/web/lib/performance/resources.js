// PerformanceResourceTiming. https://w3c.github.io/resource-timing/
"use strict";

const { postImmediate } = require("support/bindings/loop");
const web = require("web");
const { fireEvent, isEventTarget } = require("web/events");
const { PerformanceEntry, defineEntry, entries } = require("web/performance/entries");
const { announce, buffers } = require("web/performance/observer");

const HEADER_SIZE = 300; // What the spec counts for any response's headers.

let bufferSize = 250;
const overflow = [];

class PerformanceResourceTiming extends PerformanceEntry {}

/** `timing` is a https://fetch.spec.whatwg.org/#fetch-timing-info */
function fieldsOf(timing, initiatorType, cacheMode, responseStatus, deliveryType) {
  const connection = timing.finalConnectionTimingInfo;
  const sizeOnWire = cacheMode === "validated" ? HEADER_SIZE : timing.encodedBodySize + HEADER_SIZE;
  return {
    initiatorType,
    nextHopProtocol: connection?.ALPNNegotiatedProtocol,
    workerStart: timing.finalServiceWorkerStartTime,
    redirectStart: timing.redirectStartTime,
    redirectEnd: timing.redirectEndTime,
    fetchStart: timing.postRedirectStartTime,
    domainLookupStart: connection?.domainLookupStartTime,
    domainLookupEnd: connection?.domainLookupEndTime,
    connectStart: connection?.connectionStartTime,
    connectEnd: connection?.connectionEndTime,
    secureConnectionStart: connection?.secureConnectionStartTime,
    requestStart: timing.finalNetworkRequestStartTime,
    responseStart: timing.finalNetworkResponseStartTime,
    responseEnd: timing.endTime,
    transferSize: cacheMode === "local" ? 0 : sizeOnWire,
    encodedBodySize: timing.encodedBodySize,
    decodedBodySize: timing.decodedBodySize,
    deliveryType,
    responseStatus,
  };
}

defineEntry(PerformanceResourceTiming, Object.keys(fieldsOf({})));

/** https://w3c.github.io/resource-timing/#marking-resource-timing */
function markResourceTiming(
  timing,
  url,
  initiator,
  global,
  cacheMode,
  body,
  status,
  delivery = "",
) {
  const entry = entries.create(PerformanceResourceTiming, {
    name: url,
    entryType: "resource",
    startTime: timing.startTime,
    duration: timing.endTime - timing.startTime,
    ...fieldsOf(timing, initiator, cacheMode, status, delivery),
  });
  announce(entry);
  if (overflow.length === 0 && buffers.resource.length < bufferSize) buffers.resource.push(entry);
  else if (overflow.push(entry) === 1) postImmediate(drainOverflow);
  return entry;
}

/** Listeners may make room. What they make none for is dropped. */
function drainOverflow() {
  const { performance } = web;
  while (overflow.length > 0) {
    if (buffers.resource.length >= bufferSize && isEventTarget(performance)) {
      fireEvent(performance, "resourcetimingbufferfull");
    }
    const room = bufferSize - buffers.resource.length;
    if (room <= 0) overflow.length = 0;
    else buffers.resource = buffers.resource.concat(overflow.splice(0, room));
  }
}

function setBufferSize(size) {
  bufferSize = size;
}

module.exports = { PerformanceResourceTiming, markResourceTiming, setBufferSize };
