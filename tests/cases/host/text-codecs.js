// atob, btoa, TextEncoder and TextDecoder.
const show = (f) => { try { console.log(f()); } catch (e) { console.log(e.name, e.code, e.message); } };
for (const text of ['', 'a', 'ab', 'abc', '\xff\xfe', null, 12, '€']) show(() => btoa(text));
for (const text of ['', 'YQ', 'YQ==', ' Y\nQ = = ', 'YWI=', 'YR', 'Y', 'YQ=', 'Y===', '=', 'YQ==YQ==', 'Y-_Q', 'é', null])
  try { console.log([atob(text)]); } catch (e) { console.log(e.name, e.code, e instanceof DOMException); }
show(() => atob());

const encoder = new TextEncoder();
console.log(encoder, new TextDecoder(), `${encoder}`);
for (const text of [undefined, null, 'aé€🙂', '\udc00\ud800']) show(() => encoder.encode(text));
for (let size = 0; size < 11; size++) {
  const target = new Uint8Array(size);
  console.log(encoder.encodeInto('a🙂é\ud800', target), target.join());
}
show(() => encoder.encodeInto('a', []));
show(() => encoder.encodeInto(1, new Uint8Array(1)));

const decode = (label, bytes, options) => escape(new TextDecoder(label, options).decode(new Uint8Array(bytes)));
for (const bytes of [[0xc0, 0x80], [0xe2, 0x82], [0xed, 0xa0, 0x80], [0xf4, 0x90, 0x80, 0x80], [0xf0, 0x9f, 65], [239, 187, 191, 239, 187, 191]])
  show(() => decode('utf-8', bytes));
show(() => decode('utf8', [239, 187, 191, 65], { ignoreBOM: true }));
show(() => decode('utf-8', [255], { fatal: true }));
show(() => decode('utf-16le', [255, 254, 0x3d, 0xd8, 0x42, 0xde, 0x3d, 0xd8, 65, 0, 65]));
show(() => decode('utf-16be', [254, 255, 0, 65]));
show(() => decode('latin1', [0x81, 0xe9]));
show(() => decode('windows-1251', [0xcf, 0x98]));
show(() => decode('gbk', [0xd6, 0xd0, 0xce, 0xc4]));
show(() => decode('sjis', [0x93, 0xfa, 0x87, 0x40]));
show(() => decode('euc-kr', [0xc7, 0xd1]));
show(() => decode('big5', [0xa4, 0xa4]));
show(() => decode('koi8-r', [0xc1]));
for (const label of [' UTF8\n', 'ascii', 'utf-16', 'GB2312', 'l2', 'utf-7', 'replacement', 'rot13', '', null])
  show(() => new TextDecoder(label).encoding);

const stream = new TextDecoder();
console.log([...encoder.encode('\ufeff🙂\ufeff')].map((byte) => escape(stream.decode(Uint8Array.of(byte), { stream: true }))).join());
console.log(stream.decode(Uint8Array.of(0xe2), { stream: true }) + stream.decode(), stream.decode(Uint8Array.of(239, 187, 191, 65)));
const { buffer } = encoder.encode('abcdef');
for (const input of [buffer, new DataView(buffer, 1, 2), new Uint16Array(buffer, 2)]) show(() => stream.decode(input));
try { stream.decode('text'); } catch (e) { console.log(e.code); }
show(() => TextDecoder.prototype.decode.call({}));
