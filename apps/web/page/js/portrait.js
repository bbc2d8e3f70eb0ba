// Drawing a character.
import { art, html } from "./dom.js";
import { transport } from "./transport.js";

/** @import { Likeness } from "#types" */

/**
 * A portrait faces left, and is mirrored to face right. It takes its parent's height and keeps its
 * proportions. A character with none is drawn as its name in magenta.
 * @param {Likeness | null | undefined} choice
 * @param {string} name
 */
export function portrait(choice, name, facesRight = false) {
  const nameplate = html("span", "nameplate", name);
  if (!choice || choice === "none") return nameplate;
  const picture = html("img", { class: facesRight ? "portrait mirrored" : "portrait", alt: "" });
  const giveUp = () => picture.replaceWith(nameplate);
  picture.addEventListener("error", giveUp);
  if (typeof choice === "number")
    transport.pictureAddress(choice).then((src) => picture.setAttribute("src", src), giveUp);
  else picture.src = art(`portraits/${choice}.svg`);
  return picture;
}
