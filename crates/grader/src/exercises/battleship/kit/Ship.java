package proj2;

/** One ship: where it lies, and how badly it is damaged. */
public class Ship {
    public static final int VERTICAL = 1;
    public static final int HORIZONTAL = 2;

    public static final int MISS = 10;
    public static final int HIT = 11;
    public static final int SUNK = 12;

    // TODO, task 1: Declare the fields.

    /** The row and the column are those of the ship's top or left end. */
    public Ship(String name, int orientation, int size, int row, int column) {
        // TODO, task 2: Check the arguments, and store them.
        throw new UnsupportedOperationException("task 2");
    }

    public String getName() {
        // TODO, task 3: Return the name.
        throw new UnsupportedOperationException("task 3");
    }

    /** Returns MISS, HIT or SUNK. */
    public int attack(int row, int column) {
        // TODO, task 4: Tell whether the ship covers this square, and whether it sinks now.
        throw new UnsupportedOperationException("task 4");
    }

    public static void main(String[] args) {
        // TODO, task 5: Test this class. Make ships, attack them, and print what you expect and what you get.
        throw new UnsupportedOperationException("task 5");
    }
}
