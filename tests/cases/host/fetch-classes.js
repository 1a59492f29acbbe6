// Headers, Request and Response, with no network.
const attempt = async (work) => {
  try {
    console.log(await work());
  } catch (error) {
    console.log(error.name, error.message);
  }
};

(async () => {
  const headers = new Headers([["B", " 1 "], ["a", "2"], ["b", "3"], ["Set-Cookie", "x"], ["set-cookie", "y"]]);
  console.log(JSON.stringify([[...headers], headers.get("B"), headers.getSetCookie()]));
  await attempt(() => headers.append("a b", "1"));
  await attempt(() => headers.set("a", "1\r\nb: 2"));
  await attempt(() => new Request("nowhere"));
  await attempt(() => new Request("http://a.test", { body: "x" }));
  await attempt(() => new Response("x", { status: 204 }));
  await attempt(() => Response.redirect("http://a.test").headers.set("a", "b"));

  const first = new Request("http://a.test", { method: "post", body: new URLSearchParams("a=b c") });
  const second = new Request(first);
  console.log(first.bodyUsed, second.method, second.url, (await second.formData()).get("a"));
  await attempt(() => first.text());

  const response = Response.json({ a: 1 }, { status: 201 });
  const twin = response.clone();
  console.log(response.ok, response.headers.get("content-type"), await response.json());
  for await (const chunk of twin.body) console.log(chunk.length, twin.bodyUsed);
  await attempt(async () => (await (await fetch("data:text/html;a=b,%3Cp%3E")).blob()).type);
})();
