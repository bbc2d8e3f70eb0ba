// `site/build --relay URL` writes this file anew.

/** @type {string | undefined} */
export const RELAY = undefined;
