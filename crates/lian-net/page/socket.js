// The connection to the server, which is opened again whenever it is lost.

/** @import { Reply, Request } from "./protocol.js" */

/** A browser does not show pings, so the page asks for something after this many quiet milliseconds. */
const QUIET = 3000;
/** With no answer after this many more, the connection counts as lost. */
const PATIENCE = 5000;
const RETRY = 1500;

/** @type {WebSocket | null} */
let socket = null;
let timer = 0;
/** @type {{greeting: () => Request, receive: (reply: Reply) => void, lost: () => void} | null} */
let client = null;

/**
 * Connects, and stays connected until `disconnect`.
 * @param {NonNullable<typeof client>} newClient
 */
export function connect(newClient) {
  client = newClient;
  open();
}

export function disconnect() {
  client = null;
  drop();
}

/**
 * Sends a request, and returns whether there was a connection to send it on.
 * @param {Request} request
 */
export function send(request) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(request));
  return true;
}

function open() {
  drop();
  // A forgotten tab must not take the seat from the one that is in use.
  if (document.hidden) return;
  const url = new URL(".", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  socket = new WebSocket(url);
  socket.onopen = () => client && send(client.greeting());
  socket.onmessage = ({ data }) => {
    /** @type {Reply} */
    const reply = JSON.parse(data);
    // The answer to a knock takes as long as the organiser does.
    if (reply.type === "knocked") clearTimeout(timer);
    else after(QUIET, probe);
    client?.receive(reply);
  };
  socket.onclose = lose;
  after(PATIENCE, lose);
}

function drop() {
  clearTimeout(timer);
  if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  socket = null;
}

function probe() {
  send({ type: "tournaments" });
  after(PATIENCE, lose);
}

function lose() {
  drop();
  after(RETRY, open);
  client?.lost();
}

/**
 * @param {number} millis
 * @param {() => void} action
 */
function after(millis, action) {
  clearTimeout(timer);
  timer = setTimeout(action, millis);
}

// A phone that wakes up should not wait for a timer.
const hurry = () => client && !socket && !document.hidden && open();
document.addEventListener("visibilitychange", hurry);
addEventListener("online", hurry);
addEventListener("offline", () => client && lose());
