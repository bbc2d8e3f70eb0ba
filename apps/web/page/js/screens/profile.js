// Choosing a name and a portrait.
import { post, put } from "../api.js";
import { openDialog } from "../dialog.js";
import { button, capitalised, field, fill, html } from "../dom.js";
import { faultLine } from "../form.js";
import { portrait } from "../portrait.js";
import { fileButton, showAgain } from "../shell.js";
import { otherPlayers } from "./players.js";

/** @import { Likeness, Profile } from "#types" */

/** In pixels. Even as a PNG of pure noise, a square of this side is under the limit of 1 MiB. */
const MAX_SIDE = 500;

/**
 * A large photo is scaled down. Anything else goes as it is, for the application layer to judge.
 * @param {File} file
 */
async function scaledDown(file) {
  if (file.size <= 1 << 20) return file;
  const picture = await createImageBitmap(file).catch(() => {
    throw new Error("That is not a picture, or it is cut off. Save it again as a PNG, GIF or JPEG.");
  });
  const scale = Math.min(1, MAX_SIDE / Math.max(picture.width, picture.height));
  const canvas = new OffscreenCanvas(Math.ceil(picture.width * scale), Math.ceil(picture.height * scale));
  canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** @param {Profile} profile */
function editProfile(profile) {
  /** @type {Likeness | undefined} Only a choice made in this dialog is sent, as another name has its own portrait. */
  let chosen;
  let uploaded = typeof profile.portrait === "number" ? [profile.portrait] : [];
  const [keep, leave] = [0, 1].map(() => html("input", { type: "radio", name: "whose", required: true }));
  const whose = html(
    "fieldset",
    { class: "stack", hidden: true, disabled: true, "aria-label": "Whose name it is" },
    html("label", "choice", keep, "Rename me, and keep my games"),
    html("label", "choice", leave, "Someone else is playing"),
  );
  const asks = html("input", { type: "checkbox", checked: profile.asks_before_help });
  const name = html("input", { value: profile.name, required: true, input: onName });
  const [gallery, fault] = [html("div", "gallery"), faultLine()];
  /** @param {string} [message] */
  const refuse = (message) => fill(fault, message);

  function onName() {
    whose.hidden = whose.disabled = !profile.can_keep_games || name.value === profile.name;
    drawGallery();
  }

  function drawGallery() {
    const selected = chosen ?? (name.value === profile.name ? (profile.portrait ?? profile.portraits[0]) : undefined);
    /** @param {Likeness} choice */
    const option = (choice) => {
      const click = () => {
        chosen = choice;
      };
      const radio = html("input", { type: "radio", name: "portrait", checked: choice === selected, click });
      const label = typeof choice === "number" ? "Your own" : capitalised(String(choice));
      return html(
        "label",
        {},
        html("span", { class: "frame", "aria-hidden": true }, portrait(choice, name.value)),
        radio,
        label,
      );
    };
    fill(gallery, [...profile.portraits, "none", ...uploaded].map(option));
  }

  /** @param {File} file */
  async function upload(file) {
    const stored = await post("/portraits", await scaledDown(file));
    [chosen, uploaded] = [stored, [stored]];
    refuse();
    drawGallery();
  }

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    const change = { name: name.value, portrait: chosen, keep_games: whose.disabled || keep.checked };
    put("/profile", change)
      .then(() => put("/preferences", { asks_before_help: asks.checked }))
      .then(
        () => showAgain(),
        (error) => refuse(error.message),
      );
  }

  drawGallery();
  const picker = fileButton(
    "Upload a picture",
    "image/png,image/gif,image/jpeg",
    32,
    (file) => upload(file).catch((error) => refuse(error.message)),
    refuse,
  );
  const form = html(
    "form",
    { class: "stack", submit },
    field("Your name", name),
    whose,
    html("fieldset", {}, html("legend", "faint", "Your character's portrait"), gallery),
    html("div", "row", picker, html("span", "faint", "PNG, GIF or JPEG, facing left")),
    html("label", "choice", asks, "Ask before a hint or undo marks a game as assisted"),
    html("div", "stack foot", fault, html("button", "primary", "Save")),
  );
  openDialog("Who is playing?", otherPlayers(profile), form);
}

/** @param {Profile} profile */
export function profileButton(profile) {
  const picture =
    profile.portrait !== "none" && html("span", "frame", portrait(profile.portrait ?? profile.portraits[0], "", true));
  return button([picture, `Playing as ${profile.name}`], () => editProfile(profile), { class: "me" });
}
