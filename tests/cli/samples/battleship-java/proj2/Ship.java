package proj2;

public class Ship {
    public static final int VERTICAL = 1;
    public static final int HORIZONTAL = 2;
    public static final int MISS = 10;
    public static final int HIT = 11;
    public static final int SUNK = 12;

    private final String name;
    private final int orientation, size, row, column;
    private int hits;

    public Ship(String name, int orientation, int size, int row, int column) {
        int end = size + (orientation == VERTICAL ? row : column);
        if (size < 2 || size > 5 || row < 0 || row > 9 || column < 0 || column > 9 || end > 10) {
            throw new IllegalArgumentException("no such ship");
        }
        this.name = name;
        this.orientation = orientation;
        this.size = size;
        this.row = row;
        this.column = column;
    }

    public String getName() {
        return name;
    }

    /** Counting hits is enough, since no square is attacked twice. */
    public int attack(int row, int column) {
        int along = orientation == VERTICAL ? row - this.row : column - this.column;
        int across = orientation == VERTICAL ? column - this.column : row - this.row;
        if (across != 0 || along < 0 || along >= size) return MISS;
        hits++;
        return hits == size ? SUNK : HIT;
    }
}
