// URL and URLSearchParams.
const show = (f) => { try { console.log(f()); } catch (e) { console.log(e.name, e.code, e.message); } };
const url = new URL('https://me:p%40ss@Bücher.example:8443/a/../b c?x=1&y=é#h 🙂');
console.log(url, JSON.stringify(url), Object.keys(url), Object.prototype.toString.call(url));
for (const [input, base] of [['//b/c', 'http://a'], ['?q', 'file:///C:/x'], ['http://0x7f.1/'], ['http://[::ffff:1.2.3.4]'], ['data:,a b'], ['\ud800', 'ws://a:80'], ['http://a:99999'], ['/x'], ['x', 'nope']])
  show(() => new URL(input, base).href);
try { new URL('x', 'nope'); } catch (e) { console.log(e.input, e.base); }
show(() => new URL());
console.log(URL.canParse('a:b'), URL.canParse('b'), URL.parse('b'), URL.parse('b', url).href, new URL('blob:https://a.b/c').origin);
for (const [name, value] of Object.entries({ protocol: 'http', username: 'é', password: '', host: 'h:80', hostname: 'x y', port: '81x', pathname: 'p?q', search: '??a=b c', hash: '', origin: 'no', href: 'bad' }))
  show(() => ((url[name] = value), `${url} ${url.searchParams}`));

const { searchParams } = url;
searchParams.append('t', "~*'()! +");
console.log(url.href, url.searchParams === searchParams);
url.href = 'a://b?c=d';
console.log(searchParams);
searchParams.delete('c');
console.log(url.href);

for (const init of [undefined, '?a=1&&b&=c&a=%zz%ff+%F0%9F%99%82=', { b: 1, 2: null, '\ud800': 'x' }, [['a', 1], new Set('xy')], new Map([[1, 2]]), searchParams, 5, [['a']], ['ab']])
  show(() => new URLSearchParams(init));
const params = new URLSearchParams('z=1&a=2&z=3&\uffff=4&🙂=5&a=6');
console.log(params.size, params.get('z'), params.get('no'), params.getAll('a'), params.has('a', 6), params.has('a', 7), params.has('a', undefined));
params.sort();
console.log(`${params}`);
params.set('z', 0);
params.delete('a', 2);
console.log([...params], params.keys(), Object.fromEntries(params), params[Symbol.iterator] === params.entries);
for (const [name] of params) if (name === 'a') params.append('late', '');
params.forEach(function (value, name, all) { if (name === 'late') console.log(this, all === params); }, [1]);
show(() => params.append('a'));
show(() => params.get());
show(() => params.forEach(1));
show(() => params.get.call({}, 'a'));
class Query extends URLSearchParams {}
console.log(new Query("a=1"), { url: new URL("a:").searchParams });
console.log("%s %s", url, params);
