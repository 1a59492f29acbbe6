// https://nodejs.org/api/crypto.html#class-x509certificate
"use strict";

const { toBuffer, toChunk } = require("node/crypto/data");
const { hash } = require("node/crypto/hash");
const { keyObjects, toKeyObject } = require("node/crypto/key_object");
const { codedError, invalidArgValue, unsupported } = require("support/errors");
const { expectBoolean, expectObject, expectOneOf, expectString } = require("support/expect");
const { defineInspection, internalSlot } = require("support/webidl");
const { defineClone } = require("web/bindings/cloning");
const extra = require("web/crypto/extra");

const certificates = internalSlot("X509Certificate"); // As the binding's `read` gives it.

/** Such as "Sep  3 21:40:37 2022 GMT". */
function showTime(time) {
  const [, day, month, year, clock] = new Date(time).toUTCString().split(" ");
  return `${month} ${day.replace(/^0/, " ")} ${clock} ${year} GMT`;
}

const fingerprint = (name, { raw }) => hash(name, raw).toUpperCase().match(/../g).join(":");

// In the order that inspection shows them.
const ATTRIBUTES = {
  subject: (fields) => fields.subject,
  subjectAltName: (fields) => fields.subjectAltName,
  issuer: (fields) => fields.issuer,
  infoAccess: (fields) => fields.infoAccess,
  validFrom: (fields) => showTime(fields.notBefore),
  validTo: (fields) => showTime(fields.notAfter),
  validFromDate: (fields) => new Date(fields.notBefore),
  validToDate: (fields) => new Date(fields.notAfter),
  fingerprint: (fields) => fingerprint("sha1", fields),
  fingerprint256: (fields) => fingerprint("sha256", fields),
  fingerprint512: (fields) => fingerprint("sha512", fields),
  keyUsage: (fields) => fields.keyUsage?.slice(),
  serialNumber: (fields) => fields.serialNumber,
  signatureAlgorithmOid: (fields) => fields.signatureAlgorithmOid,
};

function expectName(name, argumentName) {
  if (expectString(name, argumentName).includes("\0")) throw invalidName("Invalid name");
}

const invalidName = (message) => codedError(TypeError, "ERR_INVALID_ARG_VALUE", message);

function checkOptions(options = {}) {
  const { subject = "default" } = expectObject(options, "options");
  expectOneOf(expectString(subject, "options.subject"), "options.subject", [
    "default",
    "always",
    "never",
  ]);
  const flags = {
    wildcards: true,
    partialWildcards: true,
    multiLabelWildcards: false,
    singleLabelSubdomains: false,
  };
  for (const [name, fallback] of Object.entries(flags)) {
    flags[name] = expectBoolean(
      options[name] === undefined ? fallback : options[name],
      `options.${name}`,
    );
  }
  return { subject, ...flags };
}

/** The subject's own names count only if there are no alternative ones, unless asked otherwise. */
function namesToCheck([alternative, own], { subject }) {
  const hasOwn = subject === "always" || (subject === "default" && alternative.length === 0);
  return hasOwn ? [...alternative, ...own] : alternative;
}

/** https://www.rfc-editor.org/rfc/rfc6125#section-6.4.3. Both are in lower case. */
function matchesHost(pattern, host, options) {
  if (pattern === host) return true;
  if (host.startsWith(".")) {
    const labels = pattern.slice(0, -host.length);
    return pattern.endsWith(host) && !(options.singleLabelSubdomains && labels.includes("."));
  }
  const parts =
    options.wildcards && /^([a-z\d-]*)\*([a-z\d-]*)((?:\.[a-z\d-]+){2,})$/.exec(pattern);
  if (!parts) return false;
  const [, before, after, domain] = parts;
  const rest = after + domain;
  if (host.length < before.length + rest.length) return false;
  if (!host.startsWith(before) || !host.endsWith(rest)) return false;
  const matched = host.slice(before.length, -rest.length);
  if (before === "" && after === "") {
    return (options.multiLabelWildcards ? /^[a-z\d.-]+$/ : /^[a-z\d-]+$/).test(matched);
  }
  const isAllowed = options.partialWildcards && !(before && after) && !host.startsWith("xn--");
  return isAllowed && /^[a-z\d-]*$/.test(matched);
}

const foldDomain = (email) => email.replace(/@[^@]*$/, (domain) => domain.toLowerCase());

function expectKey(key, type) {
  const material = keyObjects.ofArgument(key, "pkey");
  if (material.type !== type) throw invalidArgValue("pkey", key);
  return material.handle;
}

const keyOf = (certificate) => extra.certificates.publicKey(certificates.of(certificate).raw);

class X509Certificate {
  constructor(buffer) {
    certificates.attach(this, extra.certificates.read(toChunk(buffer, "utf8", "buffer")));
  }

  get ca() {
    return certificates.of(this).ca;
  }

  get issuerCertificate() {
    return undefined; // Only a TLS connection knows one.
  }

  get publicKey() {
    return (certificates.of(this).publicKey ??= toKeyObject(keyOf(this)));
  }

  get raw() {
    return toBuffer(certificates.of(this).raw.slice());
  }

  checkEmail(email, options) {
    expectName(email, "email");
    const names = namesToCheck(certificates.of(this).emails, checkOptions(options));
    return names.map(foldDomain).includes(foldDomain(email)) ? email : undefined;
  }

  checkHost(name, options) {
    expectName(name, "name");
    options = checkOptions(options);
    const names = namesToCheck(certificates.of(this).hosts, options);
    return names.find((each) => matchesHost(each.toLowerCase(), name.toLowerCase(), options));
  }

  checkIP(ip, options) {
    const address = extra.certificates.usualAddress(expectString(ip, "ip"));
    checkOptions(options);
    if (address === undefined) throw invalidName("Invalid IP");
    return certificates.of(this).addresses.includes(address) ? ip : undefined;
  }

  checkIssued(otherCert) {
    const issuer = certificates.ofArgument(otherCert, "otherCert");
    const own = certificates.of(this);
    const idsDiffer = own.authorityKeyId && issuer.keyId && own.authorityKeyId !== issuer.keyId;
    return own.issuer === issuer.subject && issuer.maySignCertificates && !idsDiffer;
  }

  checkPrivateKey(privateKey) {
    return extra.keys.areEqual(expectKey(privateKey, "private"), keyOf(this).handle);
  }

  verify(publicKey) {
    return extra.certificates.isSignedBy(certificates.of(this).raw, expectKey(publicKey, "public"));
  }

  toJSON() {
    return certificates.of(this).pem;
  }

  toLegacyObject() {
    throw unsupported("X509Certificate's toLegacyObject");
  }

  toString() {
    return certificates.of(this).pem;
  }
}

for (const [name, read] of Object.entries(ATTRIBUTES)) {
  Object.defineProperty(X509Certificate.prototype, name, {
    get() {
      return read(certificates.of(this));
    },
    configurable: true,
  });
}
defineInspection(X509Certificate, (certificate) =>
  Object.fromEntries(Object.keys(ATTRIBUTES).map((name) => [name, certificate[name]])),
);
defineClone(X509Certificate.prototype, (original) => new X509Certificate(original.raw));

module.exports = { X509Certificate };
