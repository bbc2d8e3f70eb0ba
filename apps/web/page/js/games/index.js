// Finding a game's drawing module, which is the file here that has the game's name.

/** @import { GameModule } from "#types" */

/**
 * @param {string} name
 * @returns {Promise<GameModule | undefined>}
 */
export async function findModule(name) {
  try {
    return (await import(`./${name}.js`)).default;
  } catch (error) {
    // The browser logs a missing file by itself, but not a fault in one.
    if (!(error instanceof TypeError && error.message.includes("module"))) console.error(error);
  }
}

/**
 * The module of a game that is about to be drawn.
 * @param {string} game
 * @param {string} title
 */
export async function moduleOf(game, title) {
  const module = await findModule(game);
  if (module) return module;
  throw new Error(`The browser has no board for ${title}. Run “fogbound play ${game}” to play it in a terminal.`);
}
