// What the page knows, and its line to the editor, which holds the draft for every tab.
import { toast } from "./parts.js";

export const state = { draft: null, news: {}, library: null, picked: "", picks: 0, stopped: false };
const listeners = {};
export const on = (events, listener) => events.split(" ").forEach((name) => (listeners[name] ??= []).push(listener));
export const tell = (name, ...details) => listeners[name]?.forEach((listener) => listener(...details));

export const pieces = () => state.draft?.drawing?.pieces ?? [];
export const picked = () => pieces().find((piece) => piece.name === state.picked);

// `picks` counts the GM's own choices, and not a piece's change of name.
export function pick(name, own = true) {
  if (name === state.picked) return;
  state.picked = name;
  state.picks += own;
  tell("pick");
}

// Most pieces are named by their place in the file, which shifts as others come and go.
function follow(was, among) {
  const alike = (list) => list.filter((piece) => piece.kind === was.kind), now = alike(pieces());
  const same = now.find((piece) => (was.kind === "unit" ? piece.id === was.id : `${piece.at} ${piece.line}` === `${was.at} ${was.line}`));
  return now.length === alike(among).length && picked() ? was.name : (same?.name ?? "");
}

function hear({ draft, notices = [], ...news }) {
  notices.forEach((notice) => toast(notice));
  if (draft && draft.view > (state.draft?.view ?? 0)) {
    const [before, was, among] = [state.draft, picked(), pieces()];
    state.draft = draft;
    if (was) state.picked = follow(was, among);
    else if (before?.revision !== draft.revision && !isBusy()) state.picked = ""; // a wall, which is not listed
    tell("draft", before);
  }
  // An answer that was overtaken holds the odds of an older version.
  if (news.view === state.draft?.view) {
    state.news = news;
    tell("news");
  }
}

function reached(yes) {
  if (state.stopped === !yes) return;
  state.stopped = !yes;
  tell("stopped");
}

// Gives { answer }, or { refusal } after showing it unless it is `quiet`.
async function post(address, body, quiet) {
  let reply;
  try {
    const response = await fetch(address, { method: "POST", body });
    reached(![403, 503].includes(response.status));
    reply = await response.json().catch(() => ({ refusal: "The editor could not do that. Its terminal says why." }));
  } catch {
    reached(false);
  }
  if (state.stopped) reply = { refusal: "The editor has stopped, so that was not done." };
  hear(reply);
  if (reply.refusal && !quiet) toast(reply.refusal, true);
  return reply;
}

export const call = (name, fields = {}, quiet = false) =>
  post(`call/${name}`, JSON.stringify({ seen: state.draft?.view ?? 0, ...fields }), quiet);

export const upload = (file, kind) => post(`upload/?${new URLSearchParams({ name: file.name, kind })}`, file);

// Changes go one at a time, each on the last one's result. `fields` may be a function, called then.
let queue = Promise.resolve(), waiting = 0;
export const isBusy = () => waiting > 0;

export function change(name, fields = {}) {
  document.body.dataset.busy = ++waiting;
  const sent = queue.then(() => call(name, { revision: state.draft.revision, ...(fields instanceof Function ? fields() : fields) }));
  const done = (reply) => ((document.body.dataset.busy = --waiting), hurry(), reply);
  return (queue = sent.then(done, (error) => (reportError(error), done({ refusal: String(error) }))));
}

// The piece that it makes or moves is then picked, unless another has been meanwhile.
export async function edit(what) {
  const { picks } = state, reply = await change("edit", () => ({ edit: what instanceof Function ? what() : what }));
  if (reply.refusal) tell("refused");
  else if (state.picks === picks && (reply.answer || !picked())) pick(nameOf(reply.answer), false);
  return reply;
}

// A second press before the answer would remove whatever has taken the first one's name.
let removing = false;
export async function remove(piece) {
  if (removing) return;
  removing = true;
  await edit({ do: "remove", piece });
  removing = false;
}

// A piece that has gone from the grid to a table has a new name, but the same kind and square.
function nameOf(name) {
  const here = pieces().find((piece) => `${piece.kind}@${piece.at}` === name);
  return pieces().some((piece) => piece.name === name) ? name : (here?.name ?? name);
}

let timer;
const hurry = () => (clearTimeout(timer), (timer = setTimeout(poll, 60)));

export async function poll() {
  if (!isBusy()) await call("news", {}, true);
  const { odds, errand } = state.news, lively = (odds && !odds.done) || errand?.running;
  clearTimeout(timer);
  timer = setTimeout(poll, state.stopped || document.hidden ? 2000 : !lively ? 600 : odds?.battles < 200 ? 100 : 300);
}

// For answers that only matter if nothing newer has been asked. One request is out at a time.
export function latest(work) {
  let running = false, again = false;
  return async function run() {
    if (running) return void (again = true);
    running = true;
    try {
      await work(() => again);
    } finally {
      running = false;
    }
    if (again) (again = false), run();
  };
}
