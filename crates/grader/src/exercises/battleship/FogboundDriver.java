import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/**
 * Makes one call to a student's classes for each line of input, and prints one line in answer. It uses
 * reflection, so that it compiles whatever the student has left out. Its arguments name the two classes.
 * It is never told the right answers, since the student's code can read all that it can.
 */
public final class FogboundDriver {
    private static final Map<String, Object> objects = new HashMap<>();
    private static String shipClass;
    private static String statsClass;

    public static void main(String[] arguments) throws Exception {
        shipClass = arguments[0];
        statsClass = arguments[1];
        PrintStream answers = new PrintStream(new FileOutputStream(FileDescriptor.out), true, "UTF-8");
        BufferedReader calls = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        for (String line = calls.readLine(); line != null; line = calls.readLine()) {
            // What the student prints must not be taken for an answer.
            System.setOut(new PrintStream(new ByteArrayOutputStream()));
            try {
                answers.println("ok " + call(line.split("\t")).replaceAll("[\r\n]+", "\036"));
            } catch (InvocationTargetException thrown) {
                // Only the student's own lines of the trace are of use to them.
                System.err.println(thrown.getCause());
                Arrays.stream(thrown.getCause().getStackTrace()).filter(frame -> !frame.getClassName().contains("reflect")
                        && !frame.getClassName().startsWith("Fogbound")).limit(5).forEach(frame -> System.err.println("  at " + frame));
                System.exit(1);
            } catch (ReflectiveOperationException absent) {
                answers.println("missing " + absent.getMessage());
                return;
            }
        }
    }

    private static String call(String[] words) throws ReflectiveOperationException {
        Object target = words.length > 1 ? objects.get(words[1]) : null;
        switch (words[0]) {
            case "constants":
                return constant("VERTICAL").equals(constant("HORIZONTAL")) || constant("HIT").equals(constant("MISS"))
                        || constant("HIT").equals(constant("SUNK")) || constant("MISS").equals(constant("SUNK"))
                        ? "alike" : "distinct";
            case "private":
                return privateMembers();
            case "ship":
                objects.put(words[1], open(Class.forName(shipClass)
                        .getDeclaredConstructor(String.class, int.class, int.class, int.class, int.class))
                        .newInstance(words[2], constant(words[3]), number(words[4]), number(words[5]), number(words[6])));
                return "";
            case "attack":
                Object result = open(target.getClass().getDeclaredMethod("attack", int.class, int.class))
                        .invoke(target, number(words[2]), number(words[3]));
                for (String name : new String[] {"MISS", "HIT", "SUNK"}) {
                    if (constant(name).equals(result)) {
                        return name;
                    }
                }
                return String.valueOf(result);
            case "name":
                return String.valueOf(open(target.getClass().getDeclaredMethod("getName")).invoke(target));
            case "stats":
                objects.put(words[1],
                        open(Class.forName(statsClass).getDeclaredConstructor(int.class)).newInstance(number(words[2])));
                return "";
            case "update":
                open(target.getClass().getDeclaredMethod("update", int.class)).invoke(target, constant(words[2]));
                return "";
            default:
                return String.valueOf(open(target.getClass().getDeclaredMethod("toString")).invoke(target));
        }
    }

    /** The other calls reach them all the same, so that the mistake is charged once. */
    private static String privateMembers() {
        List<String> found = new ArrayList<>();
        for (String name : new String[] {"VERTICAL", "HORIZONTAL", "HIT", "MISS", "SUNK"}) {
            addIfPrivate(found, name, () -> Class.forName(shipClass).getDeclaredField(name));
        }
        addIfPrivate(found, "Ship()", () -> Class.forName(shipClass)
                .getDeclaredConstructor(String.class, int.class, int.class, int.class, int.class));
        addIfPrivate(found, "attack()", () -> Class.forName(shipClass).getDeclaredMethod("attack", int.class, int.class));
        addIfPrivate(found, "getName()", () -> Class.forName(shipClass).getDeclaredMethod("getName"));
        addIfPrivate(found, "GameStats()", () -> Class.forName(statsClass).getDeclaredConstructor(int.class));
        addIfPrivate(found, "update()", () -> Class.forName(statsClass).getDeclaredMethod("update", int.class));
        return found.isEmpty() ? "none" : String.join(", ", found);
    }

    private static void addIfPrivate(List<String> found, String name, Callable<Member> member) {
        try {
            if (Modifier.isPrivate(member.call().getModifiers())) {
                found.add(name);
            }
        } catch (Exception | LinkageError unusable) {
            // The case that calls it reports that.
        }
    }

    private static Integer constant(String name) throws ReflectiveOperationException {
        Field field = open(Class.forName(shipClass).getDeclaredField(name));
        if (!Modifier.isStatic(field.getModifiers()) || field.getType() != int.class) {
            throw new NoSuchFieldException(name + ", as a static int");
        }
        return field.getInt(null);
    }

    private static int number(String word) {
        return Integer.parseInt(word);
    }

    private static <T extends AccessibleObject> T open(T member) {
        member.setAccessible(true);
        return member;
    }
}
