"""Strange Planet as a student might write it. It shares no code with the engine."""

import sys

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
COLOURS = {"P": "\033[1;32;42m", "S": "\033[1;34;44m", "M": "\033[1;37;47m", "V": "\033[41m"}
EXTENSION = sys.argv[1] == "extension"

with open(f"input/map-{sys.argv[1]}.txt") as file:
    lines = [line.rstrip("\n").split(" ") for line in file]
rows, cols, oxygen, hp, goblin_count, *further = map(int, lines.pop(0))
trap_count, volcano_count = further if EXTENSION else (0, 0)
ground = {(r, c): letter for r in range(rows) for c, letter in enumerate(lines.pop(0))}
goblins = [{"at": (int(r), int(c)), "route": route} for r, c, *route in lines[:goblin_count]]
traps = {(int(r), int(c)) for r, c in lines[goblin_count : goblin_count + trap_count]}
frequencies = {(int(r), int(c)): int(every) for r, c, every in lines[len(lines) - volcano_count :]}
countdowns = dict(frequencies)
ground.update(dict.fromkeys(frequencies, "V"))
player = (rows - 1, 0)


def say(text, colour="31;46", reset="0;0"):
    print(f"\033[1;{colour}m{text}\033[{reset}m")


def around(cell):
    return {(cell[0] + r, cell[1] + c) for r in (-1, 0, 1) for c in (-1, 0, 1)} - {cell}


def goblin_at(cell):
    return next((goblin for goblin in goblins if goblin["at"] == cell), None)


def reach(cell, step):
    target = (cell[0] + STEPS[step][0], cell[1] + STEPS[step][1])
    if target not in ground:
        say("Next move is out of boundary!")
        return None
    return target if ground[target] in "PS" else None


def draw(cell):
    colour = COLOURS[ground[cell]]
    if cell == player:
        thing = "\033[1;31mA"
    elif goblin_at(cell):
        thing = "\033[1;31mG"
    elif cell in traps or cell in countdowns:
        thing = f"\033[2;97m{countdowns.get(cell, ' ')}"
    else:
        return f"{colour}   \033[0m   "
    return f"{colour} {thing}{colour} \033[0m   "


def show():
    print("   " + "".join(f"{c}     " for c in range(cols)))
    for r in range(rows):
        print(f"{r} " + "".join(draw((r, c)) for c in range(cols)) + "\n")
    near = f", Trap: {len(traps & around(player))}" if EXTENSION else ""
    print(f"Oxygen: {oxygen}, HP: {hp}{near}")


def ask():
    while True:
        word = input("Next move (U, D, R, L): ").split()[0]
        if word not in STEPS:
            print("Invalid command. Please enter one of {U, D, R, L}.")
        elif target := reach(player, word):
            return target


def walk(goblin):
    global hp
    target = reach(goblin["at"], goblin["route"][0])
    goblin["route"].append(goblin["route"].pop(0))
    if not target or goblin_at(target):
        return
    if target == player:
        hp -= 1
        say("Player meets a Goblin! Player's HP - 1.", reset="0")
    elif target in traps:
        traps.discard(target)
        say(f"A goblin entered a trap at {target}and died.", "31;43")
    else:
        goblin["at"] = target
        say(f"Goblin enters the cell {target}.")
        return
    goblins.remove(goblin)
    say("Goblin dies right after the movement.")


show()
while hp > 0 and oxygen > 0 and player != (0, cols - 1):
    target = ask()
    oxygen -= 2 if ground[player] == "S" else 1
    player = target
    if met := goblin_at(player):
        goblins.remove(met)
        hp -= 1
        say(f"A goblin at cell {player} meets Player. The goblin died. Player's HP - 1.")
    if player in traps:
        traps.remove(player)
        hp, oxygen = hp - 1, oxygen - 1
        say(f"You entered a trap at {player}! HP - 1.", "31;43")
    for goblin in list(goblins):
        walk(goblin)
    for volcano in countdowns:
        countdowns[volcano] -= 1
        if countdowns[volcano] == 0:
            countdowns[volcano] = frequencies[volcano]
            say("Volcano erupts! ", "33;41")
            hp -= player in around(volcano)
            goblins[:] = [goblin for goblin in goblins if goblin["at"] not in around(volcano)]
    show()
say("Congrats! You win!" if hp > 0 and oxygen > 0 else "Bad Luck! You lose.", "33;41")
