// Messages are cloned, wait for a listener, and may carry ports and buffers.
const { port1, port2 } = new MessageChannel();
const inner = new MessageChannel();
const buffer = new Uint8Array([1, 2]).buffer;
inner.port1.postMessage("sent before the move");
port1.postMessage({ buffer, port: inner.port2 }, [buffer, inner.port2]);
console.log(buffer.detached, port2.hasRef());

for (const [value, transfer] of [[inner.port1], [0, [port1]], [0, [inner.port2]], [() => {}]]) {
  try {
    port1.postMessage(value, transfer);
  } catch (error) {
    console.log(error.name, error.message);
  }
}

port2.onmessage = ({ data, ports }) => {
  console.log(data.buffer.byteLength, ports[0] === data.port, port2.hasRef());
  data.port.once("message", (message) => {
    console.log(message);
    port1.close();
  });
};
port2.on("close", () => {
  console.log("closed");
  const [sender, receiver] = [new BroadcastChannel("news"), new BroadcastChannel("news")];
  sender.onmessage = () => console.log("never");
  receiver.onmessage = (event) => {
    console.log(event.data);
    sender.close();
    receiver.close();
  };
  sender.postMessage(new Map([[1, 2]]));
});
