// Drawing a character.
import { html } from "./dom.js";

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
  const src = typeof choice === "number" ? `/api/portraits/${choice}` : `/static/art/portraits/${choice}.svg`;
  const picture = html("img", { class: facesRight ? "portrait mirrored" : "portrait", src, alt: "" });
  picture.addEventListener("error", () => picture.replaceWith(nameplate));
  return picture;
}
