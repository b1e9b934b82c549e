// What only the GM has: undo, fiat, `why`, the mode, and everyone's links.

import { el } from "../static/dom.js";
import { control, given } from "./controls.js";
import { fiatTools, hiddenList } from "./fiat.js";
import { openForm } from "./forms.js";
import { ask, inStudio, screen } from "./link.js";
import { byId, dialog, fold, mover, openDialog, prose, region, showLines, toast } from "./pieces.js";
import { attempt } from "./play.js";

const panel = (title, open, ...children) =>
  el("div", { class: "panel" }, fold(title, el("h2", {}, title), open, children));
const button = (label, onclick, more = {}) => el("button", { "data-key": label, onclick, ...more }, label);
const MOST_UNFOLDED = 6; // hidden entries
let invitations = null;

export function drawTools() {
  const { gm, about } = screen;
  const players = gm.seats.filter(({ id }) => id !== "gm");
  const ahead = players.map(({ id, name, ahead }) => ({ id, name, ahead }));
  const history = (label, what) =>
    mover({ "data-key": label, "aria-describedby": gm[what] && `next-${what}`, onclick: () => attempt({ do: what }) }, label);
  const next = (what, text) => gm[what] && el("p", { id: `next-${what}`, class: "muted" }, text);
  followOwnLink(gm.seats[0]);
  region(byId("own"), [{ ...gm, seats: ahead }, about], () => [
    el(
      "div",
      { class: "toolbar" },
      el(
        "div",
        { class: "actions thirds" },
        !inStudio && [history("Undo", "undo"), history("Redo", "redo")],
        button("Why?", () => why()),
      ),
      !inStudio && [next("undo", `Undo takes back ${gm.undo}`), next("redo", `Redo brings back ${gm.redo}`)],
    ),
    gm.invited.length > 0 && panel("New players", true, gm.invited.map(newcomer)),
    panel("Fiat", false, fiatTools(gm, openForm)),
    players.length > 0 &&
      panel(
        "Play for a player",
        false,
        el("div", { class: "actions" }, players.map((each) => button(each.name, () => playFor(each), { "data-key": `for ${each.id}` }))),
      ),
    gm.extras.length > 0 &&
      panel(
        "Answer ahead",
        false,
        el("p", { class: "muted" }, "Add your say to a player's next action."),
        ahead.map(aheadRow),
      ),
    panel("Mode and options", false, rules(gm, about.mode)),
    about.notes.length > 0 && panel("Your notes", true, el("div", { class: "prose" }, prose(about.notes))),
    gm.hidden.length > 0 && panel("Hidden from players", gm.hidden.length <= MOST_UNFOLDED, hiddenList(gm, attempt)),
  ]);
  if (invitations?.isConnected) drawInvitations();
}

/** After the GM's link is replaced, a reload or a new connection must use the new one. */
function followOwnLink(seat) {
  const token = seat?.link.split("/").pop();
  if (token && !location.pathname.endsWith(token)) history.replaceState(null, "", token);
}

async function tell(request) {
  const reply = await ask(request);
  if (reply.error) toast(reply.error);
}

function newcomer({ id, name, step, said, question, sheet }) {
  const about = { invitation: id, shown: step };
  const answers = {};
  const onsubmit = (event) => {
    event.preventDefault();
    tell({ do: "answer_guest", ...about, text: answers[question.key] ?? "" });
  };
  const refuse = () => confirm(`Drop ${name}? Their link stops working.`) && tell({ do: "uninvite", invitation: id });
  const named = (verb, more) => ({ "aria-label": `${verb} ${name}`, "data-key": `${verb} ${id}`, ...more });
  return el(
    "div",
    { class: "newcomer" },
    el("h3", {}, name, " ", el("span", { class: `badge ${sheet ? "good" : ""}` }, sheet ? "Ready" : "Not finished")),
    said.map((text) => el("p", { class: "muted" }, text)),
    sheet && el("p", {}, sheet.join(" · ")),
    question && el("form", { onsubmit }, control(question, answers), el("button", { class: "primary" }, "Answer")),
    el(
      "div",
      { class: "row" },
      sheet && button("Accept", () => tell({ do: "accept", ...about }), named("Accept", { class: "primary" })),
      button(sheet ? "Reject" : "Cancel", refuse, named(sheet ? "Reject" : "Cancel")),
    ),
  );
}

function aheadRow({ id, name, ahead }) {
  const slots = screen.gm.extras;
  const set = slots
    .filter(({ key }) => key in ahead)
    .map(({ prompt }) => el("span", { class: "badge secret" }, prompt));
  const open = () => {
    const answers = { ...ahead };
    const onsubmit = (event) => {
      event.preventDefault();
      dialog.close();
      tell({ do: "ahead", who: id, answers: given(slots, answers) });
    };
    const keep = el("div", { class: "confirm" }, el("button", { class: "primary" }, "Keep for then"));
    openDialog(
      `${name}'s next action`,
      el(
        "form",
        { onsubmit },
        slots.map((slot) => control(slot, answers)),
        keep,
      ),
    );
  };
  const label = { class: "quiet", "aria-label": `Choose for ${name}`, "data-key": `ahead ${id}` };
  return el("div", { class: "heading" }, el("span", { class: "row" }, name, set), button("Choose", open, label));
}

