import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

/** Strange Planet as a student might write it. It shares no code with the engine. */
public class StrangePlanet {
    static class Cell {
        int row, col, frequency, countdown;
        char ground;
        boolean hasTrap;
        Goblin goblin;

        boolean isNextTo(Cell other) {
            return Math.max(Math.abs(row - other.row), Math.abs(col - other.col)) == 1;
        }

        @Override
        public String toString() {
            return "(" + row + ", " + col + ")";
        }
    }

    static class Goblin {
        Cell cell;
        String[] route;
        int moves;
    }

    private static final String[] COLOURS = {"1;32;42", "1;34;44", "1;37;47", "41"};

    private final boolean isExtension;
    private final int rows, cols;
    private final List<Cell> cells = new ArrayList<>(), volcanoes = new ArrayList<>();
    private final List<Goblin> goblins = new ArrayList<>();
    private int oxygen, hp;
    private Cell player;

    public static void main(String[] args) throws IOException {
        try (Scanner file = new Scanner(new File("input/map-" + args[0] + ".txt"))) {
            new StrangePlanet(file, args[0].equals("extension")).run();
        }
    }

    private StrangePlanet(Scanner file, boolean isExtension) {
        this.isExtension = isExtension;
        rows = file.nextInt();
        cols = file.nextInt();
        oxygen = file.nextInt();
        hp = file.nextInt();
        int goblinCount = file.nextInt();
        int trapCount = isExtension ? file.nextInt() : 0;
        int volcanoCount = isExtension ? file.nextInt() : 0;
        for (int i = 0; i < rows * cols; i++) {
            Cell cell = new Cell();
            cell.row = i / cols;
            cell.col = i % cols;
            cell.ground = file.next().charAt(0);
            cells.add(cell);
        }
        for (int i = 0; i < goblinCount; i++) {
            Goblin goblin = new Goblin();
            goblin.cell = at(file.nextInt(), file.nextInt());
            goblin.cell.goblin = goblin;
            goblin.route = file.nextLine().trim().split(" +");
            goblins.add(goblin);
        }
        for (int i = 0; i < trapCount; i++) at(file.nextInt(), file.nextInt()).hasTrap = true;
        for (int i = 0; i < volcanoCount; i++) {
            Cell volcano = at(file.nextInt(), file.nextInt());
            volcano.ground = 'V';
            volcano.frequency = volcano.countdown = file.nextInt();
            volcanoes.add(volcano);
        }
        player = at(rows - 1, 0);
    }

    private Cell at(int row, int col) {
        return cells.get(row * cols + col);
    }

    private static void say(String colour, String text) {
        System.out.println("\033[1;" + colour + "m" + text + "\033[0;0m");
    }

    private void run() {
        show();
        while (hp > 0 && oxygen > 0 && player != at(0, cols - 1)) {
            movePlayer(ask());
            for (Goblin goblin : new ArrayList<>(goblins)) moveGoblin(goblin);
            for (Cell volcano : volcanoes) if (--volcano.countdown == 0) erupt(volcano);
            show();
        }
        say("33;41", hp > 0 && oxygen > 0 ? "Congrats! You win!" : "Bad Luck! You lose.");
    }

    private void show() {
        StringBuilder text = new StringBuilder("   ");
        for (int col = 0; col < cols; col++) text.append(col).append("     ");
        text.append("\n");
        int near = 0;
        for (Cell cell : cells) {
            if (cell.col == 0) text.append(cell.row).append(" ");
            text.append(draw(cell));
            if (cell.col == cols - 1) text.append("\n\n");
            if (cell.hasTrap && cell.isNextTo(player)) near++;
        }
        System.out.println(text + "Oxygen: " + oxygen + ", HP: " + hp + (isExtension ? ", Trap: " + near : ""));
    }

    private String draw(Cell cell) {
        String colour = "\033[" + COLOURS["PSMV".indexOf(cell.ground)] + "m", middle = " ";
        if (cell == player) middle = "\033[1;31mA" + colour;
        else if (cell.goblin != null) middle = "\033[1;31mG" + colour;
        else if (cell.hasTrap) middle = "\033[2;97m " + colour;
        else if (cell.ground == 'V') middle = "\033[2;97m" + cell.countdown + colour;
        return colour + " " + middle + " \033[0m   ";
    }

    private Cell reach(Cell from, String move) {
        int row = from.row + (move.equals("D") ? 1 : move.equals("U") ? -1 : 0);
        int col = from.col + (move.equals("R") ? 1 : move.equals("L") ? -1 : 0);
        if (row < 0 || row >= rows || col < 0 || col >= cols) {
            say("31;46", "Next move is out of boundary!");
            return null;
        }
        return "PS".indexOf(at(row, col).ground) < 0 ? null : at(row, col);
    }

    private Cell ask() {
        Cell target = null;
        while (target == null) {
            System.out.print("Next move (U, D, R, L): ");
            // A new Scanner loses what the last one read ahead, so the grader must send one line at a time.
            String move = new Scanner(System.in).next();
            if (move.matches("[UDRL]")) target = reach(player, move);
            else System.out.println("Invalid command. Please enter one of {U, D, R, L}.");
        }
        return target;
    }

    private void movePlayer(Cell target) {
        oxygen -= player.ground == 'S' ? 2 : 1;
        player = target;
        if (target.goblin != null) {
            kill(target.goblin);
            hp--;
            say("31;46", "A goblin at cell " + target + " meets Player. The goblin died. Player's HP - 1.");
        } else if (target.hasTrap) {
            target.hasTrap = false;
            hp--;
            oxygen--;
            say("31;43", "You entered a trap at " + target + "! HP - 1.");
        }
    }

    private void moveGoblin(Goblin goblin) {
        Cell target = reach(goblin.cell, goblin.route[goblin.moves++ % goblin.route.length]);
        if (target == null || target.goblin != null) return;
        if (target == player) {
            hp--;
            System.out.println("\033[1;31;46mPlayer meets a Goblin! Player's HP - 1.\033[0m");
        } else if (target.hasTrap) {
            target.hasTrap = false;
            say("31;43", "A goblin entered a trap at " + target + "and died.");
        } else {
            goblin.cell.goblin = null;
            goblin.cell = target;
            target.goblin = goblin;
            say("31;46", "Goblin enters the cell " + target + ".");
            return;
        }
        kill(goblin);
        say("31;46", "Goblin dies right after the movement.");
    }

    private void erupt(Cell volcano) {
        volcano.countdown = volcano.frequency;
        say("33;41", "Volcano erupts! ");
        if (player.isNextTo(volcano)) hp--;
        for (Goblin goblin : new ArrayList<>(goblins)) if (goblin.cell.isNextTo(volcano)) kill(goblin);
    }

    private void kill(Goblin goblin) {
        goblin.cell.goblin = null;
        goblins.remove(goblin);
    }
}
