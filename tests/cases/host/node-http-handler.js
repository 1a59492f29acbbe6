// A handler is called in the same process, with a stream for its socket.
const http = process.getBuiltinModule("http");
const { PassThrough } = process.getBuiltinModule("stream");

const server = http.createServer((request, response) => {
  response.setHeader("A", "1").appendHeader("a", ["2"]);
  console.log(response.headersSent, response.getHeaders(), response.getRawHeaderNames());
  response.writeHead(404, { "Content-Length": 2, Connection: "close" }).write("n");
  try {
    response.setHeader("b", "1");
  } catch ({ code }) {
    console.log(code, response.headersSent, response.statusMessage);
  }
  response.end("o");
});
console.log(server.listening, server.address());

function Response(request) {
  http.ServerResponse.call(this, request);
  this.sendDate = false;
}
Object.setPrototypeOf(Response.prototype, http.ServerResponse.prototype);

async function call(method) {
  const socket = new PassThrough({ encoding: "latin1" });
  const request = Object.assign(new http.IncomingMessage(socket), { method });
  const response = new Response(request);
  response.assignSocket(socket);
  server.emit("request", request, response);
  await new Promise((resolve) => response.on("finish", resolve));
  console.log(JSON.stringify(socket.read()));
}
call("GET").then(() => call("HEAD"));