function rules({ modes, options }, mode) {
  const menu = (name, label, choices, value) => {
    const items = choices.map(([text, words]) => el("option", { value: text, selected: text === value }, words));
    return el("label", { class: "stacked" }, label, el("select", { name, "data-key": `rule ${name}` }, items));
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const chosen = new FormData(event.target);
    const changed = options.filter(({ id, value }) => chosen.get(`option ${id}`) !== value);
    const answers = Object.fromEntries(changed.map(({ id }) => [id, chosen.get(`option ${id}`)]));
    attempt({ do: "rules", mode: chosen.get("mode"), answers });
  };
  const values = (option) => option.values.map((text) => [text, text.replaceAll("_", " ")]);
  return el(
    "form",
    { onsubmit },
    modes.length > 0 && menu("mode", "Mode", modes, mode?.id),
    options.map((option) => menu(`option ${option.id}`, option.name, values(option), option.value)),
    !inStudio && el("p", { class: "muted" }, "This also reads the packs again, and cancels an action under way."),
    mover({ class: "primary", "data-key": "apply" }, "Apply"),
  );
}

export async function why(subject = "") {
  const steps = el("div", { "aria-live": "polite" });
  const box = el("input", {
    id: "subject",
    value: subject,
    placeholder: "A name, then a stat",
    autocapitalize: "none",
    autocomplete: "off",
  });
  const explain = async (event) => {
    event?.preventDefault();
    showLines(steps, await ask({ do: "why", subject: box.value }));
  };
  await explain();
  const label = el("label", { for: "subject", class: "muted" }, "Ask about a number, or tap one on a sheet");
  openDialog(
    "Why?",
    el("form", { onsubmit: explain }, label, el("div", { class: "row" }, box, el("button", {}, "Explain"))),
    steps,
  );
}

async function playFor({ id, name }) {
  const reply = await ask({ do: "actions_of", who: id });
  if (reply.error) return toast(reply.error);
  const play = (action) => {
    dialog.close();
    document.getElementById("play-tab").click();
    attempt({ do: "play", line: `${id} ${action}` });
  };
  const buttons = reply.actions.map(([action, words]) => mover({ onclick: () => play(action) }, words));
  openDialog(
    `Play for ${name}`,
    el("p", { class: "muted" }, "The action begins at once, and you get its questions. Everyone is told."),
    el("div", { class: "actions" }, buttons),
  );
}

// This computer's addresses, the likeliest first, and the one that the GM has chosen in its place.
let addresses = [];
let chosenAddress = "";

export async function invite() {
  addresses = await fetch(`${location.pathname}/addresses`)
    .then((response) => response.json())
    .catch(() => []);
  invitations = el("div");
  drawInvitations();
  openDialog("Invite the players", invitations);
}

function drawInvitations() {
  const { seats, invited, on_loopback: local } = screen.gm;
  const advice = local
    ? [
        "These links work only on this computer. For phones on the same network, serve with ",
        el("code", {}, "--host 0.0.0.0"),
        ".",
      ]
    : "Show each player their own code. Whoever has a link has that seat.";
  const inOrder = [...seats.slice(1), seats[0]];
  region(invitations, [seats, invited.map(({ id, name, present }) => [id, name, present]), chosenAddress], () => [
    el("p", { class: `notice ${local ? "warn" : ""}` }, advice),
    addresses.length > 1 && addressChoice(),
    inOrder.map(invitation),
    el("p", { class: "muted" }, "A new player makes their own character, which you then accept or reject."),
    invited.map((each) => invitation({ ...each, isGuest: true })),
    button("Invite a new player", () => tell({ do: "invite" })),
  ]);
}

function addressChoice() {
  const onchange = (event) => {
    chosenAddress = event.target.value;
    drawInvitations();
  };
  const options = addresses.map((url) => el("option", { selected: url === chosenAddress }, url));
  const select = el("select", { "data-key": "address", onchange }, options);
  return el("p", {}, el("label", {}, "If a phone cannot connect, try another address: ", select));
}

// One code is open at a time, so that a phone cannot scan a neighbour's.
function invitation({ id, name, link, present, isGuest }) {
  if (chosenAddress) link = link.replace(addresses[0], chosenAddress);
  const code = `${location.pathname}/qr/${id}?at=${encodeURIComponent(chosenAddress)}&${link.slice(-4)}`;
  const title = [
    el("strong", {}, name),
    " ",
    el("span", { class: `badge ${present ? "good" : ""}` }, present ? "Here" : "Not here"),
  ];
  const address = el("input", {
    readonly: true,
    value: link,
    "aria-label": `Link for ${name}`,
    onfocus: (event) => event.target.select(),
  });
  const renew = () =>
    confirm(`Make a new link for ${name}? The old one stops working.`) && tell({ do: "renew", seat: id });
  const folded = fold(
    `seat ${id}`,
    title,
    false,
    el("img", { src: code, alt: `QR code for ${name}`, loading: "lazy", width: 220, height: 220 }),
    address,
    el(
      "div",
      { class: "heading" },
      id !== "gm" && el("a", { href: link, target: "_blank" }, "Open in a new tab"),
      !isGuest && button("New link", renew, { class: "quiet", "data-key": `renew ${id}` }),
    ),
  );
  folded.name = "seat";
  folded.className = "invitation";
  return folded;
}
