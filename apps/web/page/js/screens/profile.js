// Choosing a name and a portrait.
import { post, send } from "../api.js";
import { button, capitalised, field, fill, html } from "../dom.js";
import { portrait } from "../portrait.js";
import { fileButton, openDialog, showAgain } from "../shell.js";

/** @import { Likeness, Profile, Uploaded } from "#types" */

/** @param {Profile} profile */
function editProfile(profile) {
  /** @type {Likeness | undefined} Only a choice made in this dialog is sent, as another name has its own portrait. */
  let chosen;
  let uploaded = typeof profile.portrait === "number" ? [profile.portrait] : [];
  const keep = html("input", { type: "checkbox", checked: profile.can_keep_games });
  const name = html("input", { value: profile.name, required: true, input: drawGallery });
  const [gallery, fault] = [html("div", "gallery"), html("p", { class: "bad slot", role: "alert" })];
  /** @param {string} [message] */
  const refuse = (message) => fill(fault, message);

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
    /** @type {Uploaded} */
    const stored = await post("/portraits", file);
    [chosen, uploaded] = [stored.portrait, [stored.portrait]];
    refuse();
    drawGallery();
  }

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    const change = { name: name.value, portrait: chosen, keep_games: keep.checked };
    send("PUT", "/profile", change).then(
      () => showAgain(),
      (error) => refuse(error.message),
    );
  }

  drawGallery();
  const picker = fileButton(
    "Upload a picture",
    "image/png,image/gif,image/jpeg",
    1,
    (file) => upload(file).catch((error) => refuse(error.message)),
    refuse,
  );
  const form = html(
    "form",
    { class: "stack", submit },
    field("Your name, for new games and their scores", name),
    profile.can_keep_games &&
      html("label", "choice", keep, `Keep the games, wins and lessons played as “${profile.name}”`),
    html("fieldset", {}, html("legend", "faint", "Your character's portrait"), gallery),
    html("div", "row", picker, html("span", "faint", "PNG, GIF or JPEG, up to 1 MiB, facing left")),
    fault,
    html("button", "primary", "Save"),
  );
  openDialog("Who is playing?", form);
}

/** @param {Profile} profile */
export function profileButton(profile) {
  const picture =
    profile.portrait !== "none" && html("span", "frame", portrait(profile.portrait ?? profile.portraits[0], "", true));
  return button([picture, `Playing as ${profile.name}`], () => editProfile(profile), { class: "me" });
}
