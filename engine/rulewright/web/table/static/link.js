// The line to the server: what it has said so far, and the way to ask it things.

import { t } from "./language.js";

/** The sections of this seat's screen, as the server last sent each. */
export const screen = {};

/** In the studio this page is in a frame, which stands in for the socket. One person then plays every seat. */
export const inStudio = Boolean(window.frameElement);

const PATIENCE = 10_000; // ms without a reply, after which the line counts as dead
const DOUBLE_TAP = 400; // ms after a move in which a second tap would land on whatever comes next
const LOST = t("The connection dropped. Look at the log before you try again.");

const waiting = new Map();
let socket, retry, listener;
let lastId = 0;
let failures = 0;
let moving = false;

/** `listener.update(message)` is called after each change, and `listener.ready()` when `canMove` may have changed. */
export function join(to) {
  listener = to;
  connect();
  if (inStudio) return;
  // A phone that has slept may hold a socket that looks open and is not.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  setInterval(() => isOpen() && !document.hidden && ask({ do: "ping" }), 2 * PATIENCE);
}

const isOpen = () => socket?.readyState === WebSocket.OPEN;
export const canMove = () => isOpen() && !moving;
export const isLost = () => failures > 0;

function hangUp() {
  clearTimeout(retry);
  if (socket) {
    socket.onmessage = socket.onclose = null;
    socket.close();
  }
  // Nothing is sent again: the server may have done it already.
  for (const settle of [...waiting.values()]) settle({ error: LOST });
  listener.ready();
}

function connect() {
  hangUp();
  socket = inStudio ? window.frameElement.openSocket() : new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/live`);
  socket.onclose = lost;
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    failures = 0;
    if (message.reply) waiting.get(message.reply.id)?.(message.reply);
    else {
      Object.assign(screen, message.sections);
      listener.update(message);
    }
    listener.ready();
  };
}

async function lost() {
  failures += 1;
  hangUp();
  retry = setTimeout(connect, Math.min(250 * failures, 2000));
  // A refused socket does not say why. If the seat is gone, its address has a page that does.
  const answer = await fetch(location.pathname, { method: "HEAD" }).catch(() => null);
  if (answer?.status === 404) location.reload();
}

/** Resolves to the reply, which has `error` if nothing was done. */
export function ask(request) {
  if (!isOpen()) return Promise.resolve({ error: t("The table is out of reach for now.") });
  const id = ++lastId;
  return new Promise((resolve) => {
    const timer = inStudio ? null : setTimeout(lost, PATIENCE);
    waiting.set(id, (reply) => {
      clearTimeout(timer);
      waiting.delete(id);
      resolve(reply);
    });
    socket.send(JSON.stringify({ ...request, id }));
  });
}

/** Asks for a change to the game as this page shows it. Resolves to null if another move has only just been made. */
export async function move(request) {
  if (moving) return null;
  moving = true;
  listener.ready();
  const reply = await ask({ ...request, step: screen.step });
  setTimeout(() => {
    moving = false;
    listener.ready();
  }, DOUBLE_TAP);
  return reply;
}
