package proj2;

import java.util.Locale;

public class GameStats {
    private final int nrShips;
    private int hits, misses, sunk;

    public GameStats(int nrShips) {
        this.nrShips = nrShips;
    }

    public void update(int attackResult) {
        if (sunk == nrShips) throw new IllegalStateException("the game is over");
        if (attackResult == Ship.MISS) misses++;
        else hits++;
        if (attackResult == Ship.SUNK) sunk++;
    }

    @Override
    public String toString() {
        int attacks = hits + misses;
        double percentage = attacks == 0 ? 0 : 100.0 * hits / attacks;
        return "Attacks: " + attacks + "\n"
            + "Hits: " + hits + "\n"
            + "Misses: " + misses + "\n"
            + "Hit percentage: " + String.format(Locale.ROOT, "%.1f", percentage) + "%\n"
            + "Ships sunk: " + sunk + "\n"
            + "Ships remaining: " + (nrShips - sunk);
    }
}
