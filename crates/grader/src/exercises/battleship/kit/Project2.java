package proj2;

import java.util.HashSet;
import java.util.Scanner;
import java.util.Set;

/** Plays a game with your two classes. Do not change this file. */
public class Project2 {
    public static void main(String[] args) {
        Ship[] fleet = {
            new Ship("Battleship", Ship.HORIZONTAL, 4, 1, 2),
            new Ship("Destroyer", Ship.HORIZONTAL, 3, 8, 0),
            new Ship("Submarine", Ship.VERTICAL, 2, 5, 7),
        };
        GameStats stats = new GameStats(fleet.length);
        Set<String> attacked = new HashSet<>();
        Scanner keyboard = new Scanner(System.in);
        int afloat = fleet.length;
        while (afloat > 0) {
            System.out.print("Row and column: ");
            if (!keyboard.hasNextLine()) {
                break;
            }
            String square = keyboard.nextLine().replaceAll("[\\s,]", "");
            if (!square.matches("[0-9]{2}") || !attacked.add(square)) {
                System.out.println("Type a square that you have not attacked, such as 3 7.");
                continue;
            }
            int result = attack(fleet, square.charAt(0) - '0', square.charAt(1) - '0');
            stats.update(result);
            if (result == Ship.SUNK) {
                afloat--;
            }
        }
        System.out.println(stats);
    }

    private static int attack(Ship[] fleet, int row, int column) {
        for (Ship ship : fleet) {
            int result = ship.attack(row, column);
            if (result != Ship.MISS) {
                System.out.println(result == Ship.SUNK ? "You sank the " + ship.getName() + "!" : "Hit!");
                return result;
            }
        }
        System.out.println("Miss.");
        return Ship.MISS;
    }
}
