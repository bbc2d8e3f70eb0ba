// Having finished games reviewed, and keeping what that comes to.
import { get, put } from "../api.js";

/**
 * Rates a few of the games that have no rating, and tells whether there were any. Lists can do without, so a
 * storage that refuses them is no fault here.
 * @param {boolean} forScores Whether to take only the wins that need a rating to rank.
 * @param {AbortSignal} signal
 */
export async function rateSome(forScores, signal) {
  const rated = await get(`/ratings?for_scores=${forScores}`, signal);
  return (
    rated.length > 0 &&
    put("/ratings", rated, signal).then(
      () => true,
      () => false,
    )
  );
}
