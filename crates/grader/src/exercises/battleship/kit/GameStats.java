package proj2;

/** The counts of one game. */
public class GameStats {
    // TODO, task 6: Declare the fields.

    public GameStats(int nrShips) {
        // TODO, task 7: Check the argument, and store it.
        throw new UnsupportedOperationException("task 7");
    }

    /** The result is Ship.MISS, Ship.HIT or Ship.SUNK. */
    public void update(int attackResult) {
        // TODO, task 8: Count the attack.
        throw new UnsupportedOperationException("task 8");
    }

    @Override
    public String toString() {
        // TODO, task 9: Return the numbers that the handout asks for, each with a label.
        throw new UnsupportedOperationException("task 9");
    }

    public static void main(String[] args) {
        // TODO, task 10: Test this class. Count some attacks, and print what you expect and what you get.
        throw new UnsupportedOperationException("task 10");
    }
}
